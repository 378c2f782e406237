//! The steps that can be undone. Each keeps how things were before one command, and only
//! what it touched.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use skald_core::{Id, Timestamp};

use super::edition::Edition;
use super::marker::Turns;
use super::roster::RosterEntry;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct History {
    pub(super) done: VecDeque<Step>,
    pub(super) undone: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Step {
    pub(super) edition: Edition,
    pub(super) turns: Turns,
    pub(super) ended_at: Option<Timestamp>,
    /// None: it was not in the encounter. Boxed, since a map of one has room for eleven.
    #[serde(rename = "seats")]
    pub(super) entries: BTreeMap<Id, Option<Box<RosterEntry>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum UndoOrRedo {
    Undo,
    Redo,
}

impl History {
    pub(super) fn last(&self, way: UndoOrRedo) -> Option<&Step> {
        if way == UndoOrRedo::Undo { self.done.back() } else { self.undone.last() }
    }
}
