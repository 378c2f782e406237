//! `move_combatant`: the GM's order among those of one initiative.

use skald_core::{FoldError, Id, Refusal};

use super::Decision;
use super::combatant::Combatant;
use super::event::{Event, emit};
use super::place::TieBreak;
use super::state::State;

pub(super) fn move_before(
    decision: &mut Decision<'_>,
    id: &Id,
    before: &Id,
) -> Result<(), Refusal> {
    let (roster, sender) = (&decision.state().roster, decision.sender());
    let (mover, other) = (roster.find(id, sender)?, roster.find(before, sender)?);
    if mover.initiative != other.initiative {
        let detail = format!(
            "{} and {} have different initiatives. Change one of those instead.",
            mover.name, other.name
        );
        return Err(Refusal::new("not_tied", detail));
    }
    let mut was = roster.in_order();
    was.retain(|one| one.initiative == mover.initiative);
    let is = reordered(&was, &mover, &other, |one| &one.id);
    let ids = |tie: &[&Combatant], with_hidden: bool| -> Vec<Id> {
        tie.iter().filter(|one| with_hidden || !one.hidden).map(|one| one.id.clone()).collect()
    };
    if ids(&is, true) != ids(&was, true) {
        let tied = Some(ids(&is, false)).filter(|seen| *seen != ids(&was, false));
        let event = Event::CombatantMoved {
            who: mover.into(),
            before: Some(Box::new(other.into())),
            tied: tied.unwrap_or_default(),
        };
        emit(decision, event);
    }
    Ok(())
}

/// `tie`, with `mover` just ahead of `other`.
fn reordered<T: Clone>(tie: &[T], mover: &T, other: &T, id: impl Fn(&T) -> &Id) -> Vec<T> {
    if id(mover) == id(other) {
        return tie.to_vec();
    }
    let rest = tie.iter().filter(|one| id(one) != id(mover));
    let with_mover = |one| (id(one) == id(other)).then_some(mover).into_iter().chain([one]);
    rest.flat_map(with_mover).cloned().collect()
}

impl State {
    /// The mover borrows the other's tie-break, so nobody else changes places, now or with a
    /// later arrival: moving a hidden combatant leaves no mark on those in sight.
    pub(super) fn move_before(&mut self, id: &Id, before: &Id) -> Result<(), FoldError> {
        let target = self.roster.entry_mut(before)?.place();
        let TieBreak { bonus, arrival, .. } = target.tie_break;
        let sharers = self.roster.entries_in_order().into_iter().filter(|entry| {
            let place = entry.place();
            (place.initiative, place.tie_break.bonus, place.tie_break.arrival)
                == (target.initiative, bonus, arrival)
        });
        let sharers: Vec<Id> = sharers.map(|entry| entry.combatant.id.clone()).collect();
        for (lead, id) in (0..).zip(reordered(&sharers, id, before, |id| id).iter().rev()) {
            let has_acted = self.has_acted(id);
            self.remember(id);
            self.roster.entry_mut(id)?.tie_break = Some(TieBreak { bonus, arrival, lead });
            self.set_acted(id, has_acted);
        }
        Ok(())
    }
}
