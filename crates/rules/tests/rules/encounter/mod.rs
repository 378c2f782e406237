//! The `encounter` rules, one file a mechanic, and the words that their tests share.

mod adding;
mod attacks;
mod bestiary;
mod challenge_rating;
mod concentration;
mod conditions;
mod crowd;
mod damage;
mod death_saves;
mod difficulty;
mod edited_initiative;
mod editing;
mod ending;
mod evening;
mod exhaustion;
mod first_revision;
mod folding;
mod healing;
mod hiding;
mod hit_points;
mod initiative;
mod manual;
mod numbering;
mod order;
mod players;
mod random_play;
mod rights;
mod route;
mod secrecy;
mod sides;
mod skipped_turns;
mod turns;
mod typed_input;
mod undo;
mod unseen;

use serde_json::{Value, json};
use skald_core::{Problem, Sender};
use skald_testkit::{SeenEvents, Table, gm, player};

/// An encounter to which each of `combatants` was added.
fn encounter(combatants: Value) -> Table {
    let mut table = Table::new("encounter", Value::Null);
    for combatant in combatants.as_array().unwrap() {
        add(&mut table, combatant.clone());
    }
    table
}

/// The PCs `ada` and `bo`, of 20 HP, and an `ogre` of 100, in the order Ada, ogre, Bo.
fn skirmish() -> Table {
    encounter(json!([
        {"id": "ada", "name": "Ada", "pc": true, "level": 3, "max_hp": 20, "initiative": 20},
        {"id": "ogre", "name": "Ogre", "cr": 2, "max_hp": 100, "initiative": 10},
        {"id": "bo", "name": "Bo", "pc": true, "level": 3, "max_hp": 20, "initiative": 5},
    ]))
}

fn bare(name: &str) -> Value {
    command(name, json!({}))
}

fn command(name: &str, mut fields: Value) -> Value {
    fields["type"] = name.into();
    fields
}

/// A command of this type for one combatant.
fn on(id: &str, name: &str, mut fields: Value) -> Value {
    fields["combatant"] = id.into();
    command(name, fields)
}

#[track_caller]
fn add(table: &mut Table, fields: Value) -> SeenEvents {
    table.ok(&gm(), command("add_combatant", fields))
}

#[track_caller]
fn update(table: &mut Table, id: &str, fields: Value) -> SeenEvents {
    table.ok(&gm(), on(id, "update_combatant", fields))
}

#[track_caller]
fn remove(table: &mut Table, id: &str) -> SeenEvents {
    table.ok(&gm(), on(id, "remove_combatant", json!({})))
}

#[track_caller]
fn toggle(table: &mut Table, id: &str) -> SeenEvents {
    table.ok(&gm(), on(id, "toggle_side", json!({})))
}

/// Sends a command that has no fields.
#[track_caller]
fn run(table: &mut Table, name: &str) -> SeenEvents {
    table.ok(&gm(), bare(name))
}

/// Starts `count` turns, one after another.
#[track_caller]
fn pass(table: &mut Table, count: usize) {
    for _ in 0..count {
        run(table, "next_turn");
    }
}

/// A `damage` or a `heal` for one combatant.
fn dose(name: &str, id: &str, amount: impl Into<Value>) -> Value {
    command(name, json!({"combatants": [id], "amount": amount.into()}))
}

#[track_caller]
fn hurt(table: &mut Table, id: &str, amount: i64) -> SeenEvents {
    table.ok(&gm(), dose("damage", id, amount))
}

#[track_caller]
fn heal(table: &mut Table, id: &str, amount: i64) -> SeenEvents {
    table.ok(&gm(), dose("heal", id, amount))
}

#[track_caller]
fn shield(table: &mut Table, id: &str, amount: i64) -> SeenEvents {
    table.ok(&gm(), on(id, "grant_temp_hp", json!({"amount": amount})))
}

#[track_caller]
fn afflict(table: &mut Table, id: &str, condition: &str, mut fields: Value) -> SeenEvents {
    fields["condition"] = condition.into();
    table.ok(&gm(), on(id, "add_condition", fields))
}

/// The fields of a condition that ends at this edge of the next turn of `id`.
fn until(edge: &str, id: &str) -> Value {
    json!({"until": {"turn_of": id, "edge": edge}})
}

/// The names of the conditions that `id` is under.
fn conditions(table: &Table, id: &str) -> Vec<Value> {
    let row = row(table, &gm(), id);
    row["conditions"].as_array().unwrap().iter().map(|held| held["name"].clone()).collect()
}

/// The round and whoever is up, as `by` sees them: `1 ada`.
fn marker(table: &Table, by: &Sender) -> String {
    let view = table.view(by);
    format!("{} {}", view["round"], view["active"].as_str().unwrap_or("nobody"))
}

/// The markers of the next `count` turns.
fn turns(table: &mut Table, count: usize) -> Vec<String> {
    let next = |_| {
        pass(table, 1);
        marker(table, &gm())
    };
    (0..count).map(next).collect()
}

/// Passes turns until Ada's one condition ends, and gives the turn that then is under way.
fn ends_by(table: &mut Table) -> String {
    (0..20).find(|_| run(table, "next_turn").types().contains(&"ConditionEnded")).unwrap();
    assert!(conditions(table, "ada").is_empty());
    marker(table, &gm())
}

/// All that Ada's player has been shown and told.
fn known(table: &Table) -> String {
    let heard = table.history(&player("ada")).0;
    let events: Vec<_> = heard.iter().map(|event| json!([event.data, event.line])).collect();
    json!([table.view(&player("ada")), events]).to_string().to_lowercase()
}

fn rows(table: &Table, by: &Sender) -> Vec<Value> {
    table.view(by)["combatants"].as_array().unwrap().clone()
}

#[track_caller]
fn row(table: &Table, by: &Sender, id: &str) -> Value {
    rows(table, by).into_iter().find(|row| row["id"] == id).unwrap()
}

/// One text field of every combatant that `by` sees, in order.
fn column(table: &Table, by: &Sender, field: &str) -> Vec<String> {
    rows(table, by).iter().map(|row| row[field].as_str().unwrap().to_owned()).collect()
}

/// What `POST /v1/difficulty` answers.
fn rate(request: Value) -> Result<Value, Problem> {
    look_up("difficulty", request)
}

fn look_up(name: &str, request: Value) -> Result<Value, Problem> {
    let kind = skald_testkit::kind("encounter");
    (kind.open_routes.iter().find(|route| route.name == name).unwrap().answer)(&request)
}

/// Asserts that every field of `expected` is in `actual`.
#[track_caller]
fn assert_holds(actual: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(field), Some(value), "`{field}` of {actual}");
    }
}
