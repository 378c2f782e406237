//! The commands and events that every kind of game has.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Duration, Event, GameError, GameId, Hash, Kind, Millis, Name, Problem, Viewer};

/// What moves a game's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    /// The server's clock.
    #[default]
    Real,
    /// `advance_clock` alone. For tests.
    Manual,
}

/// A request for a new game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateGame {
    /// The kind of game.
    pub kind: String,
    /// What people call it.
    pub name: Option<Name>,
    /// What it is made from; each kind has its own schema and its own default.
    pub setup: Option<Value>,
    /// What moves its time: `real` unless given.
    pub clock: Option<Clock>,
    /// Fixes the dice. For tests.
    pub seed: Option<String>,
}

/// A request for a new game, with its kind found and every default pinned.
#[derive(Clone, Debug)]
pub struct Creation {
    pub(crate) kind: Kind,
    pub(crate) created: GameCreated,
    pub(crate) seed: Option<String>,
}

impl Creation {
    /// The `type` of a first record's command.
    pub const COMMAND: &str = "create_game";

    /// Checks `request` against the `kinds` that this build has.
    pub fn new(request: CreateGame, kinds: &[Kind]) -> Result<Self, Problem> {
        let CreateGame { kind, name, setup, clock, seed } = request;
        let found = Kind::among(kinds, &kind)?;
        let setup = Some(found.rules.pin_setup(setup.as_ref())?);
        let clock = clock.unwrap_or_default();
        let created = GameCreated { kind, name, clock, seeded: seed.is_some(), setup };
        Ok(Self { kind: found, created, seed })
    }

    /// The command as the first record holds it.
    pub fn command(&self) -> Value {
        let GameCreated { kind, name, clock, setup, .. } = &self.created;
        json!({
            "type": Self::COMMAND, "kind": kind, "name": name, "clock": clock, "seed": self.seed,
            "setup": setup,
        })
    }

    /// The event that the first record holds.
    pub fn event(&self) -> Result<Event, GameError> {
        Event::encode(&LifecycleEvent::GameCreated(self.created.clone()))
    }
}

/// Moves a manual clock on, stopping at each deadline on the way. For a GM.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AdvanceClock {
    /// How far.
    pub ms: Duration,
}

/// The events that the engine itself writes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum LifecycleEvent {
    /// The game began. It is always version 1.
    GameCreated(GameCreated),
    /// The history before this is a copy of another game's.
    GameForked(GameForked),
    /// An imported or forked game woke, and its deadlines moved on.
    GameWoke(GameWoke),
    /// The game was erased. Drop every copy of it.
    GameErased {},
}

/// How a game began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameCreated {
    /// The kind of game.
    pub kind: String,
    /// What people call it.
    pub name: Option<Name>,
    /// What moves its time.
    pub clock: Clock,
    /// Whether a seed fixed its dice.
    pub seeded: bool,
    /// What it was made from, with every default. Only a GM sees it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<Value>,
}

/// Where a fork came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameForked {
    /// The game that was copied.
    pub from: GameId,
    /// The last version that was copied.
    pub version: u64,
    /// The hash, in that game, of the last record that was copied.
    pub head: Hash,
}

/// How long a game slept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameWoke {
    /// How far its deadlines moved.
    pub slept_ms: Millis,
}

impl LifecycleEvent {
    /// The `type` of the first event of every game.
    pub const CREATED: &str = "GameCreated";
    /// The `type` of the one event that erasure leaves.
    pub const ERASED: &str = "GameErased";

    /// `event`, if it is the engine's and not a rule set's.
    pub fn of(event: &Event) -> Result<Option<Self>, GameError> {
        match event.name.as_str() {
            Self::CREATED | "GameForked" | "GameWoke" | Self::ERASED => event.decode().map(Some),
            _ => Ok(None),
        }
    }

    /// Hides what `viewer` may not know, and puts the rest in words.
    pub(crate) fn tell(&mut self, viewer: &Viewer) -> String {
        match self {
            Self::GameCreated(created) => {
                created.setup.take_if(|_| *viewer != Viewer::Gm);
                created.name.as_ref().map_or("The game begins.".into(), |n| format!("{n} begins."))
            }
            Self::GameForked(fork) => {
                format!("The game goes its own way from version {} of {}.", fork.version, fork.from)
            }
            Self::GameWoke(_) => "The game wakes, with its clocks as they were left.".into(),
            Self::GameErased {} => "The game is erased.".into(),
        }
    }
}
