//! What a look shows.

use std::fmt::Display;

use skald_core::Id;

use super::Ruling;
use super::creature::Creature;
use super::direction::Direction;
use super::event::Event;
use super::naming::Phrase;
use super::object::Object;
use super::prose::{count, list, the_capital};
use super::room::{self, Door, Room};
use super::scene::Scene;
use super::setup::ObjectKind;
use super::sight::{Sight, Sighted, last_resort};
use super::world::World;

const HELP: &str = "\
move DIRECTION: a compass point, up or down. \"n\" or \"southwest\" alone will do.
look, look DIRECTION, look NAME: the room, the next room, or something here.
equip OBJECT, stash OBJECT, drop OBJECT: to your hands or body, your backpack or the floor.
take all, drop all: as many objects as fit.
give OBJECT to NAME: into another character's backpack.
attack TARGET, attack TARGET with WEAPON: a ranged weapon also reaches next door.
defend: raises your armor, with a melee weapon or a shield.
use OBJECT, use OBJECT on TARGET: a potion, a wand or a door.
open DOOR, close DOOR: for both its rooms.
look in CORPSE, loot CORPSE: shows what it holds, and stashes all that fits.
say WORDS, whisper NAME WORDS: to the room, or to one listener.
talk to NAME: hears what a monster has to say.
again, or g: repeats your last sentence.
inventory, help: what you carry, and this list.
The start of a name is enough, and \"goblin 2\" is the second goblin.
\"me\" is you, and \"it\" is what you last named.";

pub(super) fn around(scene: Scene<'_>) -> Event {
    looked(scene, room(scene.world, scene.room, &scene.me.id))
}

pub(super) fn help(scene: Scene<'_>) -> Event {
    looked(scene, HELP.to_owned())
}

pub(super) fn toward(scene: Scene<'_>, direction: Direction) -> Ruling {
    let (world, exit) = (scene.world, room::exit(scene.room, direction)?);
    let shown = match world.through(exit) {
        Some(next) => {
            let creatures = world.living(next).map(|creature| &creature.name);
            paragraphs([Some(next.brief.to_string()), headed("There", creatures)])
        }
        None => world.door(exit).map(door).unwrap_or_default(),
    };
    Ok(looked(scene, shown))
}

pub(super) fn at(sight: &mut Sight<'_>, phrase: &Phrase) -> Ruling {
    let seen = sight.pick(phrase, |seen| last_resort(seen).map(|_| 0))?;
    Ok(show(sight, seen))
}

/// Only a corpse has an inside to see. Anything else is looked at.
pub(super) fn inside(sight: &mut Sight<'_>, phrase: &Phrase) -> Ruling {
    let rank = |seen: Sighted<'_>| match seen {
        Sighted::Corpse(_) => Some(0),
        _ => last_resort(seen),
    };
    let seen = sight.pick(phrase, rank)?;
    Ok(show(sight, seen))
}

fn show(sight: &Sight<'_>, seen: Sighted<'_>) -> Event {
    let scene = sight.scene;
    let shown = match seen {
        Sighted::Floor(it) => {
            // Of like objects the one in hand tells more.
            let own = scene.me.carried().find(|own| own.plan == it.plan && sight.allows_like(it));
            own.map_or_else(|| from_afar(scene, it), |own| closely(scene, own))
        }
        Sighted::Stashed(it) | Sighted::Equipped(it) => closely(scene, it),
        Sighted::Myself(it) | Sighted::Near(it) | Sighted::Far(it) | Sighted::Slain(it) => {
            creature(scene, it)
        }
        Sighted::Corpse(it) => {
            let objects = headed("On the corpse", it.objects.iter().map(|object| &object.name));
            paragraphs([Some(format!("{} lies dead.", it.name)), objects])
        }
        Sighted::Door(_, it) => door(it),
    };
    looked(scene, shown)
}

