//! The state that a game's events fold to, whatever its kind.

use std::panic::{AssertUnwindSafe, catch_unwind};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::command::Action;
use crate::kind::AnyState;
use crate::{
    Clock, Command, Dice, Event, Fight, GameError, GameWoke, Kind, LifecycleEvent, Millis, Name,
    Problem, Refusal, Revealed, Sender, Step, Timestamp, Touch, Viewer,
};

/// One game at one version. After any [`GameError`] its state is half changed: drop it.
pub struct Game {
    kind: Kind,
    facts: Facts,
    state: Box<dyn AnyState>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Facts {
    name: Option<Name>,
    clock: Clock,
    version: u64,
    created_at: Timestamp,
    changed_at: Timestamp,
}

/// What came of a command.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// What happened.
    pub events: Vec<Event>,
    /// Why nothing did.
    pub refused: Option<Refusal>,
}

/// An event as a client gets it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Seen {
    /// The game's version after it.
    pub version: u64,
    /// The event's type, such as `PotionDrunk`.
    #[serde(rename = "type")]
    pub name: String,
    /// When it happened.
    pub at: Timestamp,
    /// What the viewer may know of it.
    pub data: Value,
    /// The event in words, for this viewer.
    pub line: String,
}

/// Runs rules so that a panic in them is the failure of one game, not of the process.
pub(crate) fn contained<T, E: From<GameError>>(
    rules: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(rules)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(GameError::new(format!("the rules panicked ({text})")).into())
    })
}

impl Kind {
    /// `event` as `viewer` gets it, if at all. It needs no state.
    pub fn reveal(
        &self,
        event: &Event,
        version: u64,
        at: Timestamp,
        viewer: &Viewer,
    ) -> Result<Option<Seen>, GameError> {
        let told = match LifecycleEvent::of(event)? {
            Some(mut own) => Some(Revealed { line: own.tell(viewer), event: Event::encode(&own)? }),
            None => contained(|| self.rules.reveal(event, viewer))?,
        };
        Ok(told.map(|Revealed { event: Event { data, name }, line }| Seen {
            version,
            name,
            at,
            data,
            line,
        }))
    }
}

impl Game {
    /// The game at version 1, from its `GameCreated`. A broken setup is a 400.
    pub fn begin(kind: Kind, first: &Event, at: Timestamp) -> Result<Self, Problem> {
        let created = match LifecycleEvent::of(first)? {
            Some(LifecycleEvent::GameCreated(created)) if created.kind == kind.name => created,
            _ => return Err(GameError::new(format!("it does not begin as a {kind:?} game")).into()),
        };
        let setup = created.setup.unwrap_or_default();
        let state = contained(|| kind.rules.start(&setup, at))?;
        let (name, clock) = (created.name, created.clock);
        let facts = Facts { name, clock, version: 1, created_at: at, changed_at: at };
        Ok(Self { kind, facts, state })
    }

    /// Applies the next event, and says which fights it changes.
    pub fn evolve(&mut self, event: &Event, at: Timestamp) -> Result<Vec<Touch>, GameError> {
        let touched = contained(|| match LifecycleEvent::of(event)? {
            None => Ok(Vec::from_iter(self.state.evolve(event, at)?)),
            Some(LifecycleEvent::GameForked(_)) => Ok(Vec::new()),
            Some(LifecycleEvent::GameWoke(woke)) => {
                self.state.postpone(woke.slept_ms);
                Ok(self.fights().into_iter().map(|fight| Touch { fight, ends: false }).collect())
            }
            Some(_) => Err(GameError::new(format!("{} is in the middle of the game", event.name))),
        })?;
        self.count(1, at);
        Ok(touched)
    }

    /// Decides `command` at `now` and applies its events. `last` is the time of the record before.
    pub fn decide(
        &mut self,
        command: &Command,
        by: &Sender,
        (last, now): (Timestamp, Timestamp),
        dice: &Dice,
    ) -> Result<Outcome, GameError> {
        let own = match &command.action {
            Action::Rules(_) | Action::Engine(Step::Tick) => {
                return self.ask_rules(&command.action, by, now, dice);
            }
            Action::Engine(Step::Advance(_)) => None,
            Action::Engine(Step::Fork(fork)) => Some(LifecycleEvent::GameForked(fork.clone())),
            Action::Engine(Step::Wake) => Some(now.since(last))
                .filter(|slept| *slept > Millis::ZERO)
                .map(|slept_ms| LifecycleEvent::GameWoke(GameWoke { slept_ms })),
        };
        let event = own.as_ref().map(Event::encode).transpose()?;
        event.as_ref().map(|event| self.evolve(event, now)).transpose()?;
        Ok(Outcome { events: Vec::from_iter(event), refused: None })
    }

    fn ask_rules(
        &mut self,
        action: &Action,
        by: &Sender,
        now: Timestamp,
        dice: &Dice,
    ) -> Result<Outcome, GameError> {
        let command = if let Action::Rules(command) = action { Some(command) } else { None };
        let outcome = contained(|| self.state.decide(command, by, now, dice))?;
        if command.is_none() && self.next_deadline().is_some_and(|next| next <= now) {
            return Err(GameError::new("a tick left its deadline due"));
        }
        self.count(outcome.events.len(), now);
        Ok(outcome)
    }

    fn count(&mut self, events: usize, at: Timestamp) {
        if events > 0 {
            self.facts.version += events as u64;
            self.facts.changed_at = at;
        }
    }

    /// The kind of game.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What people call it.
    pub fn name(&self) -> Option<&Name> {
        self.facts.name.as_ref()
    }

    /// What moves its time.
    pub fn clock(&self) -> Clock {
        self.facts.clock
    }

    /// How many events it has.
    pub fn version(&self) -> u64 {
        self.facts.version
    }

    /// The time of its first event.
    pub fn created_at(&self) -> Timestamp {
        self.facts.created_at
    }

    /// The time of its last event.
    pub fn changed_at(&self) -> Timestamp {
        self.facts.changed_at
    }

    /// When something next happens by itself.
    pub fn next_deadline(&self) -> Option<Timestamp> {
        self.state.next_deadline()
    }

    /// The game as `viewer` may know it at `now`.
    pub fn view(&self, viewer: &Viewer, now: Timestamp) -> Result<Value, GameError> {
        contained(|| self.state.view(viewer, now))
    }

    /// The ids of the fights that the state holds.
    pub fn fights(&self) -> Vec<String> {
        self.state.fights()
    }

    /// One fight's row.
    pub fn fight(&self, id: &str) -> Result<Option<Fight>, GameError> {
        contained(|| Ok(self.state.fight(id)))
    }

    /// The difficulty breakdown, for a kind that has one.
    pub fn difficulty(&self) -> Result<Option<Value>, GameError> {
        contained(|| Ok(self.state.difficulty()))
    }

    /// The whole state as text, good for builds with the same [`Kind::state_shape`].
    pub fn snapshot(&self) -> Result<String, GameError> {
        let facts = serde_json::to_string(&self.facts).map_err(GameError::new)?;
        Ok(["[", &facts, ",", &self.state.snapshot()?, "]"].concat())
    }

    /// The game that a [snapshot](Self::snapshot) was taken of.
    pub fn restore(kind: Kind, snapshot: &str) -> Result<Self, GameError> {
        let (facts, state): (_, &RawValue) =
            serde_json::from_str(snapshot).map_err(GameError::new)?;
        Ok(Self { kind, facts, state: contained(|| kind.rules.restore(state.get()))? })
    }
}
