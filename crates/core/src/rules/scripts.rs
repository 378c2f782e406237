//! What the engine knows of scripts: that a game pins one by its hash, and may move to another.

use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Event, GameError, Hash, Id, Kind, Problem};

/// Where a process finds scripts.
pub trait Scripts: Send + Sync {
    /// The current script of each kind.
    fn installed(&self) -> Vec<Kind>;

    /// The script that a new game of the kind `name` takes.
    fn current(&self, name: &str) -> Option<Kind>;

    /// Any script that is at hand. It may block.
    fn by_hash(&self, hash: Hash) -> Result<Option<Kind>, GameError>;
}

impl fmt::Debug for dyn Scripts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.installed()).finish()
    }
}

/// What there is to know of a script without running it.
#[derive(Clone, Debug)]
pub struct ScriptManifest {
    /// The SHA-256 of `source`.
    pub hash: Hash,
    /// Its text.
    pub source: Arc<str>,
    /// The only actors that it has, if it lists them.
    pub seats: Option<Vec<Id>>,
    /// Whether players may export a game that is over.
    pub has_open_log: bool,
}

impl ScriptManifest {
    /// Rejects an `actor` who is not one of the `seats`.
    pub fn check_seat(seats: Option<&[Id]>, actor: &Id) -> Result<(), Problem> {
        let Some(seats) = seats.filter(|seats| !seats.contains(actor)) else { return Ok(()) };
        let seats = Vec::from_iter(seats.iter().map(Id::as_str)).join(", ");
        Err(Problem::invalid(format!("`actor` cannot be \"{actor}\". The seats are: {seats}.")))
    }
}

/// The game moved to another script.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RulesUpgraded {
    /// The hash of the script that made the history before this.
    pub from: Hash,
    /// The hash of the one that goes on.
    pub to: Hash,
}

impl RulesUpgraded {
    /// Its `type`. Only in a scripted game is that the engine's.
    pub const NAME: &str = "RulesUpgraded";

    pub(crate) fn of(kind: &Kind, event: &Event) -> Result<Option<Self>, GameError> {
        let is_one = kind.script.is_some() && event.name == Self::NAME;
        is_one.then(|| Self::deserialize(&event.data).map_err(GameError::new)).transpose()
    }

    pub(crate) fn event(&self) -> Event {
        Event { data: serde_json::json!(self), name: Self::NAME.into() }
    }
}
