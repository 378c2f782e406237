//! The end of the encounter, and its XP.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Decision;
use super::difficulty::worth;
use super::event::{Event, emit};

/// What the encounter was worth. It tells of non-PCs, hidden ones too, so only a GM gets it.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Award {
    /// The XP of the non-PCs that are at 0 hit points, whatever their side.
    pub(super) xp: i64,
    /// How many PCs share it.
    pub(super) pcs: i64,
    /// Each PC's share, rounded down.
    pub(super) share: i64,
}

pub(super) fn end(decision: &mut Decision<'_>) {
    let everyone = || decision.state().roster.all();
    let xp: i64 = everyone().filter(|one| !one.pc && one.is_at_zero()).map(worth).sum();
    let pcs: i64 = everyone().map(|one| i64::from(one.pc)).sum();
    let award = Award { xp, pcs, share: xp.checked_div(pcs).unwrap_or(0) };
    emit(decision, Event::EncounterEnded { award: Some(award) });
}
