//! A game in memory.

use skald_core::Journal;
use skald_store::{Backlog, Chain};

use crate::hints::Hints;

/// A game whose every record is stored.
///
/// To write, take it out of its slot; a commit puts it back. So whatever goes wrong in
/// between, the next request finds the slot empty and starts from the store.
pub(crate) struct LiveGame {
    pub(crate) journal: Journal,
    pub(crate) chain: Chain,
    pub(crate) epoch: u64,
    pub(crate) backlog: Backlog,
    pub(crate) hints: Hints,
}

impl LiveGame {
    pub(crate) fn weight(&self) -> usize {
        self.backlog.weight()
    }
}
