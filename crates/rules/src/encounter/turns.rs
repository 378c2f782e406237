//! Initiative, and whose turn it is.

use skald_core::{Id, Refusal, Viewer};

use super::combatant::{Combatant, Health, Initiative};
use super::condition::Edge;
use super::event::{D20, Event, emit};
use super::marker::{Marker, Turns};
use super::{Decision, conditions};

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
        let initiative =
            one.stats.initiative_bonus.unwrap_or(Initiative::clamped(0)).plus(roll.get());
        Event::InitiativeRolled { who: one.into(), initiative, roll: Some(roll) }
    };
    let events: Vec<_> = waiting.map(rolled).collect();
    events.into_iter().for_each(|event| emit(decision, event));
}

/// The turn that comes next, if `leaving` is not there to take it.
pub(super) fn upcoming(decision: &Decision<'_>, leaving: Option<&Id>) -> Option<Event> {
    let (Marker { round, active }, order) =
        (&decision.state().turns.real, decision.state().roster.in_order());
    let place = order.iter().position(|one| Some(&one.id) == active.as_ref());
    let this_round =
        order.iter().skip(place.map_or(order.len(), |place| place + 1)).map(|one| (one, *round));
    let next_round = order.iter().map(|one| (one, round.saturating_add(1)));
    let mut able = this_round
        .chain(next_round)
        .filter(|(one, _)| one.takes_turns() && Some(&one.id) != leaving);
    able.next().map(|(one, round)| Event::TurnStarted { who: (*one).into(), round })
}

/// Ends the turn that is under way, if any.
pub(super) fn finish(decision: &mut Decision<'_>) {
    if let Some(active) = decision.state().turns.real.active.clone() {
        conditions::expire(decision, &active, Edge::End);
    }
}

/// Starts the turn that [`upcoming`] gave.
pub(super) fn start(decision: &mut Decision<'_>, turn: Event) {
    emit(decision, turn);
    if let Some(active) = decision.state().turns.real.active.clone() {
        conditions::expire(decision, &active, Edge::Start);
    }
}

pub(super) fn next(decision: &mut Decision<'_>) -> Result<(), Refusal> {
    let (Turns { real, shown }, viewer) = (&decision.state().turns, decision.sender().viewer());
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
