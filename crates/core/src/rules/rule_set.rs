//! What every kind of game must say for itself. Everything else is the engine's.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::decision::Context;
use crate::{
    Dice, Event, FoldError, GameError, Id, Millis, Outcome, Problem, Refusal, Revealed, Revision,
    Sender, Timestamp, Viewer,
};

/// A rule set. Every function is pure: the same arguments give the same result, on any machine.
///
/// `Command` and `Event` are externally tagged enums whose variants have named fields
/// (`Defend {}`, or `AddHero(AddHero)` around a struct). The engine writes them as
/// `{type, ...}` and `{type, data}`.
pub trait Rules: Sized + Send + Sync + 'static {
    /// The kind's name in routes, subjects and log files: `[a-z][a-z0-9-]{0,31}`.
    const KIND: &'static str;
    /// The newest revision. Raise it when the same command would give other events, and keep the
    /// old behaviour for [older ones](Decision::revision). New wording does not count.
    const REVISION: Revision = Revision::FIRST;
    /// Raise it whenever `State` is serialized differently, so that old snapshots are ignored.
    const STATE_SHAPE: u32 = 1;

    /// What a game is made from. The default stands in when a request has none. It is logged as
    /// it serializes, which must pin every default.
    type Setup: Default + Serialize + DeserializeOwned + JsonSchema;
    /// What a sender may ask.
    type Command: Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static;
    /// What may happen.
    type Event: Serialize + DeserializeOwned + JsonSchema;
    /// What the events fold to.
    type State: Serialize + DeserializeOwned + Send + Sync + 'static;
    /// What a viewer is shown.
    type View: Serialize + JsonSchema;

    /// The state of a new game, or what is wrong with `setup`. It is run again whenever a game is
    /// folded, so for a setup that it once took it gives the same state in every revision.
    fn start(setup: Self::Setup, now: Timestamp) -> Result<Self::State, Problem>;

    /// Judges what can be judged without the state, and fills in what the sender implies. It
    /// accepts its own result unchanged, because an audit runs it on the logged command.
    fn admit(
        command: &mut Self::Command,
        sender: &Sender,
        revision: Revision,
    ) -> Result<(), Problem>;

    /// Emits the events that an admitted command causes, or refuses it before emitting any.
    fn decide(decision: &mut Decision<'_, Self>, command: &Self::Command) -> Result<(), Refusal>;

    /// Applies one event, which happened `at`. It never rolls, never reads a balance table and
    /// knows no revision: an event that is to fold differently is a new event, or has a new field.
    fn evolve(state: &mut Self::State, event: Self::Event, at: Timestamp) -> Result<(), FoldError>;

    /// The game as `viewer` may know it.
    fn view(state: &Self::State, viewer: &Viewer, now: Timestamp) -> Self::View;

    /// What `viewer` may know of `event`, judged from the event alone. None hides it.
    fn reveal(event: Self::Event, viewer: &Viewer) -> Option<Revealed<Self::Event>>;

    /// The commands that `actor` may send now, for a kind that can list them.
    fn legal(_state: &Self::State, _actor: &Id) -> Vec<Self::Command> {
        Vec::new()
    }

    /// How the game has ended. From then on the engine refuses every command with `ended`.
    ///
    /// It knows no revision, so an ending that may change is decided as an event, and only read here.
    fn outcome(_state: &Self::State) -> Option<Outcome> {
        None
    }
}

/// Rules under which something happens when time passes.
pub trait Timers: Rules {
    /// When something next happens by itself. It knows no revision, so it reads what events stored.
    fn next_deadline(state: &Self::State) -> Option<Timestamp>;

    /// Emits what is due at `decision.now()`, however late that is, leaving no deadline due.
    fn tick(decision: &mut Decision<'_, Self>);

    /// Moves every time in the state on, as if the game had not slept.
    fn postpone(state: &mut Self::State, slept: Millis);
}

/// A decision being made. Each event is applied as it is emitted, so a later step sees what an
/// earlier one did, and the state is never copied.
pub struct Decision<'a, R: Rules> {
    state: &'a mut R::State,
    context: Context<'a>,
    events: Result<Vec<Event>, GameError>,
}

impl<'a, R: Rules> Decision<'a, R> {
    pub(crate) fn new(state: &'a mut R::State, context: Context<'a>) -> Self {
        Self { state, context, events: Ok(Vec::new()) }
    }

    /// The state, with all that was emitted so far.
    pub fn state(&self) -> &R::State {
        self.state
    }

    /// Who sent the command.
    pub fn sender(&self) -> &'a Sender {
        self.context.sender
    }

    /// The time of this decision.
    pub fn now(&self) -> Timestamp {
        self.context.now
    }

    /// This record's dice.
    pub fn dice(&self) -> &'a Dice {
        self.context.dice
    }

    /// The revision to decide by: the newest for a new command, and in an audit the record's own.
    pub fn revision(&self) -> Revision {
        self.context.revision
    }

    /// Whether this decision has emitted nothing yet.
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.events.as_ref().is_ok_and(Vec::is_empty)
    }

    /// Records that `event` happened, and applies it.
    pub fn emit(&mut self, event: R::Event) {
        let Ok(events) = &mut self.events else { return };
        let applied = Event::encode(&event).and_then(|logged| {
            events.push(logged);
            Ok(R::evolve(self.state, event, self.context.now)?)
        });
        if let Err(error) = applied {
            self.events = Err(error);
        }
    }

    pub(crate) fn finish(self) -> Result<Vec<Event>, GameError> {
        self.events
    }
}
