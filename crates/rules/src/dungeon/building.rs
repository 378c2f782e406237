//! Makes a world, and the objects and creatures in it, from their plans.

use std::collections::{BTreeMap, BTreeSet};

use skald_core::{FoldError, Id, Name, Timestamp};

use super::creature::{Behavior, Creature};
use super::object::Object;
use super::room::{Door, Exit, Room};
use super::roster::Roster;
use super::setup::{RoomPlan, Setup};
use super::turns::Turns;
use super::world::World;
use crate::roll::Roll;

const BARE_HANDS: Roll = Roll::dice(1, 2);
/// A long id loses its end to its number, so ids that begin with the same so many bytes count as one.
const STEM_BYTES: usize = 48;

impl World {
    /// The world of a setup that has passed its survey.
    pub(super) fn build(setup: Setup, now: Timestamp) -> Result<Self, FoldError> {
        let roster = roster(&setup);
        let mut world = Self {
            turns: Turns::new(now, setup.turn_ms.get()),
            start: setup.start,
            backpack: usize::try_from(setup.backpack.get()).map_err(FoldError::new)?,
            character_plan: setup.character,
            object_plans: setup.objects.into_iter().map(|plan| (plan.id.clone(), plan)).collect(),
            monster_plans: setup.monsters.into_iter().map(|plan| (plan.id.clone(), plan)).collect(),
            rooms: BTreeMap::new(),
            doors: Vec::new(),
            creatures: BTreeMap::new(),
            away: BTreeMap::new(),
            names: BTreeMap::new(),
            roster,
            agenda: BTreeSet::new(),
            numbers: BTreeMap::new(),
            census: Default::default(),
        };
        setup.rooms.into_iter().try_for_each(|room| world.build_room(room))?;
        for plan in setup.doors {
            let door = Some(world.doors.len());
            for (from, to) in plan.between.iter().zip(plan.between.iter().rev()) {
                let exits = world.room_mut(from)?.exits.values_mut();
                exits.filter(|exit| exit.to == *to).for_each(|exit| exit.door = door);
            }
            // Without a hyphen, it is unlike the id of any object, monster or corpse.
            let id = format!("door{}", world.doors.len() + 1).parse().map_err(FoldError::new)?;
            world.doors.push(Door { id, name: plan.name, brief: plan.brief, open: plan.open });
        }
        Ok(world)
    }

    fn build_room(&mut self, plan: RoomPlan) -> Result<(), FoldError> {
        let exits = plan.exits.into_iter().map(|(way, to)| (way, Exit { to, door: None }));
        let room = Room {
            id: plan.id.clone(),
            name: plan.name,
            brief: plan.brief,
            description: plan.description,
            capacity: usize::try_from(plan.capacity.get()).map_err(FoldError::new)?,
            exits: exits.collect(),
            objects: self.make_objects(&plan.objects)?,
            characters: Vec::new(),
            fallen: Vec::new(),
            monsters: Vec::new(),
            corpses: Vec::new(),
            slain: Vec::new(),
        };
        self.rooms.insert(plan.id.clone(), room);
        plan.monsters.iter().try_for_each(|monster| {
            let monster = self.make_monster(monster, &plan.id)?;
            self.admit(monster)
        })
    }

    fn make_objects(&mut self, plans: &[Id]) -> Result<Vec<Object>, FoldError> {
        self.census.objects += plans.len();
        let make = |plan| {
            let id = self.number(plan);
            let plan = self.object_plans.get(plan).ok_or_else(|| unplanned(plan))?;
            Ok(Object::new(id, plan))
        };
        plans.iter().map(make).collect()
    }

    fn make_monster(&mut self, plan: &Id, room: &Id) -> Result<Creature, FoldError> {
        let plan = self.monster_plans.get(plan).ok_or_else(|| unplanned(plan))?.clone();
        Ok(Creature {
            id: self.number(&plan.id),
            mind: Some(Behavior::new(&plan)),
            name: plan.name,
            room: room.clone(),
            hp: plan.hp.get(),
            max_hp: plan.hp.get(),
            armor: plan.armor.get(),
            attack: plan.attack.get(),
            damage: plan.damage,
            equipped: Vec::new(),
            backpack: self.make_objects(&plan.carries)?,
            spent_turn: None,
            guard: None,
            memory: None,
        })
    }

    pub(super) fn make_character(&mut self, id: Id, name: Name) -> Result<Creature, FoldError> {
        let plan = self.character_plan.clone();
        Ok(Creature {
            id,
            mind: None,
            name,
            room: self.start.clone(),
            hp: plan.hp.get(),
            max_hp: plan.hp.get(),
            armor: plan.armor.get(),
            attack: plan.attack.get(),
            damage: BARE_HANDS,
            equipped: Vec::new(),
            backpack: self.make_objects(&plan.carries)?,
            spent_turn: None,
            guard: None,
            memory: None,
        })
    }

    /// `stem` with a number that makes it unlike every id made before.
    pub(super) fn number(&mut self, stem: &Id) -> Id {
        let start = stem.as_str().get(..STEM_BYTES).unwrap_or(stem.as_str());
        let last = self.numbers.entry(start.to_owned()).or_default();
        *last += 1;
        stem.numbered(*last)
    }
}

/// The names of the monsters and objects that the world has any of.
fn roster(setup: &Setup) -> Roster {
    let placed: BTreeSet<_> = setup.rooms.iter().flat_map(|room| &room.monsters).collect();
    let monsters = setup.monsters.iter().filter(|plan| placed.contains(&plan.id));
    let carried = monsters.clone().flat_map(|plan| &plan.carries).chain(&setup.character.carries);
    let made: BTreeSet<_> = setup.rooms.iter().flat_map(|it| &it.objects).chain(carried).collect();
    let objects = setup.objects.iter().filter(|plan| made.contains(&plan.id));
    Roster::new(monsters.map(|plan| &plan.name), objects.map(|plan| &plan.name))
}

fn unplanned(id: &Id) -> FoldError {
    FoldError::new(format!("the world has no plan for {id}"))
}
