//! A small world to furnish for each test.
//!
//! The hall has the cave to its north, the pit to its southwest, and the vault behind a closed door
//! to its east. The attic is above the cave. Damage is fixed wherever a test counts it.

use serde_json::{Value, json};

use super::party::Party;

pub(super) struct Keep(pub Value);

impl Keep {
    pub(super) fn new() -> Self {
        Self(json!({
            "start": "hall",
            "character": {"hp": 100},
            "rooms": [
                room("hall", json!({"north": "cave", "southwest": "pit", "east": "vault"})),
                room("cave", json!({"south": "hall", "up": "attic"})),
                room("pit", json!({"northeast": "hall"})),
                room("vault", json!({"west": "hall"})),
                room("attic", json!({"down": "cave"})),
            ],
            "doors": [{"name": "Oak Door", "brief": "Brief of door.", "between": ["hall", "vault"]}],
            "objects": objects(),
            "monsters": monsters(),
        }))
    }

    /// Sets the field at a JSON pointer, whose parent must exist.
    pub(super) fn set(mut self, pointer: &str, value: Value) -> Self {
        let (parent, field) = pointer.rsplit_once('/').unwrap();
        self.0.pointer_mut(parent).unwrap()[field] = value;
        self
    }

    pub(super) fn floor(self, objects: &[&str]) -> Self {
        self.set("/rooms/0/objects", json!(objects))
    }

    pub(super) fn carrying(self, objects: &[&str]) -> Self {
        self.set("/character/carries", json!(objects))
    }

    pub(super) fn backpack(self, places: u32) -> Self {
        self.set("/backpack", json!(places))
    }

    pub(super) fn hall(self, monsters: &[&str]) -> Self {
        self.set("/rooms/0/monsters", json!(monsters))
    }

    pub(super) fn cave(self, monsters: &[&str]) -> Self {
        self.set("/rooms/1/monsters", json!(monsters))
    }

    pub(super) fn enter(self, names: &[&str]) -> Party {
        Party::enter(self.0, "keep", names)
    }

    pub(super) fn alone(self) -> Party {
        self.enter(&["Ada"])
    }
}

fn room(id: &str, exits: Value) -> Value {
    described(id, &format!("The {id}"), json!({"exits": exits}))
}

fn described(id: &str, name: &str, mut fields: Value) -> Value {
    fields["id"] = json!(id);
    fields["name"] = json!(name);
    fields["brief"] = json!(format!("Brief of {id}."));
    fields["description"] = json!(format!("Detail of {id}."));
    fields
}

fn objects() -> Vec<Value> {
    vec![
        described("sword", "Sword", json!({"kind": "melee", "damage": 5})),
        described("dagger", "Rusted Dagger", json!({"kind": "melee", "damage": "2"})),
        described("hammer", "Gold Hammer", json!({"kind": "melee", "damage": 9, "hands": 2})),
        described("bow", "Short Bow", json!({"kind": "ranged", "damage": 3})),
        described("shield", "Shield", json!({"kind": "shield"})),
        described("targe", "Targe", json!({"kind": "shield"})),
        described("coat", "Coat", json!({"kind": "armor", "armor": 2})),
        described("mail", "Mail", json!({"kind": "armor", "armor": 5})),
        described("potion", "Potion of Healing", json!({"kind": "potion", "heal": 10, "uses": 2})),
        described("wand", "Wand of Sparks", json!({"kind": "wand", "damage": 15, "recharge": 3})),
        described("flare", "Flare", json!({"kind": "wand", "damage": 1, "uses": 1})),
        described("doom", "Doom", json!({"kind": "wand", "damage": 1000})),
        described("tongue", "Dragon Tongue", json!({"kind": "thing"})),
        described("chest", "Chest", json!({"kind": "thing", "fixed": true})),
        described("fish", "Sword Fish", json!({"kind": "thing"})),
        described("stick", "Spark on a Stick", json!({"kind": "wand", "damage": 4})),
        described("club", "Club with Nails", json!({"kind": "melee", "damage": 4})),
        described("thor", "Thor´s Hammer", json!({"kind": "thing"})),
        described("ice", "Ice‑Wand", json!({"kind": "thing"})),
        described("golden", "Golden Hammer", json!({"kind": "thing"})),
        described("key", "Key 2", json!({"kind": "thing"})),
    ]
}

fn monsters() -> Vec<Value> {
    let monster = |id: &str, name: &str, temper: Value| {
        let mut monster = json!({
            "id": id, "name": name, "description": format!("Detail of {id}."),
            "hp": 500, "armor": 10, "attack": 0, "damage": 1, "hostile": false,
        });
        monster.as_object_mut().unwrap().extend(temper.as_object().unwrap().clone());
        monster
    };
    vec![
        monster("dwarf", "Grumpy Dwarf", json!({})),
        monster("king", "Dirty Goblin King", json!({})),
        monster("goblin", "Angry Goblin", json!({})),
        monster("kobold", "Angry Kobold", json!({"carries": ["sword", "tongue", "shield"]})),
        monster("wolf", "Wolf", json!({"hostile": true})),
        monster("hound", "Hound", json!({"hostile": true, "chases": true})),
        monster("crow", "Crow", json!({"loots": true})),
        monster("ghoul", "Ghoul", json!({"hostile": true, "loots": true})),
        monster("porter", "Porter", json!({"says": "Wipe your feet."})),
        monster("rat", "Giant Rat", json!({})),
        monster("medusa", "Medusa", json!({})),
        monster("brute", "Brute", json!({"hostile": true, "attack": 100, "damage": 60})),
        monster("man", "Man with No Name", json!({})),
    ]
}
