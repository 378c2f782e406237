//! A dungeon as one viewer may know it.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;
use skald_core::{Description, Id, Millis, Name, Viewer};

use super::creature::Creature;
use super::direction::Direction;
use super::object::Object;
use super::room::{Corpse, Exit, Room};
use super::scene::Scene;
use super::setup::ObjectKind;
use super::turns::Turn;
use super::vocabulary::say_button;
use super::world::World;

/// A dungeon. A player has one room of it; a GM and a spectator have them all.
#[derive(Serialize, JsonSchema)]
pub(crate) struct DungeonView {
    /// The number of this turn. The first is 1.
    turn: i64,
    /// How long a turn lasts.
    turn_ms: Millis,
    /// How many objects a backpack holds.
    backpack_size: usize,
    /// A player's character; null before joining and after leaving.
    you: Option<CreatureView>,
    /// Where that character is, or where it died.
    room: Option<RoomView>,
    /// The vocabulary for the Say button: small talk, verbs, directions and the names in sight.
    words: Vec<String>,
    /// Every room, in order of id. For a GM and a spectator.
    #[serde(skip_serializing_if = "Option::is_none")]
    rooms: Option<Vec<RoomView>>,
    /// The characters who have left, with what they carry. For a GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    away: Option<Vec<CreatureView>>,
}

/// A room and what is in it, in order of arrival.
#[derive(Serialize, JsonSchema)]
struct RoomView {
    /// Its id.
    id: Id,
    /// Its name.
    name: Name,
    /// How it looks from within.
    description: Description,
    /// How many objects the floor holds.
    capacity: usize,
    /// The ways out.
    exits: BTreeMap<Direction, ExitView>,
    /// What is on the floor.
    objects: Vec<ObjectView>,
    /// The living characters, the viewer's own among them.
    characters: Vec<CreatureView>,
    /// The living monsters.
    monsters: Vec<CreatureView>,
    /// The dead who still have something on them.
    corpses: Vec<CorpseView>,
}

/// A way out of a room.
#[derive(Serialize, JsonSchema)]
struct ExitView {
    /// The id of the next room. For a GM and a spectator.
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Id>,
    /// The name of the next room; null to a player while a door is closed.
    name: Option<Name>,
    /// The door across it, if any.
    door: Option<DoorView>,
}

/// A door.
#[derive(Serialize, JsonSchema)]
struct DoorView {
    /// Its id.
    id: Id,
    /// Its name.
    name: Name,
    /// Whether it is open.
    open: bool,
}

/// A character or a monster.
#[derive(Serialize, JsonSchema)]
struct CreatureView {
    /// Its id. A character's is its actor's.
    id: Id,
    /// Its name.
    name: Name,
    /// Its health.
    hp: i64,
    /// Its full health.
    max_hp: i64,
    /// What an attack must reach now, with its gear and its guard.
    armor: i64,
    /// Whether it has any health.
    alive: bool,
    /// Whether a monster attacks characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    hostile: Option<bool>,
    /// What is in its hands and on its body, the longest held first.
    equipped: Vec<ObjectView>,
    /// What it has stashed. Under `you`, and for a GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    backpack: Option<Vec<ObjectView>>,
}

/// An object.
#[derive(Serialize, JsonSchema)]
struct ObjectView {
    /// Its id.
    id: Id,
    /// Its name.
    name: Name,
    /// What it does.
    kind: ObjectKind,
    /// How many hands it takes; 0 for armor.
    hands: i64,
    /// Whether it cannot be taken.
    fixed: bool,
    /// The uses left, unless it works for ever. For its bearer and a GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    uses: Option<i64>,
    /// In how many turns a wand is ready, while it recharges. For its bearer and a GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    ready_in: Option<i64>,
}

/// What is left of a character or a monster.
#[derive(Serialize, JsonSchema)]
struct CorpseView {
    /// Its id.
    id: Id,
    /// The name that it had in life.
    name: Name,
    /// What there is to loot.
    objects: Vec<ObjectView>,
}

