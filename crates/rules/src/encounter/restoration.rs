//! What the events of an undo and a redo hold.

use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Id, Name};

use super::edition::Edition;
use super::marker::Marker;
use super::row::Row;
use super::state::Status;

/// What an undo or a redo restores. What it leaves alone is null.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Restored {
    /// The combatants that it changes.
    pub(super) changes: Vec<Change>,
    /// Whose turn it is now.
    pub(super) turn: Option<Marker>,
    /// For a GM, when it moves: whose turn the players are now shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) shown_turn: Option<Marker>,
    /// The rules that now rate the difficulty.
    pub(super) edition: Option<Edition>,
    /// How the encounter now stands.
    pub(super) status: Option<Status>,
    /// When it changes: which of the game's encounters this now is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) encounter: Option<u32>,
    /// True when those in sight who tie change places; otherwise left out.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) reordered: bool,
    /// For a GM: the name of the saved monster that it changes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) monster: Option<Name>,
}

/// One combatant, before and after.
#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "CombatantChange")]
pub(crate) struct Change {
    /// Its id.
    pub(super) combatant: Id,
    /// How it was; null if it was not there.
    pub(super) before: Option<Row>,
    /// How it is now; null if it is gone.
    pub(super) after: Option<Row>,
}
