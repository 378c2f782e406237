//! What a kind of game must say for itself. Everything else is the engine's.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Dice, Event, GameError, Lookup, Millis, Problem, Refusal, Sender, Timestamp, Viewer};

/// A rule set. Every function is pure: the same arguments give the same result, on any machine.
///
/// `Command` and `Event` are externally tagged enums whose variants have named fields
/// (`Defend {}`, or `AddHero(AddHero)` around a struct). The engine writes them as
/// `{type, ...}` and `{type, data}`.
pub trait Rules: Sized + Send + Sync + 'static {
    /// The kind's name in routes, subjects and log files.
    const KIND: &'static str;
    /// Raise it whenever the same command would give other events. New wording does not count.
    const REVISION: u32;
    /// Raise it whenever `State` is serialized differently, so that old snapshots are ignored.
    const STATE_SHAPE: u32;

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

    /// The state of a new game, or what is wrong with `setup`.
    fn start(setup: Self::Setup, now: Timestamp) -> Result<Self::State, Problem>;

    /// Judges what can be judged without the state, and fills in what the sender implies. It
    /// accepts its own result unchanged, because an audit runs it on the logged command.
    fn admit(command: &mut Self::Command, sender: &Sender) -> Result<(), Problem>;

    /// Copies into a new command the outside data that its decision needs, so that it is logged.
    /// An audit does not run this.
    fn resolve(_command: &mut Self::Command) -> Result<(), Problem> {
        Ok(())
    }

    /// Emits the events that an admitted command causes, or refuses it before emitting any.
    fn decide(decision: &mut Decision<'_, Self>, command: &Self::Command) -> Result<(), Refusal>;

    /// Applies one event, which happened `at`. It never rolls and never reads a balance table.
    fn evolve(state: &mut Self::State, event: Self::Event, at: Timestamp) -> Result<(), GameError>;

    /// When something next happens by itself.
    fn next_deadline(_state: &Self::State) -> Option<Timestamp> {
        None
    }

    /// Emits what is due at `decision.now()`, however late that is, leaving no deadline due.
    fn tick(_draft: &mut Decision<'_, Self>) {}

    /// Moves every time in the state on, as if the game had not slept.
    fn postpone(_state: &mut Self::State, _slept: Millis) {}

    /// The game as `viewer` may know it.
    fn view(state: &Self::State, viewer: &Viewer, now: Timestamp) -> Self::View;

    /// What `viewer` may know of `event`, judged from the event alone.
    fn reveal(event: Self::Event, viewer: &Viewer) -> Option<Revealed<Self::Event>>;

    /// The row of the `fights` table that `event` changes.
    fn touches(_event: &Self::Event) -> Option<Touch> {
        None
    }

    /// The ids of the fights that the state holds.
    fn fights(_state: &Self::State) -> Vec<String> {
        Vec::new()
    }

    /// One fight's row. It changes only with an event that [touches](Self::touches) it, or a wake.
    fn fight(_state: &Self::State, _id: &str) -> Option<Fight> {
        None
    }

    /// The difficulty breakdown, for a kind that has one. It holds `edition`, `tier` and `net_xp`.
    fn difficulty(_state: &Self::State) -> Option<Value> {
        None
    }

    /// The open routes that this kind answers without a game.
    fn lookups() -> &'static [Lookup] {
        &[]
    }
}

/// A decision being written. Each event is applied as it is emitted, so a later step sees what an
/// earlier one did, and the state is never copied.
pub struct Decision<'a, R: Rules> {
    state: &'a mut R::State,
    sender: &'a Sender,
    now: Timestamp,
    dice: &'a Dice,
    events: Result<Vec<Event>, GameError>,
}

impl<'a, R: Rules> Decision<'a, R> {
    pub(crate) fn new(
        state: &'a mut R::State,
        sender: &'a Sender,
        now: Timestamp,
        dice: &'a Dice,
    ) -> Self {
        Self { state, sender, now, dice, events: Ok(Vec::new()) }
    }

    /// The state, with all that was emitted so far.
    pub fn state(&self) -> &R::State {
        self.state
    }

    /// Who sent the command.
    pub fn sender(&self) -> &'a Sender {
        self.sender
    }

    /// The time of this decision.
    pub fn now(&self) -> Timestamp {
        self.now
    }

    /// This record's dice.
    pub fn dice(&self) -> &'a Dice {
        self.dice
    }

    /// Whether this decision has emitted nothing yet.
    pub fn is_empty(&self) -> bool {
        self.events.as_ref().is_ok_and(Vec::is_empty)
    }

    /// Records that `event` happened, and applies it.
    pub fn emit(&mut self, event: R::Event) {
        let Ok(events) = &mut self.events else { return };
        let applied = Event::encode(&event).and_then(|logged| {
            events.push(logged);
            R::evolve(self.state, event, self.now)
        });
        if let Err(error) = applied {
            self.events = Err(error);
        }
    }

    pub(crate) fn finish(self) -> Result<Vec<Event>, GameError> {
        self.events
    }
}

/// An event as one viewer may know it.
#[derive(Clone, Debug, PartialEq)]
pub struct Revealed<E> {
    /// The event, less what is hidden from the viewer.
    pub event: E,
    /// The event in words, for this viewer.
    pub line: String,
}

/// Says that an event changes a fight's row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Touch {
    /// The fight's id, unique in its game.
    pub fight: String,
    /// Whether the event ends the fight, after which the state may forget it.
    pub ends: bool,
}

/// A row of the `fights` table.
#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    /// How it stands.
    pub status: FightStatus,
    /// When it began.
    pub started_at: Timestamp,
    /// When it ended.
    pub ended_at: Option<Timestamp>,
    /// The fight as a GM saw it at its last event.
    pub state: Value,
}

/// How a fight stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FightStatus {
    /// It goes on.
    Running,
    /// The hero beat the beast.
    Won,
    /// The beast beat the hero.
    Lost,
    /// The hero ran away.
    Fled,
    /// The GM ended it.
    Ended,
}
