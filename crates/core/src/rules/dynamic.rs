//! A rule set with its types erased, so that the engine holds every kind alike.

use std::any::Any;

use schemars::{Schema, SchemaGenerator};
use serde_json::Value;

use crate::{
    Column, Context, Decided, Event, GameError, Id, Millis, Outcome, Problem, Revealed, Revision,
    RowChange, RowId, Sender, Timestamp, Viewer,
};

/// A command in whatever form its own rules want it.
pub type DynCommand = Box<dyn Any + Send + Sync>;

/// Where a command comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandOrigin {
    /// A sender, now. Outside data that it names is looked up, and logged with it.
    Sender,
    /// A record, in an audit. It holds all that it needs.
    Log,
}

/// One of the types that a rule set names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SchemaPart {
    /// What a game is made from.
    Setup,
    /// What a sender may ask.
    Command,
    /// What may happen.
    Event,
    /// What a viewer is shown.
    View,
}

/// What needs no game. The engine contains a panic in any of these.
pub trait DynRules: Send + Sync {
    /// The setup with every default written out.
    fn pin_setup(&self, setup: Option<&Value>) -> Result<Value, Problem>;

    /// The state of a new game.
    fn start(&self, setup: &Value, now: Timestamp) -> Result<Box<dyn DynState>, Problem>;

    /// The state that a [snapshot](DynState::snapshot) was taken of.
    fn restore(&self, snapshot: &str) -> Result<Box<dyn DynState>, GameError>;

    /// The same for a snapshot that an earlier script of this kind took.
    fn migrate(&self, snapshot: &str) -> Result<Box<dyn DynState>, GameError> {
        self.restore(snapshot)
    }

    /// The command of type `name`, and the fields to log for it.
    fn admit(
        &self,
        name: &str,
        fields: &Value,
        sender: &Sender,
        revision: Revision,
        origin: CommandOrigin,
    ) -> Result<(DynCommand, Value), Problem>;

    /// What `viewer` may know of `event`.
    fn reveal(&self, event: &Event, viewer: &Viewer) -> Result<Option<Revealed<Event>>, GameError>;

    /// The schema of one of its types. Commands and events come externally tagged.
    fn schema(&self, part: SchemaPart, generator: SchemaGenerator) -> Schema;
}

/// One game's state. The engine contains a panic in any of these, and drops a state that has failed
/// while it was changing.
pub trait DynState: Send + Sync {
    /// Decides `command`, and applies its events.
    fn decide(&mut self, command: &DynCommand, context: Context<'_>) -> Result<Decided, GameError>;

    /// Decides what is due, and applies its events.
    fn tick(&mut self, context: Context<'_>) -> Result<Vec<Event>, GameError>;

    /// Applies one event, and says which keyed rows it changes.
    fn evolve(&mut self, event: &Event, at: Timestamp) -> Result<Vec<RowChange>, GameError>;

    /// Moves every time on, as if the game had not slept.
    fn postpone(&mut self, slept: Millis);

    /// When something next happens by itself.
    fn next_deadline(&self) -> Result<Option<Timestamp>, GameError>;

    /// The game as `viewer` may know it.
    fn view(&self, viewer: &Viewer, now: Timestamp) -> Result<Value, GameError>;

    /// The commands that `actor` may send now, each `{type, ...}`.
    fn legal(&self, actor: &Id) -> Result<Vec<Value>, GameError>;

    /// How the game has ended.
    fn outcome(&self) -> Result<Option<Outcome>, GameError>;

    /// The keyed rows that the state holds.
    fn rows(&self) -> Vec<RowId>;

    /// One row's values, if the state holds it.
    fn row(&self, row: &RowId) -> Result<Option<Vec<Column>>, GameError>;

    /// The answer of the report route called `name`, if the kind has one.
    fn report(&self, name: &str) -> Result<Option<Value>, GameError>;

    /// The size of the state as JSON, if that is known without writing it; else 0.
    fn known_bytes(&self) -> usize {
        0
    }

    /// The whole state as JSON.
    fn snapshot(&self) -> Result<String, GameError>;
}
