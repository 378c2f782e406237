//! The `encounter` rules, one file a mechanic, and the words that their tests share.

mod adding;
mod challenge_rating;
mod crowd;
mod difficulty;
mod editing;
mod folding;
mod hiding;
mod manual;
mod numbering;
mod order;
mod players;
mod random_play;
mod route;
mod sides;

use serde_json::{Value, json};
use skald_core::{Problem, Sender};
use skald_testkit::{Table, Told, gm};

/// An encounter to which each of `combatants` was added.
fn encounter(combatants: Value) -> Table {
    let mut table = Table::new("encounter", Value::Null);
    for combatant in combatants.as_array().unwrap() {
        add(&mut table, combatant.clone());
    }
    table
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
fn add(table: &mut Table, fields: Value) -> Told {
    table.ok(&gm(), command("add_combatant", fields))
}

#[track_caller]
fn update(table: &mut Table, id: &str, fields: Value) -> Told {
    table.ok(&gm(), on(id, "update_combatant", fields))
}

#[track_caller]
fn remove(table: &mut Table, id: &str) -> Told {
    table.ok(&gm(), on(id, "remove_combatant", json!({})))
}

#[track_caller]
fn toggle(table: &mut Table, id: &str) -> Told {
    table.ok(&gm(), on(id, "toggle_side", json!({})))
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
    let lookups = skald_rules::kind("encounter").unwrap().lookups();
    (lookups.iter().find(|lookup| lookup.name == "difficulty").unwrap().answer)(&request)
}

/// Asserts that every field of `expected` is in `actual`.
#[track_caller]
fn assert_holds(actual: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(field), Some(value), "`{field}` of {actual}");
    }
}
