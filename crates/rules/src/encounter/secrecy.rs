//! What players and spectators may know of an event.

use super::condition::Cause;
use super::event::{Change, Event, Restored, Subject};
use super::row::Row;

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
        Event::TempHpGranted { .. } if !pc => return None,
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
        Event::CombatantRemoved { .. }
        | Event::SideToggled { .. }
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
    Event::CombatantAdded { combatant, follows: false }
}

/// Revealing looks like an arrival, and hiding like a removal.
fn edit(before: &Row, after: &Row) -> Option<Event> {
    match (before.clone().public(), after.clone().public()) {
        (None, after) => after.map(added),
        (Some(Row { id, name, pc, .. }), None) => Some(Event::CombatantRemoved {
            who: Subject { combatant: id, name, pc, hidden: false, follows: false },
        }),
        (Some(before), Some(after)) => (before != after).then(|| Event::CombatantUpdated {
            combatant: after.id.clone(),
            before: before.into(),
            after: after.into(),
        }),
    }
}

/// Keeps what players can see to have changed. None: nothing, so there was no undo at all.
fn restoration(restored: &mut Restored) -> Option<()> {
    let seen = |Change { combatant, before, after }| {
        let (before, after) =
            (Option::and_then(before, Row::public), Option::and_then(after, Row::public));
        (before != after).then_some(Change { combatant, before, after })
    };
    restored.changes = std::mem::take(&mut restored.changes).into_iter().filter_map(seen).collect();
    restored.turn = restored.shown_turn.take();
    let Restored { changes, turn, edition, status, .. } = restored;
    (!changes.is_empty() || turn.is_some() || edition.is_some() || status.is_some()).then_some(())
}
