//! Counts the turns that a condition lasts: taken, skipped, or of one who was removed.

use std::collections::{BTreeMap, BTreeSet};

use skald_core::{Id, Name};

use super::condition::{Cause, Condition, Edge, Timer};
use super::event::{Event, emit};
use super::place::Place;
use super::state::State;
use super::{Decision, conditions};

/// A turn that nobody takes, and that a duration counts.
pub(super) struct SkippedTurn {
    round: u32,
    place: Place,
    id: Id,
    name: Name,
    is_vacant: bool,
}

/// The turns that are skipped from now until `next_place` is reached in `next_round`, in order.
pub(super) fn skipped_until(state: &State, next_round: u32, next_place: Place) -> Vec<SkippedTurn> {
    let now = state.turns.real.round;
    let (mut timed_by, mut vacancies) = (BTreeSet::new(), BTreeMap::new());
    for timer in state.roster.all().flat_map(|one| &one.conditions).flat_map(|held| &held.until) {
        match &timer.vacancy {
            Some(vacancy) => drop(vacancies.insert(vacancy.place, (&timer.turn_of, vacancy))),
            None => drop(timed_by.insert(&timer.turn_of)),
        }
    }
    let fallen = timed_by.into_iter().filter_map(|id| state.roster.entry(id));
    let fallen = fallen.filter(|entry| !entry.combatant.takes_turns()).map(|entry| {
        let (id, name) = (&entry.combatant.id, &entry.combatant.name);
        (entry.place(), id, name, false, !state.has_acted(id))
    });
    let vacant = vacancies
        .into_iter()
        .map(|(place, (id, vacancy))| (place, id, &vacancy.name, true, vacancy.round <= now));
    let mut skipped = Vec::new();
    for (place, id, name, is_vacant, is_owed) in fallen.chain(vacant) {
        let rounds = is_owed.then_some(now).into_iter().chain(now.checked_add(1));
        for round in rounds.filter(|round| (*round, place) < (next_round, next_place)) {
            let (id, name) = (id.clone(), name.clone());
            skipped.push(SkippedTurn { round, place, id, name, is_vacant });
        }
    }
    skipped.sort_by_key(|turn| (turn.round, turn.place));
    skipped
}

/// Counts `turn` as both of its edges.
pub(super) fn skip(decision: &mut Decision<'_>, turn: SkippedTurn) {
    let SkippedTurn { round, place, id, name, is_vacant } = turn;
    let vacancy = is_vacant.then_some(place.arrival);
    let counts = |condition: &Condition| condition.counts(&id, vacancy);
    if decision.state().roster.all().flat_map(|one| &one.conditions).any(counts) {
        let combatant = id.clone();
        emit(decision, Event::TurnSkipped { combatant, name, round, vacancy, follows: false });
        conditions::end(decision, Cause::Expired, |_, held| counts(held) && has_run_out(held));
    }
}

/// Ends the conditions whose time runs out at this edge of the turn of `id`.
pub(super) fn expire(decision: &mut Decision<'_>, id: &Id, edge: Edge) {
    conditions::end(decision, Cause::Expired, |_, held| {
        let is_at_edge = held.until.as_ref().is_some_and(|timer| timer.edge == edge);
        held.is_timed_by(id) && is_at_edge && has_run_out(held)
    });
}

fn has_run_out(condition: &Condition) -> bool {
    condition.until.as_ref().is_some_and(|Timer { rounds, .. }| rounds.get() == 0)
}