pub(super) fn inventory(scene: Scene<'_>) -> Event {
    let Scene { world, me, turn, .. } = scene;
    let names = |objects: &[Object]| {
        let noted = objects.iter().map(|object| match charge(scene, object) {
            Some(charge) => format!("{} ({charge})", object.name),
            None => object.name.to_string(),
        });
        list(noted).unwrap_or_else(|| "nothing".into())
    };
    let shown = [
        format!("Health {} of {}, armor {}.", me.hp, me.max_hp, me.armor_in(turn)),
        format!("Equipped: {}.", names(&me.equipped)),
        format!("Backpack ({} of {}): {}.", me.backpack.len(), world.backpack, names(&me.backpack)),
    ];
    looked(scene, shown.join("\n"))
}

/// `room` as `looker` sees it from within.
pub(super) fn room(world: &World, room: &Room, looker: &Id) -> String {
    let exits = room.exits.iter().map(|(direction, exit)| match world.door(exit) {
        Some(door) => format!("{direction} ({}, {})", door.name, door_state(door)),
        None => direction.to_string(),
    });
    let others = world.living(room).filter(|other| other.id != *looker).map(|other| {
        format!("{}{}", other.name, if other.is_hostile() { " (hostile)" } else { "" })
    });
    paragraphs([
        Some(room.name.to_string()),
        Some(room.description.to_string()),
        headed("Exits", exits).or_else(|| Some("There is no way out.".into())),
        headed("Objects", room.objects.iter().map(|object| &object.name)),
        headed("Here", others),
        headed("Corpses", room.corpses.iter().map(|corpse| &corpse.name)),
    ])
}

fn looked(scene: Scene<'_>, line: String) -> Event {
    Event::Looked { action: scene.private_action(None), line }
}

fn creature(scene: Scene<'_>, it: &Creature) -> String {
    let plan = scene.world.plan_of(it);
    let temper = if it.is_hostile() { " is hostile and" } else { "" };
    paragraphs([
        plan.map(|plan| plan.description.to_string()),
        Some(format!("{}{temper} has {} of {} health.", it.name, it.hp, it.max_hp)),
        headed("Challenge rating", plan.and_then(|plan| plan.cr)),
        headed("Equipped", it.equipped.iter().map(|object| &object.name)),
    ])
}

fn from_afar(scene: Scene<'_>, it: &Object) -> String {
    let brief = scene.world.object_plans.get(&it.plan).map(|plan| plan.brief.to_string());
    brief.filter(|brief| !brief.trim().is_empty()).unwrap_or_else(|| it.name.to_string())
}

fn closely(scene: Scene<'_>, it: &Object) -> String {
    let power = it.power.map(|power| match it.kind {
        ObjectKind::Potion => format!("heals {power}"),
        _ => format!("damage {power}"),
    });
    let armor = (it.kind == ObjectKind::Armor).then(|| format!("armor +{}", it.armor));
    let hands = (it.hands == 2).then(|| "two hands".to_owned());
    let facts: Vec<_> = [power, armor, hands, charge(scene, it)].into_iter().flatten().collect();
    let description = scene.world.object_plans.get(&it.plan).map(|plan| &plan.description);
    let title = match facts.is_empty() {
        true => it.name.to_string(),
        false => format!("{} ({})", it.name, facts.join(", ")),
    };
    paragraphs([Some(title), description.map(ToString::to_string)])
}

fn charge(scene: Scene<'_>, it: &Object) -> Option<String> {
    match (it.uses, it.recharging(scene.turn)) {
        (Some(0), _) => Some("empty".into()),
        (_, Some(turns)) => Some(format!("ready in {}", count(turns, "turn"))),
        (uses, None) => uses.map(|uses| count(uses, "use")),
    }
}

fn door(it: &Door) -> String {
    let state = format!("{} is {}.", the_capital(&it.name), door_state(it));
    paragraphs([Some(it.brief.to_string()), Some(state)])
}

fn door_state(door: &Door) -> &'static str {
    if door.open { "open" } else { "closed" }
}

fn headed(heading: &str, items: impl IntoIterator<Item = impl Display>) -> Option<String> {
    list(items).map(|items| format!("{heading}: {items}."))
}

fn paragraphs<const N: usize>(parts: [Option<String>; N]) -> String {
    let parts: Vec<_> = parts.into_iter().flatten().filter(|it| !it.trim().is_empty()).collect();
    if parts.is_empty() { "There is nothing to see.".into() } else { parts.join("\n") }
}
