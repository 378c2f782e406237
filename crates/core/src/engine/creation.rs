//! The command that makes a game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Clock, Event, GameCreated, GameError, Kind, Kinds, LifecycleEvent, Name, Problem, Sender,
};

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
    /// With no setup.
    created: GameCreated,
    /// As text, which takes a tenth of the memory.
    setup: String,
    pub(crate) seed: Option<String>,
    pub(crate) by: Sender,
}

impl Creation {
    /// The `type` of a first record's command.
    pub const COMMAND: &str = "create_game";

    /// Checks `request` against the `kinds` that are hosted.
    pub fn new(request: CreateGame, kinds: &Kinds) -> Result<Self, Problem> {
        Self::of_kind(kinds.find(&request.kind)?, request)
    }

    /// Checks `request` against the kind that it must name.
    pub fn of_kind(found: Kind, request: CreateGame) -> Result<Self, Problem> {
        let CreateGame { kind, name, setup, clock, seed } = request;
        if kind != found.name() {
            return Err(Problem::invalid(format!("`kind` must be {}.", found.name())));
        }
        let setup = found.pin_setup(setup.as_ref())?.to_string();
        let clock = clock.unwrap_or_default();
        let (seeded, script) = (seed.is_some(), found.script_hash());
        let created = GameCreated { kind, name, clock, seeded, script, setup: None };
        Ok(Self { kind: found, created, setup, seed, by: Sender::ADMIN })
    }

    /// This request, as the service key of `by` sent it.
    #[must_use]
    pub fn sent_by(self, by: Sender) -> Self {
        Self { by, ..self }
    }

    /// Who sent it.
    pub fn sender(&self) -> &Sender {
        &self.by
    }

    /// The kind of game.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// The command as the first record holds it.
    pub fn command(&self) -> Value {
        let GameCreated { kind, name, clock, script, .. } = &self.created;
        let mut command = json!({
            "type": Self::COMMAND, "kind": kind, "name": name, "clock": clock, "seed": self.seed,
        });
        command["setup"] = self.setup();
        if let Some(script) = script {
            command["script"] = json!(script);
        }
        command
    }

    fn setup(&self) -> Value {
        self.setup.parse().expect("it was written from a value")
    }

    /// The event that the first record holds.
    pub fn event(&self) -> Result<Event, GameError> {
        let mut event = Event::encode(&LifecycleEvent::GameCreated(self.created.clone()))?;
        event.data["setup"] = self.setup();
        Ok(event)
    }
}
