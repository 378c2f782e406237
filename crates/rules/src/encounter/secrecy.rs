//! What players and spectators may know of an event.

use super::condition::Cause;
use super::event::Event;
use super::restoration::{Change, Restored};
use super::row::Row;
use super::subject::Subject;

pub(super) fn public(mut event: Event) -> Option<Event> {
    // It would show that the same command did something out of sight.
    event.follows().map(std::mem::take);
    let who = event.who_mut().map(|who| (who.hidden, who.pc));
    let (hidden, pc) = who.unwrap_or_default();
    match &mut event {
        _ if hidden => return None,
        Event::CombatantAdded { combatant, .. } => return combatant.clone().public().map(added),
        Event::CombatantUpdated { before, after, .. } => return edit(before, after),
        Event::SideToggled { hidden: true, .. } => return None,
        Event::TurnSkipped { .. } | Event::MonsterSaved { .. } => return None,
        Event::CombatantRemoved { keeps_place, .. } => *keeps_place = false,
        Event::CombatantMoved { tied, .. } if tied.is_empty() => return None,
        Event::CombatantMoved { before, .. } => *before = None,
        Event::Attacked { target, .. } if target.hidden => return None,
        Event::Attacked { rolled, .. } if !pc => *rolled = None,
        Event::SaveRolled { rolled, .. } if !pc => *rolled = None,
        Event::Revived { vitals, .. } if !pc => *vitals = None,
        Event::TempHpGranted { .. } | Event::TempHpCleared { .. } if !pc => return None,
        Event::InitiativeRolled { roll, .. } if !pc => *roll = None,
        Event::Damaged { wound, .. } if !pc => *wound = None,
        Event::Healed { healed, vitals, .. } if !pc => (*healed, *vitals) = (None, None),
        Event::ConditionAdded { condition, .. } => condition.redact(),
        Event::ConditionEnded { condition, cause, .. } if condition.secret => {
            condition.redact();
            *cause = Cause::Removed;
        }
        Event::Undone(restored) | Event::Redone(restored) => restoration(restored)?,
        Event::EncounterEnded { award } => *award = None,
        Event::EncounterStarted { changes, .. } => keep_seen(changes),
        Event::SideToggled { .. }
        | Event::Attacked { .. }
        | Event::SaveRolled { .. }
        | Event::Revived { .. }
        | Event::Stabilized { .. }
        | Event::TempHpCleared { .. }
        | Event::ExhaustionChanged { .. }
        | Event::DiedOfExhaustion { .. }
        | Event::EditionSet { .. }
        | Event::InitiativeRolled { .. }
        | Event::TurnStarted { .. }
        | Event::Damaged { .. }
        | Event::Healed { .. }
        | Event::TempHpGranted { .. }
        | Event::ConditionEnded { .. }
        | Event::DeathSaveRolled { .. } => {}
    }
    Some(event)
}

fn added(combatant: Row) -> Event {
    Event::CombatantAdded { combatant: combatant.into(), follows: false }
}

/// Revealing looks like an arrival, and hiding like a removal.
fn edit(before: &Row, after: &Row) -> Option<Event> {
    match (before.clone().public(), after.clone().public()) {
        (None, after) => after.map(added),
        (Some(Row { id, name, pc, .. }), None) => Some(Event::CombatantRemoved {
            who: Subject { combatant: id, name, pc, hidden: false, follows: false },
            keeps_place: false,
        }),
        (Some(before), Some(after)) => (before != after).then(|| Event::CombatantUpdated {
            combatant: after.id.clone(),
            before: before.into(),
            after: after.into(),
        }),
    }
}

fn keep_seen(changes: &mut Vec<Change>) {
    let seen = |Change { combatant, before, after }| {
        let (before, after) =
            (Option::and_then(before, Row::public), Option::and_then(after, Row::public));
        (before != after).then_some(Change { combatant, before, after })
    };
    *changes = std::mem::take(changes).into_iter().filter_map(seen).collect();
}

/// Keeps what players can see to have changed. None: nothing, so there was no undo at all.
fn restoration(restored: &mut Restored) -> Option<()> {
    keep_seen(&mut restored.changes);
    (restored.turn, restored.monster) = (restored.shown_turn.take(), None);
    let Restored { changes, turn, edition, status, reordered, .. } = restored;
    let is_seen = !changes.is_empty() || turn.is_some() || edition.is_some() || status.is_some();
    (is_seen || *reordered).then_some(())
}
