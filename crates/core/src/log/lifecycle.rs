//! The events that every kind of game has.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Event, GameError, GameId, Hash, Millis, Name, Version, Viewer};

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

/// The events that the engine itself writes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum LifecycleEvent {
    /// The game began. It is always version 1.
    GameCreated(GameCreated),
    /// The history before this is a copy of another game's.
    GameForked(GameForked),
    /// A game that slept woke, and its deadlines moved on.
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
    /// The hash of its script, if its kind is scripted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<Hash>,
    /// What it was made from, with every default. Only a GM sees it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<Value>,
}

impl GameCreated {
    /// `event`, if it is one of these, less its setup, which may have megabytes.
    pub fn without_setup(event: &Event) -> Result<Option<Self>, GameError> {
        let Some(fields) = event.data.as_object().filter(|_| event.name == LifecycleEvent::CREATED)
        else {
            return Ok(None);
        };
        let rest = fields.iter().filter(|(key, _)| *key != "setup");
        let data = rest.map(|(key, value)| (key.clone(), value.clone())).collect();
        match (Event { data, name: event.name.clone() }).decode()? {
            LifecycleEvent::GameCreated(created) => Ok(Some(created)),
            _ => Ok(None),
        }
    }
}

/// Where a fork came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameForked {
    /// The game that was copied.
    pub from: GameId,
    /// The last version that was copied.
    pub version: Version,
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
        Self::is_named(&event.name).then(|| event.decode()).transpose()
    }

    /// Whether `name` is the type of one of these, and so is not for a rule set to use.
    pub fn is_named(name: &str) -> bool {
        matches!(name, Self::CREATED | "GameForked" | "GameWoke" | Self::ERASED)
    }

    /// `event` as `viewer` may know it, and in words, if it is the engine's.
    pub(crate) fn reveal(
        event: &Event,
        viewer: &Viewer,
    ) -> Result<Option<(Event, String)>, GameError> {
        let own = match GameCreated::without_setup(event)? {
            Some(created) => Some(Self::GameCreated(created)),
            None => Self::of(event)?,
        };
        let Some(own) = own else { return Ok(None) };
        let (mut revealed, setup) = (Event::encode(&own)?, &event.data["setup"]);
        if event.name == Self::CREATED && *viewer == Viewer::Gm && !setup.is_null() {
            revealed.data["setup"] = setup.clone();
        }
        Ok(Some((revealed, own.line())))
    }

    fn line(&self) -> String {
        match self {
            Self::GameCreated(created) => {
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
