//! A character steps out of the world, past whatever would have struck it.

use skald_core::{Decision, Id, Refusal};

use super::event::Event;
use super::gates::Gates;
use super::joining::{self, Playable};
use super::scene::Scene;
use super::{Dungeon, aftermath, combat};

/// One who is slain on the way out stays, as a corpse.
pub(super) fn leave(decision: &mut Decision<'_, Dungeon>, actor: &Id) -> Result<(), Refusal> {
    let (world, now) = (decision.state(), decision.now());
    let mut scene = joining::enter(world, actor, Playable::Characters, world.turns.at(now))?;
    let mut attackers = Vec::new();
    if decision.revision().leaving_provokes() && scene.is_dangerous() {
        scene = scene.timed(now)?;
        let hostile = world.each(&scene.room.monsters).filter(|it| it.is_hostile());
        attackers.extend(hostile.map(|it| it.id.clone()));
    }
    let (action, turn) = (scene.action(), scene.turn);
    for attacker in attackers {
        let world = decision.state();
        let leaver = world.creatures.get(actor).filter(|it| it.is_alive());
        let Some((monster, leaver)) = Scene::of(world, &attacker, turn).zip(leaver) else { break };
        let weapon = combat::strongest_weapon(monster.me);
        let blow = combat::strike(monster, leaver, weapon, decision.dice());
        aftermath::unfold(decision, blow);
    }
    if decision.state().creatures.get(actor).is_some_and(|it| it.is_alive()) {
        aftermath::unfold(decision, Event::CharacterLeft { action });
    }
    Ok(())
}
