//! Whom an event reaches, and how much of it.

use std::mem;

use skald_core::{Id, Viewer};

use super::event::Event;

/// `event` less what is hidden from `viewer`, if it reaches them at all.
pub(super) fn redact(mut event: Event, viewer: &Viewer) -> Option<Event> {
    if *viewer == Viewer::Gm {
        return Some(event);
    }
    event.typed_mut().and_then(Option::take);
    // Asking a list empties it, so none is passed on.
    let among = |witnesses: &mut Vec<Id>| mem::take(witnesses).iter().any(|id| viewer.is(id));
    let (mut here, mut own, mut beyond) = (false, false, false);
    if let Some(action) = event.action_mut() {
        (here, own) = (among(&mut action.witnesses), viewer.is(&action.actor));
        action.timed = false;
    }
    let mut is_public = true;
    match &mut event {
        Event::Looked { .. } | Event::Said { target: Some(_), .. } => is_public = false,
        Event::CharacterJoined { line, .. } if !own => *line = None,
        Event::ItemUsed(used) if !own => used.uses = None,
        Event::Moved(moved) => {
            beyond = among(&mut moved.witnesses_beyond);
            moved.line.take_if(|_| !own);
            match (here, beyond) {
                (true, false) if !own => (moved.to, moved.back) = (None, None),
                (false, true) => moved.from = None,
                _ => {}
            }
        }
        Event::DoorToggled(toggled) => {
            beyond = among(&mut toggled.witnesses_beyond);
            if beyond {
                (toggled.action, toggled.direction) = (None, None);
            }
        }
        Event::Attacked(blow) => here = among(&mut blow.witnesses),
        Event::Died { witnesses, .. } | Event::CorpseVanished { witnesses, .. } => {
            here = among(witnesses);
        }
        _ => {}
    }
    (here || beyond || (is_public && *viewer == Viewer::Spectator)).then_some(event)
}
