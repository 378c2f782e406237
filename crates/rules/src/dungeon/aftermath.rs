//! What follows an action at once: a death, a corpse that vanishes, a greeting.

use skald_core::{Decision, Id};

use super::event::{Attacked, Event, ItemUsed, Moved};
use super::scene::Scene;
use super::{Dungeon, speech};

/// Emits `event` and all that it brings about.
pub(super) fn unfold(decision: &mut Decision<'_, Dungeon>, event: Event) {
    decision.emit(event.clone());
    let world = decision.state();
    let scene = |id| Scene::of(world, id, world.turns.at(decision.now()));
    let next = match &event {
        Event::CharacterJoined { action, .. } | Event::Moved(Moved { action, .. }) => {
            scene(&action.actor).map(speech::greetings).unwrap_or_default()
        }
        Event::Attacked(Attacked { attacker, target, .. }) => {
            let killer = scene(attacker).filter(|killer| killer.me.is_character());
            Vec::from_iter(scene(target).and_then(|it| death(it, killer.map(|_| attacker))))
        }
        Event::ItemUsed(ItemUsed { target, .. }) => {
            Vec::from_iter(scene(target).and_then(|it| death(it, None)))
        }
        Event::Died { target, .. } => Vec::from_iter(scene(target).and_then(vanishing)),
        Event::Looted { action, .. } => Vec::from_iter(scene(&action.actor).and_then(vanishing)),
        _ => Vec::new(),
    };
    next.into_iter().for_each(|event| unfold(decision, event));
}

/// A `killer` learns of the death even from next door.
fn death(Scene { me, room, .. }: Scene<'_>, killer: Option<&Id>) -> Option<Event> {
    (!me.is_alive()).then(|| {
        let mut witnesses = room.witnesses();
        witnesses.extend(killer.filter(|killer| !witnesses.contains(killer)).cloned());
        Event::Died { target: me.id.clone(), name: me.name.clone(), witnesses }
    })
}

fn vanishing(Scene { room, .. }: Scene<'_>) -> Option<Event> {
    let corpse = room.corpses.iter().find(|corpse| corpse.objects.is_empty())?.label();
    Some(Event::CorpseVanished { corpse, room: room.id.clone(), witnesses: room.witnesses() })
}
