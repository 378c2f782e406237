//! Exits and doors.

use skald_core::Refusal;

use super::direction::Direction;
use super::event::{DoorToggled, Event, Moved};
use super::naming::Phrase;
use super::prose::the_capital;
use super::room::{Door, Room, exit};
use super::scene::Scene;
use super::sight::{Rank, Sight, Sighted, last_resort};
use super::{Ruling, looking};

pub(super) fn walk(scene: Scene<'_>, direction: Direction) -> Ruling {
    let Scene { world, me, room, .. } = scene;
    let exit = exit(room, direction)?;
    let next = world.through(exit).ok_or_else(|| {
        let door = the_capital(world.door(exit).map_or("door", |door| &door.name));
        Refusal::new("door_closed", format!("{door} is closed."))
    })?;
    Ok(Event::Moved(Moved {
        line: Some(looking::room(world, next, &me.id)),
        ..step(scene, direction, next)
    }))
}

/// A move to `next` with no look around.
pub(super) fn step(scene: Scene<'_>, direction: Direction, next: &Room) -> Moved {
    let straight = next.exits.get(&direction.opposite()).filter(|exit| exit.to == scene.room.id);
    let back = straight.map(|_| direction.opposite());
    Moved {
        action: scene.action(),
        direction,
        from: Some(scene.room.id.clone()),
        to: Some(next.id.clone()),
        back: back.or_else(|| scene.world.way(next, &scene.room.id)),
        line: None,
        witnesses_beyond: next.witnesses(),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DoorState {
    Open,
    Closed,
}

/// Opens or closes a door.
pub(super) fn set_door(sight: &mut Sight<'_>, phrase: &Phrase, wanted: DoorState) -> Ruling {
    let scene = sight.scene;
    fn doors_first<const OPEN: bool>(seen: Sighted<'_>) -> Option<u8> {
        match seen {
            Sighted::Door(_, door) => Some(u8::from(door.open != OPEN)),
            _ => last_resort(seen),
        }
    }
    let (rank, code, state): (Rank, _, _) = match wanted {
        DoorState::Open => (doors_first::<false>, "already_open", "open"),
        DoorState::Closed => (doors_first::<true>, "already_closed", "closed"),
    };
    match sight.pick(phrase, rank)? {
        Sighted::Door(direction, door) if door.open != (wanted == DoorState::Open) => {
            toggle(scene, direction, door)
        }
        Sighted::Door(_, door) => {
            Err(Refusal::new(code, format!("{} is already {state}.", the_capital(&door.name))))
        }
        other => Err(Refusal::new("not_usable", format!("{} is not a door.", other.name()))),
    }
}

pub(super) fn toggle(scene: Scene<'_>, direction: Direction, door: &Door) -> Ruling {
    let beyond = scene.world.rooms.get(&exit(scene.room, direction)?.to);
    Ok(Event::DoorToggled(DoorToggled {
        action: Some(scene.action()),
        door: door.name.clone(),
        direction: Some(direction),
        open: !door.open,
        witnesses_beyond: beyond.map(Room::witnesses).unwrap_or_default(),
    }))
}
