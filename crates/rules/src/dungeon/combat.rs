//! Attacking and defending.

use std::cmp::Reverse;

use skald_core::{Amount, Dice, Int, Refusal};

use super::Ruling;
use super::creature::Creature;
use super::event::{Attacked, Event};
use super::naming::Phrase;
use super::object::Object;
use super::prose::{the, the_capital};
use super::room::Room;
use super::scene::Scene;
use super::setup::ObjectKind;
use super::sight::{Sight, Sighted, last_resort};
use crate::roll::Roll;

const D20: u32 = 20;
const WEAPON_GUARD: Amount = Amount::clamped(4);
const SHIELD_GUARD: Amount = Amount::clamped(8);

pub(super) fn attack(scene: Scene<'_>, phrase: &Phrase, dice: &Dice) -> Ruling {
    let weapons = |seen: Sighted<'_>| match seen {
        Sighted::Equipped(object) => Some(u8::from(!object.is_weapon())),
        _ => last_resort(seen),
    };
    let (target, named) = Sight::of(scene).pick_pair(phrase, &["with"], [foes, weapons])?;
    let target = foe(target)?;
    let weapon = match named {
        None => strongest_weapon(scene.me),
        Some(Sighted::Equipped(object)) if object.is_weapon() => Some(object),
        Some(Sighted::Equipped(object)) => {
            let detail = format!("{} is not a weapon.", the_capital(&object.name));
            return Err(Refusal::new("not_usable", detail));
        }
        Some(other) => {
            let detail = format!("You do not have {} equipped.", the(other.name()));
            return Err(Refusal::new("not_equipped", detail));
        }
    };
    if weapon.is_none_or(|weapon| weapon.kind != ObjectKind::Ranged) {
        within_reach(scene, target)?;
    }
    Ok(strike(scene, target, weapon, dice))
}

/// Harm is meant for the living and the near.
pub(super) fn foes(seen: Sighted<'_>) -> Option<u8> {
    match seen {
        Sighted::Near(_) => Some(0),
        Sighted::Far(_) => Some(1),
        _ => last_resort(seen),
    }
}

pub(super) fn foe(seen: Sighted<'_>) -> Result<&Creature, Refusal> {
    let detail = match seen {
        Sighted::Near(foe) | Sighted::Far(foe) => return Ok(foe),
        Sighted::Myself(_) => "You cannot attack yourself.".to_owned(),
        Sighted::Corpse(corpse) => format!("{} is already dead.", corpse.name),
        other => format!("{} is not a character or a monster.", the_capital(other.name())),
    };
    Err(Refusal::new("not_here", detail))
}

pub(super) fn within_reach(scene: Scene<'_>, target: &Creature) -> Result<(), Refusal> {
    if target.room == scene.room.id {
        return Ok(());
    }
    let detail =
        format!("{} is in the next room, where only a ranged weapon reaches.", target.name);
    Err(Refusal::new("out_of_reach", detail))
}

/// The equipped weapon with the best average; of equals, the one held longest.
pub(super) fn strongest_weapon(creature: &Creature) -> Option<&Object> {
    let weapons = creature.equipped.iter().filter(|object| object.is_weapon());
    weapons.min_by_key(|weapon| Reverse(weapon.power.map(Roll::doubled_mean)))
}

pub(super) fn strike(
    scene: Scene<'_>,
    target: &Creature,
    weapon: Option<&Object>,
    dice: &Dice,
) -> Event {
    let (me, roll, armor) = (scene.me, dice.roll(D20), target.armor_in(scene.turn));
    let hit = roll == D20 || (roll > 1 && i64::from(roll) + me.attack >= armor);
    let power = weapon.and_then(|weapon| weapon.power).unwrap_or(me.damage);
    let damage = if hit { power.roll(dice) } else { 0 };
    let mut witnesses = scene.room.witnesses();
    if target.room != me.room {
        witnesses.extend(scene.world.rooms.get(&target.room).into_iter().flat_map(Room::witnesses));
    }
    Event::Attacked(Attacked {
        attacker: me.id.clone(),
        attacker_name: me.name.clone(),
        target: target.id.clone(),
        target_name: target.name.clone(),
        weapon: weapon.map(|weapon| weapon.name.clone()),
        roll: Int::clamped(roll.into()),
        armor,
        hit,
        damage: Amount::clamped(damage),
        hp: Amount::clamped(target.hp - damage),
        witnesses,
    })
}

pub(super) fn defend(scene: Scene<'_>) -> Ruling {
    let guards = scene.me.equipped.iter().filter_map(|object| match object.kind {
        ObjectKind::Shield => Some(SHIELD_GUARD),
        ObjectKind::Melee => Some(WEAPON_GUARD),
        _ => None,
    });
    // A ranged weapon takes both hands, so it never comes with either.
    let bonus = guards.max().ok_or_else(|| {
        Refusal::new("cannot_defend", "You need a melee weapon or a shield in hand to defend.")
    })?;
    Ok(Event::Defended { action: scene.action(), bonus })
}
