//! Whose turn it is, for the GM and for the players.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Id, Viewer};

use super::round::Progress;

/// Whose turn it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Marker {
    /// The round being fought; 0 before the first turn.
    pub(super) round: u32,
    /// The id of whoever is up; null before the first turn.
    pub(super) active: Option<Id>,
}

/// The marker, and where it was last seen by players: it waits there while a hidden one is up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Turns {
    pub(super) real: Marker,
    pub(super) shown: Marker,
    pub(super) progress: Progress,
}

impl Turns {
    pub(super) fn seen_by(&self, viewer: &Viewer) -> &Marker {
        if *viewer == Viewer::Gm { &self.real } else { &self.shown }
    }
}
