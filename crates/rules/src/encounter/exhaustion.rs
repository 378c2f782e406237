//! Exhaustion, the one condition that adds up. Each source of it is a condition with a level.

use skald_core::{Id, Int};

use super::Decision;
use super::combatant::{Combatant, Health};
use super::condition::{Cause, Condition};
use super::event::{Event, emit};
use super::gates::Gates;

/// The level that kills.
const FATAL: i64 = 6;

pub(super) type Level = Int<1, FATAL>;

impl Condition {
    /// One that revision 1 added has no level, and counts as one.
    fn levels(&self) -> i64 {
        self.level.map_or(1, Level::get)
    }
}

/// Whether the condition called `name` has levels in this decision.
pub(super) fn has_levels(decision: &Decision<'_>, name: &str) -> bool {
    decision.revision().exhaustion_has_levels()
        && super::condition::key(name, decision.revision()) == "exhaustion"
}

/// The exhaustion of `bearer`, each source with its place among the conditions.
fn sources<'a>(decision: &Decision<'_>, bearer: &'a Combatant) -> Vec<(usize, &'a Condition)> {
    let conditions = bearer.conditions.iter().enumerate();
    conditions.filter(|(_, held)| has_levels(decision, &held.name)).collect()
}

fn total(decision: &Decision<'_>, bearer: &Combatant) -> i64 {
    sources(decision, bearer).iter().map(|(_, held)| held.levels()).sum()
}

pub(super) fn is_at_most(decision: &Decision<'_>, bearer: &Combatant) -> bool {
    total(decision, bearer) >= FATAL
}

/// The event that moves the level of the exhaustion at `place` by `step`.
pub(super) fn shifted(
    decision: &Decision<'_>,
    bearer: &Combatant,
    (place, held): (usize, &Condition),
    step: i64,
) -> Event {
    let level = Level::clamped(held.levels() + step);
    let total = Level::clamped(total(decision, bearer) + step);
    Event::ExhaustionChanged { who: bearer.into(), place, level, total }
}

/// Kills `id` if its levels have come to six.
pub(super) fn kill_if_fatal(decision: &mut Decision<'_>, id: &Id) {
    let Some(bearer) = decision.state().roster.get(id) else { return };
    if is_at_most(decision, bearer) && bearer.health() != Health::Dead {
        let who = bearer.into();
        emit(decision, Event::DiedOfExhaustion { who });
    }
}

/// Takes one level off `id`, from the source that came last.
pub(super) fn relieve(decision: &mut Decision<'_>, id: &Id) {
    let Some(bearer) = decision.state().roster.get(id) else { return };
    let Some((place, held)) = sources(decision, bearer).pop() else { return };
    let event = if held.levels() > 1 {
        shifted(decision, bearer, (place, held), -1)
    } else {
        let (who, condition) = (bearer.into(), held.clone());
        Event::ConditionEnded { who, condition, place, cause: Cause::Removed }
    };
    emit(decision, event);
}
