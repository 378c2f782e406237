//! Potions and wands.

use skald_core::{Amount, Dice, Refusal};

use super::creature::Creature;
use super::event::{Event, ItemUsed};
use super::naming::Phrase;
use super::object::Object;
use super::prose::{count, the, the_capital};
use super::scene::Scene;
use super::setup::ObjectKind;
use super::sight::{Preference, Sight, Sighted, last_resort};
use super::{Ruling, aiming, combat, gear, moving};

pub(super) fn apply(sight: &mut Sight<'_>, phrase: &Phrase, dice: &Dice) -> Ruling {
    let scene = sight.scene;
    let usable = |seen: Sighted<'_>| match seen {
        Sighted::Stashed(it) | Sighted::Equipped(it) => Some(u8::from(!is_usable(it))),
        Sighted::Door(..) => Some(0),
        _ => last_resort(seen),
    };
    let revision = sight.lexicon.0;
    let targets = |used| aiming::for_use(revision, used);
    let (used, target) =
        sight.pick_pair(phrase, &["on", "at"], Preference::even(usable), targets)?;
    let object = match used {
        Sighted::Door(direction, door) => return moving::toggle(scene, direction, door),
        Sighted::Stashed(it) | Sighted::Equipped(it) if is_usable(it) => ready(sight, it)?,
        Sighted::Floor(it) if !it.fixed => return Err(gear::not_carried(used)),
        _ => return Err(not_usable(format!("You find no way to use {}.", the(used.name())))),
    };
    match (object.kind, target) {
        (ObjectKind::Potion, None) => heal(scene, object, scene.me, dice),
        (ObjectKind::Potion, Some(Sighted::Myself(it) | Sighted::Near(it) | Sighted::Far(it))) => {
            heal(scene, object, it, dice)
        }
        (ObjectKind::Potion, Some(_)) => Err(not_usable("A potion only helps the living.".into())),
        (_, Some(target)) => zap(scene, object, aiming::foe(target)?, dice),
        (_, None) => {
            Err(not_usable(format!("Name a target: \"use {} on\" and its name.", object.name)))
        }
    }
}

fn is_usable(object: &Object) -> bool {
    matches!(object.kind, ObjectKind::Potion | ObjectKind::Wand)
}

/// `named` if it works now, or else a like one that does: nobody means the empty bottle.
fn ready<'w>(sight: &mut Sight<'w>, named: &'w Object) -> Result<&'w Object, Refusal> {
    let (scene, allows_like) = (sight.scene, sight.allows_like(named));
    let like = scene.me.carried().filter(|other| allows_like && other.plan == named.plan);
    let charged = [named].into_iter().chain(like).filter(|object| !object.is_empty());
    let name = the_capital(&named.name);
    let soonest = charged.min_by_key(|object| object.recharging(scene.turn));
    let object = soonest.ok_or_else(|| Refusal::new("empty", format!("{name} is empty.")))?;
    sight.stand_in(named, object);
    object.recharging(scene.turn).map_or(Ok(object), |turns| {
        let detail = format!("{name} is recharging, and is ready in {}.", count(turns, "turn"));
        Err(Refusal::new("recharging", detail).with("turns", turns))
    })
}

fn heal(scene: Scene<'_>, potion: &Object, target: &Creature, dice: &Dice) -> Ruling {
    combat::within_reach(scene, target)?;
    if target.hp >= target.max_hp {
        let detail = match target.id == scene.me.id {
            true => "Your health is full.".to_owned(),
            false => format!("{} is in full health.", target.name),
        };
        return Err(Refusal::new("hp_full", detail));
    }
    let healed = roll(potion, dice).min(target.max_hp - target.hp);
    let used = used(scene, potion, target, healed);
    Ok(Event::ItemUsed(ItemUsed { healed: Some(Amount::clamped(healed)), ..used }))
}

fn zap(scene: Scene<'_>, wand: &Object, target: &Creature, dice: &Dice) -> Ruling {
    combat::within_reach(scene, target)?;
    let damage = roll(wand, dice);
    let used = used(scene, wand, target, -damage);
    Ok(Event::ItemUsed(ItemUsed { damage: Some(Amount::clamped(damage)), ..used }))
}

fn roll(object: &Object, dice: &Dice) -> i64 {
    object.power.map_or(0, |power| power.roll(dice))
}

fn used(scene: Scene<'_>, object: &Object, target: &Creature, hp_change: i64) -> ItemUsed {
    ItemUsed {
        action: scene.action(),
        object: object.label(),
        target: target.id.clone(),
        target_name: target.name.clone(),
        healed: None,
        damage: None,
        hp: Amount::clamped(target.hp + hp_change),
        uses: object.uses.map(|uses| Amount::clamped(uses - 1)),
    }
}

fn not_usable(detail: String) -> Refusal {
    Refusal::new("not_usable", detail)
}
