//! Dungeon worlds of any size.

use serde_json::{Value, json};

/// About as many rooms of a [`corridor`] as a request of 4 MiB holds.
pub const LARGEST_CORRIDOR: usize = 25_000;

/// A corridor with a stick and a rat in each room.
pub fn corridor(rooms: usize) -> Value {
    let room = |n: usize| {
        let exits = json!({"north": format!("r{}", (n + 1) % rooms), "south": format!("r{}", (n + rooms - 1) % rooms)});
        json!({
            "id": format!("r{n}"), "name": format!("Room {n}"), "brief": "A room.", "description": "A bare room.",
            "exits": exits, "objects": ["stick"], "monsters": ["rat"],
        })
    };
    json!({
        "start": "r0",
        "rooms": Vec::from_iter((0..rooms).map(room)),
        "character": {"hp": 1_000_000},
        "objects": [{"id": "stick", "name": "Stick", "brief": "A stick.", "description": "A stick.", "kind": "thing"}],
        "monsters": [{"id": "rat", "name": "Rat", "description": "A rat.", "hp": 1_000_000, "armor": 10, "attack": 0, "damage": 1}],
    })
}
