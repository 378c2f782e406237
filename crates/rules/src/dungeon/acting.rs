//! Sends a sentence to the file of its verb, once it is clear that there is time for it.

use skald_core::{Dice, Timestamp};

use super::moving::DoorState;
use super::scene::Scene;
use super::sentence::{self, Intent};
use super::{Ruling, combat, gear, looking, looting, moving, speech, using};

pub(super) fn act(scene: Scene<'_>, sentence: &str, now: Timestamp, dice: &Dice) -> Ruling {
    let intent = sentence::read(sentence)?;
    let scene = if is_timed(scene, &intent) { scene.timed(now)? } else { scene };
    match intent {
        Intent::Move(direction) => moving::walk(scene, direction),
        Intent::Look => Ok(looking::around(scene)),
        Intent::LookToward(direction) => looking::toward(scene, direction),
        Intent::LookAt(phrase) => looking::at(scene, &phrase),
        Intent::Inventory => Ok(looking::inventory(scene)),
        Intent::Help => Ok(looking::help(scene)),
        Intent::Equip(phrase) => gear::equip(scene, &phrase),
        Intent::Stash(phrase) => gear::stash(scene, &phrase),
        Intent::Drop(phrase) => gear::drop(scene, &phrase),
        Intent::Attack(phrase) => combat::attack(scene, &phrase, dice),
        Intent::Defend => combat::defend(scene),
        Intent::Use(phrase) => using::apply(scene, &phrase, dice),
        Intent::Open(phrase) => moving::set_door(scene, &phrase, DoorState::Open),
        Intent::Close(phrase) => moving::set_door(scene, &phrase, DoorState::Closed),
        Intent::Loot(phrase) => looting::loot(scene, &phrase),
        Intent::Say(spoken) => speech::say(scene, spoken),
    }
}

fn is_timed(scene: Scene<'_>, intent: &Intent<'_>) -> bool {
    use Intent::*;
    match intent {
        Attack(_) | Defend | Use(_) | Open(_) | Close(_) => true,
        Move(_) | Equip(_) | Stash(_) | Drop(_) | Loot(_) => scene.is_dangerous(),
        Look | LookToward(_) | LookAt(_) | Inventory | Help | Say(_) => false,
    }
}
