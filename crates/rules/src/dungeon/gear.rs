//! Objects between the floor, the backpack, the hands and the body.

use skald_core::Refusal;

use super::Ruling;
use super::event::Event;
use super::naming::Phrase;
use super::object::Object;
use super::prose::{list, the, the_capital};
use super::scene::Scene;
use super::setup::ObjectKind;
use super::sight::{Sight, Sighted, last_resort};

const HANDS: i64 = 2;

pub(super) fn equip(sight: &mut Sight<'_>, phrase: &Phrase) -> Ruling {
    let scene = sight.scene;
    let rank = |seen: Sighted<'_>| match seen {
        Sighted::Stashed(_) | Sighted::Floor(Object { fixed: false, .. }) => Some(0),
        Sighted::Equipped(_) | Sighted::Floor(_) => Some(1),
        _ => last_resort(seen),
    };
    let (object, freed) = match sight.pick(phrase, rank)? {
        Sighted::Stashed(object) => (object, 1),
        // Of like objects the stashed one is taken, since it leaves a place for what it displaces.
        Sighted::Floor(object) if !object.fixed => {
            let stashed = scene.me.backpack.iter().find(|own| own.plan == object.plan);
            let stashed = stashed.filter(|_| sight.allows_like(object));
            sight.stand_in(object, stashed.unwrap_or(object));
            stashed.map_or((object, 0), |own| (own, 1))
        }
        Sighted::Equipped(object) => return Err(already("already_equipped", object, "equipped")),
        other => return Err(immovable(other)),
    };
    let displaced = displaced(&scene.me.equipped, object);
    if displaced.len() > scene.backpack_space() + freed {
        return Err(backpack_full(displaced));
    }
    let displaced = displaced.into_iter().map(Object::label).collect();
    Ok(Event::Equipped { action: scene.action(), object: object.label(), displaced })
}

/// What must go to make way for `new`: its like if only one may be had, then what was held longest.
fn displaced<'w>(equipped: &'w [Object], new: &Object) -> Vec<&'w Object> {
    let only_one = matches!(new.kind, ObjectKind::Shield | ObjectKind::Armor);
    let (mut displaced, kept): (Vec<_>, Vec<_>) =
        equipped.iter().partition(|old| only_one && old.kind == new.kind);
    let mut hands = new.hands + kept.iter().map(|old| old.hands).sum::<i64>();
    for old in kept {
        if hands > HANDS && old.hands > 0 {
            hands -= old.hands;
            displaced.push(old);
        }
    }
    displaced
}

pub(super) fn stash(sight: &mut Sight<'_>, phrase: &Phrase) -> Ruling {
    let seen = sight.pick(phrase, stashable)?;
    put_away(sight.scene, seen)
}

pub(super) fn unequip(sight: &mut Sight<'_>, phrase: &Phrase) -> Ruling {
    let rank = |seen: Sighted<'_>| match seen {
        Sighted::Equipped(_) => Some(0),
        _ => stashable(seen).map(|rank| rank.saturating_add(1)),
    };
    let seen = sight.pick(phrase, rank)?;
    put_away(sight.scene, seen)
}

fn stashable(seen: Sighted<'_>) -> Option<u8> {
    match seen {
        Sighted::Equipped(_) | Sighted::Floor(Object { fixed: false, .. }) => Some(0),
        Sighted::Stashed(_) | Sighted::Floor(_) => Some(1),
        _ => last_resort(seen),
    }
}

fn put_away(scene: Scene<'_>, seen: Sighted<'_>) -> Ruling {
    let object = match seen {
        Sighted::Equipped(object) | Sighted::Floor(object @ Object { fixed: false, .. }) => object,
        Sighted::Stashed(object) => {
            return Err(already("already_stashed", object, "in your backpack"));
        }
        other => return Err(immovable(other)),
    };
    if scene.backpack_space() == 0 {
        return Err(backpack_full([object]));
    }
    Ok(Event::Stashed { action: scene.action(), object: object.label() })
}

pub(super) fn drop(sight: &mut Sight<'_>, phrase: &Phrase) -> Ruling {
    let scene = sight.scene;
    let object = match sight.pick(phrase, carried)? {
        Sighted::Stashed(object) | Sighted::Equipped(object) => object,
        other => return Err(not_carried(other)),
    };
    if scene.room.objects.len() >= scene.room.capacity {
        return Err(room_full(object));
    }
    Ok(Event::Dropped { action: scene.action(), object: object.label() })
}

/// The rank for a verb that parts with something.
pub(super) fn carried(seen: Sighted<'_>) -> Option<u8> {
    match seen {
        Sighted::Stashed(_) | Sighted::Equipped(_) => Some(0),
        _ => last_resort(seen),
    }
}

pub(super) fn room_full(object: &Object) -> Refusal {
    Refusal::new("room_full", format!("There is no room here for {}.", the(&object.name)))
}

pub(super) fn not_carried(seen: Sighted<'_>) -> Refusal {
    Refusal::new("not_carried", format!("You are not carrying {}.", the(seen.name())))
}

pub(super) fn backpack_full<'w>(objects: impl IntoIterator<Item = &'w Object>) -> Refusal {
    let objects = list(objects.into_iter().map(|object| the(&object.name))).unwrap_or_default();
    Refusal::new("backpack_full", format!("Your backpack has no room for {objects}."))
}

fn already(code: &'static str, object: &Object, state: &str) -> Refusal {
    Refusal::new(code, format!("{} is already {state}.", the_capital(&object.name)))
}

fn immovable(seen: Sighted<'_>) -> Refusal {
    match seen {
        Sighted::Floor(_) | Sighted::Door(..) => {
            Refusal::new("fixed", format!("{} is fixed in place.", the_capital(seen.name())))
        }
        _ => Refusal::new("not_here", format!("{} is not an object to take.", seen.name())),
    }
}
