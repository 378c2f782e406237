//! Attacking and defending.

use std::cmp::Reverse;

use skald_core::{Amount, Dice, Int, Refusal};

use super::creature::Creature;
use super::event::{Attacked, Event};
use super::gates::Gates;
use super::naming::Phrase;
use super::object::Object;
use super::prose::{the, the_capital};
use super::room::Room;
use super::scene::Scene;
use super::setup::ObjectKind;
use super::sight::{Preference, Sight, Sighted, last_resort};
use super::{Ruling, aiming};
use crate::roll::Roll;

const D20: u32 = 20;
const WEAPON_GUARD: Amount = Amount::clamped(4);
const SHIELD_GUARD: Amount = Amount::clamped(8);

pub(super) fn attack(sight: &mut Sight<'_>, phrase: &Phrase, dice: &Dice) -> Ruling {
    let scene = sight.scene;
    let weapons = |seen: Sighted<'_>| match seen {
        Sighted::Equipped(object) => Some(u8::from(!object.is_weapon())),
        _ => last_resort(seen),
    };
    let revision = sight.lexicon.0;
    let joiners: &[_] =
        if revision.has_everyday_phrases() { &["with", "using"] } else { &["with"] };
    let foes = aiming::for_attack(revision);
    let (target, named) = sight.pick_pair(phrase, joiners, foes, |_| Preference::even(weapons))?;
    let target = aiming::foe(target)?;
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
        typed: None,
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
