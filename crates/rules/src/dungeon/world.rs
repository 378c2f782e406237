//! The state of a dungeon. Everything is found by id, so no action costs more in a larger world.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use skald_core::{FoldError, Id};

use super::creature::Creature;
use super::direction::Direction;
use super::room::{Door, Exit, Room};
use super::roster::Roster;
use super::setup::{CharacterPlan, MonsterPlan, ObjectPlan};
use super::turns::{Turn, Turns};
use super::words::Lexicon;

#[derive(Serialize, Deserialize)]
pub(crate) struct World {
    pub(super) turns: Turns,
    pub(super) start: Id,
    pub(super) backpack: usize,
    pub(super) character_plan: CharacterPlan,
    pub(super) object_plans: BTreeMap<Id, ObjectPlan>,
    pub(super) monster_plans: BTreeMap<Id, MonsterPlan>,
    pub(super) rooms: BTreeMap<Id, Room>,
    pub(super) doors: Vec<Door>,
    /// The characters and monsters in the world, living or dead.
    pub(super) creatures: BTreeMap<Id, Creature>,
    /// The characters who have left.
    pub(super) away: BTreeMap<Id, Creature>,
    /// How many living creatures in the world have each name, by its unfolded key.
    pub(super) names: BTreeMap<String, usize>,
    pub(super) roster: Roster,
    /// Exactly the monsters that have something to do, by the turn in which they will do it.
    pub(super) agenda: BTreeSet<(Turn, Id)>,
    /// The last number given to each stem of an id.
    pub(super) numbers: BTreeMap<String, u64>,
    pub(super) census: Census,
}

/// Counts of what the limits bound.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Census {
    pub(super) characters: usize,
    pub(super) objects: usize,
    /// Characters' corpses.
    pub(super) remains: usize,
}

impl World {
    pub(super) fn door(&self, exit: &Exit) -> Option<&Door> {
        self.doors.get(exit.door?)
    }

    /// The room behind `exit`, unless a door is closed.
    pub(super) fn through(&self, exit: &Exit) -> Option<&Room> {
        self.rooms.get(&exit.to).filter(|_| self.door(exit).is_none_or(|door| door.open))
    }

    /// An open exit of `from` that leads to the room called `to`.
    pub(super) fn way(&self, from: &Room, to: &Id) -> Option<Direction> {
        let leads = |exit: &Exit| exit.to == *to && self.through(exit).is_some();
        from.exits.iter().find(|(_, exit)| leads(exit)).map(|(direction, _)| *direction)
    }

    pub(super) fn each<'w>(&'w self, ids: &'w [Id]) -> impl Iterator<Item = &'w Creature> {
        ids.iter().filter_map(|id| self.creatures.get(id))
    }

    /// The living in `room`, monsters first.
    pub(super) fn living<'w>(&'w self, room: &'w Room) -> impl Iterator<Item = &'w Creature> {
        self.each(&room.monsters).chain(self.each(&room.characters))
    }

    /// Whether `id` is a creature's, living, dead or away.
    pub(super) fn has_creature(&self, id: &str) -> bool {
        self.creatures.contains_key(id) || self.away.contains_key(id)
    }

    pub(super) fn plan_of(&self, monster: &Creature) -> Option<&MonsterPlan> {
        self.monster_plans.get(&monster.mind.as_ref()?.plan)
    }

    pub(super) fn room_mut(&mut self, id: &Id) -> Result<&mut Room, FoldError> {
        self.rooms.get_mut(id).ok_or_else(|| missing("room", id))
    }

    /// A creature and the room that it is in.
    pub(super) fn locate(&mut self, id: &Id) -> Result<(&mut Creature, &mut Room), FoldError> {
        let creature = self.creatures.get_mut(id).ok_or_else(|| missing("creature", id))?;
        let room = self.rooms.get_mut(&creature.room).ok_or_else(|| missing("room for", id))?;
        Ok((creature, room))
    }

    /// Puts `creature` into the world, in its room.
    pub(super) fn admit(&mut self, creature: Creature) -> Result<(), FoldError> {
        let room = self.room_mut(&creature.room)?;
        match (creature.is_character(), creature.is_alive()) {
            (true, true) => room.characters.push(creature.id.clone()),
            (true, false) => room.fallen.push(creature.id.clone()),
            (false, true) => room.monsters.push(creature.id.clone()),
            (false, false) => {}
        }
        if creature.is_alive() {
            *self.names.entry(Lexicon::UNFOLDED.key(&creature.name)).or_default() += 1;
        }
        self.creatures.insert(creature.id.clone(), creature);
        Ok(())
    }

    /// Takes a creature out of the world. The inverse of [`Self::admit`].
    pub(super) fn withdraw(&mut self, id: &Id) -> Result<Creature, FoldError> {
        let creature = self.creatures.remove(id).ok_or_else(|| missing("creature", id))?;
        let room = self.room_mut(&creature.room)?;
        let was_living = room.characters.contains(id) || room.monsters.contains(id);
        for list in [&mut room.characters, &mut room.fallen, &mut room.monsters] {
            list.retain(|other| other != id);
        }
        let key = Lexicon::UNFOLDED.key(&creature.name);
        if was_living && let Some(bearers @ 2..) = self.names.remove(&key) {
            self.names.insert(key, bearers - 1);
        }
        Ok(creature)
    }
}

pub(super) fn missing(what: &str, id: &Id) -> FoldError {
    FoldError::new(format!("there is no {what} {id}"))
}
