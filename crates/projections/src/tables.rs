//! The projections as the API reads them, and how far they have come.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Kinds, Position, Problem};
use skald_store::{Cursor, Store};

/// How far the readers of the log have come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Progress {
    /// The position of the last event.
    pub head: Position,
    /// Each table, and the relay if there is one.
    pub projections: Vec<Projection>,
}

/// One reader of the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Projection {
    /// `games`, `fights`, `difficulty` or `relay`.
    pub name: String,
    /// It has every event up to this position.
    pub position: Position,
}

/// Reads the projections.
#[derive(Clone)]
pub struct Tables {
    pub(crate) store: Store,
    readers: Vec<(&'static str, Cursor)>,
}

impl Tables {
    /// The tables in `store`: `games`, and those that `kinds` register.
    pub fn new(store: Store, kinds: &Kinds) -> Self {
        let names = ["games"].into_iter().chain(kinds.tables().into_iter().map(|table| table.name));
        Self { store, readers: names.map(|name| (name, Cursor::Projections)).collect() }
    }

    /// Has [`Self::progress`] tell of the relay too.
    #[must_use]
    pub fn with_relay(mut self) -> Self {
        self.readers.push(("relay", Cursor::Relay));
        self
    }

    /// How far the tables and the relay are behind the log.
    pub async fn progress(&self) -> Result<Progress, Problem> {
        let mut projections = Vec::new();
        for alike in self.readers.chunk_by(|(_, one), (_, other)| one == other) {
            let Some((_, cursor)) = alike.first() else { continue };
            let position = self.store.cursor(*cursor).await?;
            projections.extend(
                alike.iter().map(|(name, _)| Projection { name: (*name).into(), position }),
            );
        }
        // Read last, so that no position is past it.
        Ok(Progress { head: self.store.head().await?, projections })
    }
}
