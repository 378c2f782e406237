//! `take all` and its like: one action that moves as many objects as fit.

use skald_core::Refusal;

use super::event::Event;
use super::gear::{backpack_full, room_full};
use super::limits::ARMFUL;
use super::object::Object;
use super::scene::Scene;

type Moves = Result<Vec<Event>, Refusal>;

pub(super) fn take_all(scene: Scene<'_>) -> Moves {
    let loose = scene.room.objects.iter().filter(|object| !object.fixed);
    stash(scene, loose.collect(), Refusal::new("not_here", "There is nothing here to take."))
}

pub(super) fn unequip_all(scene: Scene<'_>) -> Moves {
    let nothing = Refusal::new("not_equipped", "You have nothing equipped.");
    stash(scene, scene.me.equipped.iter().collect(), nothing)
}

/// The backpack is emptied first, so a floor with little room leaves the sword in hand.
pub(super) fn drop_all(scene: Scene<'_>) -> Moves {
    let carried = scene.me.backpack.iter().chain(&scene.me.equipped);
    let mut loose = carried.filter(|object| !object.fixed).peekable();
    let space = scene.room.capacity.saturating_sub(scene.room.objects.len());
    match loose.peek() {
        None => Err(Refusal::new("not_carried", "You have nothing to drop.")),
        Some(first) if space == 0 => Err(room_full(first)),
        Some(_) => {
            let drop = |it: &Object| Event::Dropped { action: scene.action(), object: it.label() };
            Ok(loose.take(space.min(ARMFUL)).map(drop).collect())
        }
    }
}

fn stash(scene: Scene<'_>, objects: Vec<&Object>, nothing: Refusal) -> Moves {
    let (first, space) = (objects.first().ok_or(nothing)?, scene.backpack_space());
    if space == 0 {
        return Err(backpack_full([*first]));
    }
    let stash = |it: &Object| Event::Stashed { action: scene.action(), object: it.label() };
    Ok(objects.into_iter().take(space.min(ARMFUL)).map(stash).collect())
}
