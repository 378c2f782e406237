//! Initiative, and whose turn it is.

use skald_core::{Id, Refusal, Viewer};

use super::combatant::{Combatant, Health};
use super::condition::Edge;
use super::event::{Event, emit};
use super::figures::D20;
use super::gates::Gates;
use super::marker::{Marker, Turns};
use super::place::Place;
use super::roster::RosterEntry;
use super::subject::Subject;
use super::{Decision, durations};

impl Combatant {
    pub(super) fn takes_turns(&self) -> bool {
        self.health() != Health::Dead && (self.pc || !self.is_at_zero())
    }
}

/// The last in sight before `id`, going round: where the players' marker goes when `id` vanishes.
pub(super) fn seen_before(order: &[&Combatant], id: &Id) -> Option<Id> {
    let (before, after) = order.split_at_checked(order.iter().position(|one| one.id == *id)?)?;
    let earlier =
        || before.iter().rev().chain(after.iter().rev()).filter(|one| !one.hidden && one.id != *id);
    earlier().find(|one| one.takes_turns()).or(earlier().next()).map(|one| one.id.clone())
}

pub(super) fn roll_initiative(decision: &mut Decision<'_>) {
    let waiting =
        decision.state().roster.in_order().into_iter().filter(|one| one.initiative.is_none());
    let rolled = |one: &Combatant| {
        let roll = D20::clamped(decision.dice().roll(20).into());
        let initiative = one.stats.initiative_bonus.unwrap_or_default().plus(roll.get());
        Event::InitiativeRolled { who: one.into(), initiative, roll: Some(roll) }
    };
    let events: Vec<_> = waiting.map(rolled).collect();
    events.into_iter().for_each(|event| emit(decision, event));
}

/// A turn that is about to start.
pub(super) struct Turn {
    who: Subject,
    round: u32,
    place: Place,
}

/// The turn that comes next, if `leaving` is not there to take it.
pub(super) fn upcoming(decision: &Decision<'_>, leaving: Option<&Id>) -> Option<Turn> {
    let state = decision.state();
    let Marker { round, active } = &state.turns.real;
    let up = active.as_ref().and_then(|id| state.roster.entry(id)).map(RosterEntry::place);
    let is_owed_a_turn = |entry: &RosterEntry| {
        if decision.revision().one_turn_a_round() {
            !state.turns.progress.has_acted(&entry.combatant.id, entry.place())
        } else {
            up.is_some_and(|up| entry.place() > up)
        }
    };
    let mut able = state.roster.entries_in_order();
    able.retain(|entry| entry.combatant.takes_turns() && Some(&entry.combatant.id) != leaving);
    let this_round = able.iter().find(|entry| is_owed_a_turn(entry)).map(|entry| (entry, *round));
    let (entry, round) = this_round.or(able.first().zip(Some(round.saturating_add(1))))?;
    Some(Turn { who: (&entry.combatant).into(), round, place: entry.place() })
}

/// Ends the turn that is under way, if any.
pub(super) fn finish(decision: &mut Decision<'_>) {
    if let Some(active) = decision.state().turns.real.active.clone() {
        durations::expire(decision, &active, Edge::End);
    }
}

/// Starts the turn that [`upcoming`] gave, after those that are skipped on the way to it.
pub(super) fn start(decision: &mut Decision<'_>, Turn { who, round, place }: Turn) {
    if decision.revision().durations_count_skipped_turns() {
        for skipped in durations::skipped_until(decision.state(), round, place) {
            durations::skip(decision, skipped);
        }
    }
    emit(decision, Event::TurnStarted { who, round });
    if let Some(active) = decision.state().turns.real.active.clone() {
        durations::expire(decision, &active, Edge::Start);
    }
}

pub(super) fn next(decision: &mut Decision<'_>) -> Result<(), Refusal> {
    let (Turns { real, shown, .. }, viewer) = (&decision.state().turns, decision.sender().viewer());
    let is_theirs = |marker: &Marker| marker.active.as_ref().is_some_and(|id| viewer.is(id));
    if viewer != Viewer::Gm && !is_theirs(shown) {
        return Err(Refusal::new("not_your_turn", "It is not your turn."));
    }
    // A hidden combatant is up behind this player's marker, and a refusal would say so.
    if viewer != Viewer::Gm && !is_theirs(real) {
        return Ok(());
    }
    let nobody = || Refusal::new("nobody_to_act", "Nobody in the encounter can take a turn.");
    let turn = upcoming(decision, None).ok_or_else(nobody)?;
    finish(decision);
    start(decision, turn);
    Ok(())
}
