//! Robbing the dead.

use skald_core::Refusal;

use super::event::Event;
use super::naming::Phrase;
use super::object::Object;
use super::room::Corpse;
use super::scene::Scene;
use super::sight::{Sight, Sighted, last_resort};
use super::{Ruling, gear};

pub(super) fn loot(sight: &mut Sight<'_>, phrase: &Phrase) -> Ruling {
    let scene = sight.scene;
    let rank = |seen: Sighted<'_>| match seen {
        Sighted::Corpse(_) => Some(0),
        _ => last_resort(seen),
    };
    match sight.pick(phrase, rank)? {
        Sighted::Corpse(corpse) if scene.backpack_space() > 0 => Ok(rob(scene, corpse)),
        Sighted::Corpse(corpse) => Err(gear::backpack_full(corpse.objects.first())),
        other => Err(Refusal::new("not_dead", format!("{} is not a corpse.", other.name()))),
    }
}

pub(super) fn rob(scene: Scene<'_>, corpse: &Corpse) -> Event {
    let objects = corpse.objects.iter().take(scene.backpack_space()).map(Object::label).collect();
    Event::Looted { action: scene.action(), corpse: corpse.label(), objects }
}
