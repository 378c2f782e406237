//! What monsters do by themselves, and when.
//!
//! A monster is on the world's agenda exactly while it has an [`MonsterMove`]. An urge depends only on the
//! monster, its room and that room's doors, so an event need only stir the rooms that it changes.

use skald_core::{Decision, Dice, Id};

use super::creature::{Creature, Pursuit};
use super::direction::Direction;
use super::event::Event;
use super::limits::CROWD;
use super::room::{Corpse, Room};
use super::scene::Scene;
use super::turns::Turn;
use super::world::World;
use super::{Dungeon, aftermath, combat, looting, moving};

enum MonsterMove<'w> {
    Attack(&'w Creature),
    Follow(Direction, &'w Room),
    Loot(&'w Corpse),
}

fn next_move(scene: Scene<'_>) -> Option<MonsterMove<'_>> {
    let Scene { world, me, room, .. } = scene;
    let mind = me.mind.as_ref().filter(|_| me.is_alive())?;
    let attack = || {
        let mut victims =
            world.each(mind.last_attacker.as_slice()).chain(world.each(&room.characters));
        victims
            .find(|it| it.is_character() && it.is_alive() && it.room == room.id)
            .map(MonsterMove::Attack)
    };
    let follow = || {
        let next = world.rooms.get(&mind.pursuit.as_ref()?.room)?;
        Some(MonsterMove::Follow(world.way(room, &next.id)?, next))
    };
    let loot = || room.corpses.first().filter(|_| mind.loots && scene.backpack_space() > 0);
    mind.hostile.then(attack).flatten().or_else(follow).or_else(|| loot().map(MonsterMove::Loot))
}

/// Every monster whose turn has come acts once, however late that is.
pub(super) fn tick(decision: &mut Decision<'_, Dungeon>) {
    let turn = decision.state().turns.at(decision.now());
    let agenda = decision.state().agenda.iter();
    let due: Vec<_> = agenda.take_while(|(due, _)| *due <= turn).cloned().collect();
    for entry in due {
        // An earlier monster may have left this one nothing to do.
        let world = decision.state();
        let scene = Scene::of(world, &entry.1, turn).filter(|_| world.agenda.contains(&entry));
        if let Some(event) = scene.and_then(|it| act(Scene { timed: true, ..it }, decision.dice()))
        {
            aftermath::unfold(decision, event);
        }
    }
}

fn act(scene: Scene<'_>, dice: &Dice) -> Option<Event> {
    Some(match next_move(scene)? {
        MonsterMove::Attack(it) => {
            combat::strike(scene, it, combat::strongest_weapon(scene.me), dice)
        }
        MonsterMove::Follow(direction, next) => Event::Moved(moving::step(scene, direction, next)),
        MonsterMove::Loot(corpse) => looting::rob(scene, corpse),
    })
}

impl World {
    /// Brings one creature's place on the agenda up to date, after an event in `turn`.
    pub(super) fn stir(&mut self, id: &Id, turn: Turn) {
        let is_roused = Scene::of(self, id, turn).and_then(next_move).is_some();
        let Some(Creature { mind: Some(mind), spent_turn, .. }) = self.creatures.get_mut(id) else {
            return;
        };
        let waiting = mind.due_turn.filter(|due| Some(*due) > *spent_turn);
        let due = is_roused.then(|| waiting.unwrap_or(turn + 1));
        if let Some(before) = std::mem::replace(&mut mind.due_turn, due) {
            self.agenda.remove(&(before, id.clone()));
        }
        self.agenda.extend(due.map(|due| (due, id.clone())));
    }

    pub(super) fn stir_room(&mut self, room: &Id, turn: Turn) {
        self.monsters_in(room).iter().for_each(|monster| self.stir(monster, turn));
    }

    pub(super) fn monsters_in(&self, room: &Id) -> Vec<Id> {
        self.rooms.get(room).map(|room| room.monsters.clone()).unwrap_or_default()
    }

    /// Sets `monster` after `quarry` if that is one open exit away, and ends any other pursuit.
    pub(super) fn pursue(&mut self, monster: &Id, quarry: Option<&Id>) {
        let pursuit = quarry.and_then(|quarry| {
            let from = self.rooms.get(&self.creatures.get(monster)?.room)?;
            let to =
                self.rooms.get(&self.creatures.get(quarry).filter(|it| it.is_alive())?.room)?;
            let has_space = to.monsters.len() + to.corpses.len() < CROWD;
            self.way(from, &to.id).filter(|_| from.id != to.id && has_space)?;
            Some(Pursuit { quarry: quarry.clone(), room: to.id.clone() })
        });
        if let Some(mind) = self.creatures.get_mut(monster).and_then(|it| it.mind.as_mut()) {
            mind.pursuit = pursuit;
        }
    }
}
