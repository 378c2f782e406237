//! The end of the encounter, and its XP.

use super::Decision;
use super::difficulty::worth;
use super::event::{Award, Event, emit};

pub(super) fn end(decision: &mut Decision<'_>) {
    let everyone = || decision.state().roster.all();
    let xp: i64 = everyone().filter(|one| !one.pc && one.is_at_zero()).map(worth).sum();
    let pcs: i64 = everyone().map(|one| i64::from(one.pc)).sum();
    let award = Award { xp, pcs, share: xp.checked_div(pcs).unwrap_or(0) };
    emit(decision, Event::EncounterEnded { award: Some(award) });
}