pub(super) fn dungeon(world: &World, viewer: &Viewer, turn: Turn) -> DungeonView {
    let (scene, has_map) = match viewer {
        Viewer::Player(actor) => {
            (Scene::of(world, actor, turn).filter(|scene| scene.me.is_character()), false)
        }
        Viewer::Gm | Viewer::Spectator => (None, true),
    };
    let perspective = Perspective { world, turn, has_map, sees_inside: *viewer == Viewer::Gm };
    DungeonView {
        turn,
        turn_ms: world.turns.length(),
        backpack_size: world.backpack,
        you: scene.map(|scene| Perspective { sees_inside: true, ..perspective }.creature(scene.me)),
        room: scene.map(|scene| perspective.room(scene.room)),
        words: words(scene),
        rooms: has_map.then(|| world.rooms.values().map(|room| perspective.room(room)).collect()),
        away: perspective
            .sees_inside
            .then(|| world.away.values().map(|it| perspective.creature(it)).collect()),
    }
}

fn words(scene: Option<Scene<'_>>) -> Vec<String> {
    let names = scene.into_iter().flat_map(|Scene { world, me, room, .. }| {
        let objects = room.objects.iter().chain(me.carried()).map(|object| object.name.as_str());
        world.living(room).map(|creature| creature.name.as_str()).chain(objects)
    });
    let mut offered = BTreeSet::new();
    say_button().chain(names).filter(|word| offered.insert(*word)).map(str::to_owned).collect()
}

#[derive(Clone, Copy)]
struct Perspective<'w> {
    world: &'w World,
    turn: Turn,
    has_map: bool,
    /// Into backpacks and bottles.
    sees_inside: bool,
}

impl Perspective<'_> {
    fn room(self, room: &Room) -> RoomView {
        let creatures = |ids| self.world.each(ids).map(|it| self.creature(it)).collect();
        RoomView {
            id: room.id.clone(),
            name: room.name.clone(),
            description: room.description.clone(),
            capacity: room.capacity,
            exits: room.exits.iter().map(|(way, exit)| (*way, self.exit(exit))).collect(),
            objects: self.objects(&room.objects),
            characters: creatures(&room.characters),
            monsters: creatures(&room.monsters),
            corpses: room.corpses.iter().map(|corpse| self.corpse(corpse)).collect(),
        }
    }

    fn exit(self, exit: &Exit) -> ExitView {
        let world = self.world;
        let next = if self.has_map { world.rooms.get(&exit.to) } else { world.through(exit) };
        ExitView {
            to: self.has_map.then(|| exit.to.clone()),
            name: next.map(|next| next.name.clone()),
            door: world.door(exit).map(|door| DoorView {
                id: door.id.clone(),
                name: door.name.clone(),
                open: door.open,
            }),
        }
    }

    fn creature(self, it: &Creature) -> CreatureView {
        CreatureView {
            id: it.id.clone(),
            name: it.name.clone(),
            hp: it.hp,
            max_hp: it.max_hp,
            armor: it.armor_in(self.turn),
            alive: it.is_alive(),
            hostile: it.mind.as_ref().map(|mind| mind.hostile),
            equipped: self.objects(&it.equipped),
            backpack: self.sees_inside.then(|| self.objects(&it.backpack)),
        }
    }

    fn corpse(self, it: &Corpse) -> CorpseView {
        CorpseView { id: it.id.clone(), name: it.name.clone(), objects: self.objects(&it.objects) }
    }

    fn objects(self, objects: &[Object]) -> Vec<ObjectView> {
        let view = |it: &Object| ObjectView {
            id: it.id.clone(),
            name: it.name.clone(),
            kind: it.kind,
            hands: it.hands,
            fixed: it.fixed,
            uses: it.uses.filter(|_| self.sees_inside),
            ready_in: it.recharging(self.turn).filter(|_| self.sees_inside),
        };
        objects.iter().map(view).collect()
    }
}
