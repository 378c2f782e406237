//! Games in a known state, and commands whose outcome is certain.

use serde_json::{Value, json};
use skald_testkit::{Seat, Server};

pub(crate) const MINUTE_MS: i64 = 60_000;

/// A UUID that no game has.
pub(crate) const NO_GAME: &str = "00000000-0000-7000-8000-000000000000";

/// The admin's seat at a household on a manual clock, at version 2: it has the hero `mira`.
pub(crate) fn household(server: &Server) -> Seat {
    let admin = server.admin().create(json!({"kind": "chores", "clock": "manual"}));
    admin.ok(add_hero("mira"));
    admin
}

/// A hero with 40 of 100 HP, full MP, no AP and two Health Potions.
pub(crate) fn add_hero(id: &str) -> Value {
    let pack = json!([{"name": "Health Potion", "qty": 2}]);
    json!({"type": "add_hero", "id": id, "name": id.to_uppercase(), "hp": 40, "pack": pack})
}

/// Mira's fight, with two chores, against a beast that strikes for 10 after ten minutes.
pub(crate) fn start_fight() -> Value {
    let chores = json!([{"id": "sink", "name": "Scrub the sink"}, {"id": "mop", "name": "Mop"}]);
    json!({"type": "start_fight", "actor": "mira", "beast": {"name": "Grime"}, "chores": chores})
}

/// A GM's command that always gives one event, and Mira one more AP: her AP counts the times.
pub(crate) fn grant() -> Value {
    json!({"type": "grant", "actor": "mira", "ap": 1})
}

/// A command of Mira's that is refused with `no_fight` until she has one.
pub(crate) fn defend() -> Value {
    json!({"type": "defend", "actor": "mira"})
}

pub(crate) fn advance(ms: i64) -> Value {
    json!({"type": "advance_clock", "ms": ms})
}

/// Mira, as `seat` is shown her now.
pub(crate) fn mira(seat: &Seat) -> Value {
    seat.state()["heroes"][0].take()
}

/// The admin's seat at an encounter at version 5: the level 3 PCs `kit` and `lu` face a CR 2 `ogre`
/// and a CR 1/2 `scout`, who counts as an enemy until toggled.
pub(crate) fn encounter(server: &Server) -> Seat {
    let admin = server.admin().create(json!({"kind": "encounter", "clock": "manual"}));
    for id in ["kit", "lu"] {
        admin.ok(json!({"type": "add_combatant", "id": id, "name": id, "pc": true, "level": 3}));
    }
    for (id, cr) in [("ogre", "2"), ("scout", "1/2")] {
        admin.ok(json!({"type": "add_combatant", "id": id, "name": id, "cr": cr}));
    }
    admin
}

pub(crate) fn toggle_scout() -> Value {
    json!({"type": "toggle_side", "combatant": "scout"})
}

/// A combatant whose events only a GM gets.
pub(crate) fn add_lurker() -> Value {
    json!({"type": "add_combatant", "name": "Lurker", "hidden": true})
}

/// One field of every row of a JSON array.
pub(crate) fn column(rows: &Value, field: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

pub(crate) fn versions(events: impl IntoIterator<Item = Value>) -> Vec<u64> {
    events.into_iter().map(|event| event["version"].as_u64().unwrap()).collect()
}
