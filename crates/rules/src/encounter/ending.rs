//! The end of an encounter, its XP, and the start of the next.

use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Name, Refusal};

use super::Decision;
use super::combatant::{Combatant, Side};
use super::difficulty::{worth, xp_of};
use super::event::{Event, emit};
use super::figures::{Award, Defeated};
use super::gates::Gates;
use super::restoration::Change;
use crate::cr::Cr;

/// The most defeated enemies that can be removed from one encounter.
pub(super) const MAX_FALLEN: usize = 10_000;

/// A defeated enemy. Its XP is looked up at the end, since folding reads no table.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Fallen {
    id: Id,
    name: Name,
    cr: Option<Cr>,
    xp: Option<Amount>,
}

impl Combatant {
    /// This combatant, if it is a defeated enemy.
    pub(super) fn as_fallen(&self) -> Option<Fallen> {
        let Self { id, name, stats, .. } = self;
        (!self.pc && self.effective_side() == Side::Enemy && self.is_out()).then(|| Fallen {
            id: id.clone(),
            name: name.clone(),
            cr: stats.cr,
            xp: stats.xp,
        })
    }

    fn stays(&self) -> bool {
        self.pc || self.effective_side() == Side::Party
    }
}

/// Refuses to remove an enemy whose XP could not be remembered.
pub(super) fn check_room(decision: &Decision<'_>, leaving: &Combatant) -> Result<(), Refusal> {
    let is_full = decision.state().fallen.len() >= MAX_FALLEN;
    if decision.revision().xp_is_for_defeated_enemies() && is_full && leaving.as_fallen().is_some()
    {
        let detail = format!("An encounter remembers {MAX_FALLEN} removed enemies. End it first.");
        return Err(Refusal::new("game_full", detail));
    }
    Ok(())
}

pub(super) fn end(decision: &mut Decision<'_>) {
    let state = decision.state();
    let everyone = state.roster.in_order();
    let (xp, defeated) = if decision.revision().xp_is_for_defeated_enemies() {
        let present = everyone.iter().filter_map(|one| one.as_fallen());
        let paid = |Fallen { id, name, cr, xp }| Defeated { id, name, xp: xp_of(cr, xp) };
        let defeated: Vec<_> = state.fallen.iter().cloned().chain(present).map(paid).collect();
        (defeated.iter().map(|enemy| enemy.xp).sum(), Some(defeated))
    } else {
        let downed = everyone.iter().filter(|one| !one.pc && one.is_at_zero());
        (downed.map(|one| worth(one)).sum::<i64>(), None)
    };
    let pcs: i64 = everyone.iter().map(|one| i64::from(one.pc)).sum();
    let award = Award { xp, pcs, share: xp.checked_div(pcs).unwrap_or(0), defeated };
    emit(decision, Event::EncounterEnded { award: Some(award) });
}

pub(super) fn start_next(decision: &mut Decision<'_>) -> Result<(), Refusal> {
    let state = decision.state();
    if state.ended_at.is_none() {
        return Err(Refusal::new("running", "This encounter is still running. End it first."));
    }
    let stays = |id: &Id| state.roster.get(id).is_some_and(Combatant::stays);
    let carried_over = |one: &Combatant| {
        let mut one = Combatant { initiative: None, ..one.clone() };
        one.conditions.retain(|held| held.until.is_none() && held.links().all(stays));
        one
    };
    let change = |one: &Combatant| {
        let after = one.stays().then(|| carried_over(one));
        (after.as_ref() != Some(one)).then(|| Change {
            combatant: one.id.clone(),
            before: Some(one.clone().into()),
            after: after.map(Into::into),
        })
    };
    let changes = state.roster.all().filter_map(change).collect();
    let encounter = state.encounter.saturating_add(1);
    emit(decision, Event::EncounterStarted { encounter, changes });
    Ok(())
}
