//! Which side a combatant counts on. It matters to difficulty and to nothing else.

use skald_core::{Id, Refusal};

use super::Decision;
use super::combatant::{Combatant, Side};
use super::event::Event;

pub(super) fn toggle(decision: &mut Decision<'_>, id: &Id) -> Result<(), Refusal> {
    let combatant = decision.state().roster.find(id, decision.sender())?;
    let to = match combatant.effective_side() {
        Side::Party => Side::Enemy,
        Side::Enemy => Side::Party,
    };
    decision.emit(moved(combatant, to));
    Ok(())
}

/// Setting the default side is a change too: from then on it no longer follows `pc`.
pub(super) fn set(decision: &mut Decision<'_>, id: &Id, to: Side) -> Result<(), Refusal> {
    let combatant = decision.state().roster.find(id, decision.sender())?;
    if combatant.side != Some(to) {
        decision.emit(moved(combatant, to));
    }
    Ok(())
}

fn moved(combatant: &Combatant, to: Side) -> Event {
    Event::SideToggled {
        combatant: combatant.id.clone(),
        name: combatant.name.clone(),
        hidden: combatant.hidden,
        from: combatant.effective_side(),
        to,
    }
}
