//! Finds what is broken in a setup, and names the place.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use skald_core::{Amount, Id, Problem};

use super::limits::{LIST, MONSTERS, OBJECTS};
use super::setup::{ObjectKind, ObjectPlan, RoomPlan, Setup};

type Validation = Result<(), Problem>;

/// One of a setup's lists, by id.
struct Index<'s, T> {
    list: &'static str,
    plans: BTreeMap<&'s Id, (usize, &'s T)>,
}

impl<'s, T> Index<'s, T> {
    fn new(list: &'static str, given: &'s [T], id: fn(&T) -> &Id) -> Result<Self, Problem> {
        let mut plans = BTreeMap::new();
        for (n, plan) in given.iter().enumerate() {
            if let Some((first, _)) = plans.insert(id(plan), (n, plan)) {
                let cause = format!("is \"{}\", which `setup.{list}[{first}]` has too", id(plan));
                return Err(broken(format_args!("{list}[{n}].id"), cause));
            }
        }
        Ok(Self { list, plans })
    }

    fn find(&self, place: impl Display, id: &Id) -> Result<&'s T, Problem> {
        let cause = || format!("is \"{id}\", which is not an id in `setup.{}`", self.list);
        self.plans.get(id).map(|(_, plan)| *plan).ok_or_else(|| broken(place, cause()))
    }

    fn find_all(&self, place: impl Display, ids: &[Id]) -> Result<Vec<&'s T>, Problem> {
        if ids.len() > LIST {
            return Err(broken(place, format!("may hold at most {LIST} ids, not {}", ids.len())));
        }
        ids.iter().enumerate().map(|(n, id)| self.find(format_args!("{place}[{n}]"), id)).collect()
    }
}

fn broken(place: impl Display, cause: impl Display) -> Problem {
    Problem::invalid(format!("`setup.{place}` {cause}."))
}

pub(super) fn validate(setup: &Setup) -> Validation {
    let rooms = Index::new("rooms", &setup.rooms, |room| &room.id)?;
    let objects = Index::new("objects", &setup.objects, |object| &object.id)?;
    let monsters = Index::new("monsters", &setup.monsters, |monster| &monster.id)?;
    rooms.find("start", &setup.start)?;
    setup.objects.iter().enumerate().try_for_each(|(n, object)| fields(n, object))?;
    let carries = &setup.character.carries;
    objects.find_all("character.carries", carries)?;
    fits("character.carries", carries, "`setup.backpack`", setup.backpack)?;
    for (n, monster) in setup.monsters.iter().enumerate() {
        objects.find_all(format_args!("monsters[{n}].carries"), &monster.carries)?;
    }
    let (mut objects_made, mut monsters_made) = (0, 0);
    for (n, room) in setup.rooms.iter().enumerate() {
        for (direction, to) in &room.exits {
            rooms.find(format_args!("rooms[{n}].exits.{direction}"), to)?;
        }
        objects.find_all(format_args!("rooms[{n}].objects"), &room.objects)?;
        let capacity = format_args!("the `capacity` of \"{}\"", room.id);
        fits(format_args!("rooms[{n}].objects"), &room.objects, capacity, room.capacity)?;
        let here = monsters.find_all(format_args!("rooms[{n}].monsters"), &room.monsters)?;
        monsters_made += here.len();
        objects_made += room.objects.len() + here.iter().map(|m| m.carries.len()).sum::<usize>();
        if monsters_made > MONSTERS || objects_made > OBJECTS {
            let cause = format!("takes the world past {MONSTERS} monsters or {OBJECTS} objects");
            return Err(broken(format_args!("rooms[{n}]"), cause));
        }
    }
    doors(setup, &rooms)
}

fn fits(place: impl Display, objects: &[Id], limit: impl Display, most: Amount) -> Validation {
    match i64::try_from(objects.len()).is_ok_and(|count| count <= most.get()) {
        true => Ok(()),
        false => Err(broken(place, format!("has {}, but {limit} is {most}", objects.len()))),
    }
}

fn fields(n: usize, plan: &ObjectPlan) -> Validation {
    let (required, optional): (&str, &[&str]) = match plan.kind {
        ObjectKind::Melee => ("damage", &["hands"]),
        ObjectKind::Ranged => ("damage", &[]),
        ObjectKind::Shield => ("", &[]),
        ObjectKind::Armor => ("armor", &[]),
        ObjectKind::Potion => ("heal", &["uses"]),
        ObjectKind::Wand => ("damage", &["recharge", "uses"]),
        ObjectKind::Thing => ("", &["fixed"]),
    };
    for (field, given) in [
        ("damage", plan.damage.is_some()),
        ("hands", plan.hands.is_some()),
        ("armor", plan.armor.is_some()),
        ("heal", plan.heal.is_some()),
        ("uses", plan.uses.is_some()),
        ("recharge", plan.recharge.is_some()),
        ("fixed", plan.fixed.is_some()),
    ] {
        let cause = match (given, field == required) {
            (false, true) => "is missing, and is required by",
            (true, false) if !optional.contains(&field) => "does not go with",
            _ => continue,
        };
        let cause = format!("{cause} the `kind` of \"{}\"", plan.id);
        return Err(broken(format_args!("objects[{n}].{field}"), cause));
    }
    Ok(())
}

fn doors(setup: &Setup, rooms: &Index<'_, RoomPlan>) -> Validation {
    let mut hung = BTreeSet::new();
    let leads = |from: &RoomPlan, to: &RoomPlan| from.exits.values().any(|id| *id == to.id);
    for (n, door) in setup.doors.iter().enumerate() {
        let place = format!("doors[{n}].between");
        let [one, other] = rooms.find_all(&place, &door.between)?[..] else {
            return Err(broken(place, format!("must name 2 rooms, not {}", door.between.len())));
        };
        let cause = if one.id == other.id {
            "are the same room"
        } else if !leads(one, other) && !leads(other, one) {
            "have no exit between them"
        } else if !hung.insert(BTreeSet::from([&one.id, &other.id])) {
            "already have a door"
        } else {
            continue;
        };
        return Err(broken(
            place,
            format!("is \"{}\" and \"{}\", which {cause}", one.id, other.id),
        ));
    }
    Ok(())
}
