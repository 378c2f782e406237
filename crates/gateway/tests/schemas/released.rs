//! `schemas/` may grow, but loses and retypes nothing that a release had.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Map, Value, json};

use crate::files::{FILES, read};

const PROMISED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/released/schemas.txt");

/// The keywords that say what something is. Prose and bounds may change.
const KEYWORDS: [&str; 9] =
    ["type", "$ref", "$id", "const", "format", "operationId", "address", "contentType", "action"];

/// What tells an item of a list from the others, wherever in the list it stands.
fn identity(item: &Value) -> String {
    let marks = [
        "/properties/type/const",
        "/properties/effect/const",
        "/const",
        "/name",
        "/$ref",
        "/required/0",
        "/type",
    ];
    let mark = marks.iter().find_map(|pointer| item.pointer(pointer));
    mark.map_or(String::new(), |mark| mark.to_string().replace('"', ""))
}

/// Whether `path` lists fields that the server always sends. An input may come to need fewer.
fn is_always_sent(path: &str) -> bool {
    let is_input =
        ["commands.json", "setup.json", "api.json"].iter().any(|file| path.contains(file));
    path.ends_with("/required") && !is_input
}

/// Adds a line for each thing under `value` that a program could rely on.
fn promises(path: &str, value: &Value, found: &mut BTreeSet<String>) {
    match value {
        Value::Object(fields) => {
            let is_keyword =
                |name: &str, field: &Value| KEYWORDS.contains(&name) && !field.is_object();
            let own = fields.iter().filter(|(name, field)| is_keyword(name, field));
            let own = Map::from_iter(own.map(|(name, field)| (name.clone(), field.clone())));
            if !own.is_empty() {
                found.insert(format!("{path} {}", Value::Object(own)));
            } else if fields.values().all(|field| !field.is_object() && !field.is_array()) {
                // A field that may hold anything, or an answer with no body.
                found.insert(path.to_owned());
            }
            for (name, field) in fields.iter().filter(|(name, field)| !is_keyword(name, field)) {
                promises(&format!("{path}/{name}"), field, found);
            }
        }
        Value::Array(items) if path.ends_with("/enum") || is_always_sent(path) => {
            found.extend(items.iter().map(|item| format!("{path} {item}")));
        }
        Value::Array(items) => {
            items
                .iter()
                .for_each(|item| promises(&format!("{path}[{}]", identity(item)), item, found));
        }
        _ => {}
    }
}

fn of(name: &str, document: &Value) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    promises(name, document, &mut found);
    found
}

fn current() -> BTreeSet<String> {
    FILES.keys().flat_map(|name| of(name, &read(name))).collect()
}

#[test]
fn nothing_that_was_released_is_lost_or_retyped() {
    let (promised, now) = (fs::read_to_string(PROMISED).unwrap(), current());
    assert!(promised.contains("PotionDrunk"));
    let broken = Vec::from_iter(promised.lines().filter(|line| !now.contains(*line)));
    assert!(broken.is_empty(), "schemas/ no longer has:\n{}", broken.join("\n"));
}

#[test]
fn a_loss_or_a_new_type_is_noticed_and_growth_is_not() {
    let old =
        json!({"properties": {"hp": {"type": "integer"}, "side": {"enum": ["party"]}, "ref": {}}});
    let keeps = |field: &str, new: Option<Value>| {
        let mut changed = old.clone();
        let fields = changed["properties"].as_object_mut().unwrap();
        fields.remove(field);
        fields.extend(new.map(|new| (field.to_owned(), new)));
        of("", &old).is_subset(&of("", &changed))
    };
    assert!(!keeps("hp", None) && !keeps("ref", None));
    assert!(!keeps("hp", Some(json!({"type": ["integer", "null"]}))));
    assert!(!keeps("side", Some(json!({"enum": ["enemy"]}))));
    assert!(keeps("side", Some(json!({"enum": ["enemy", "party"]}))));
    assert!(keeps("hp", Some(json!({"type": "integer", "description": "New words."}))));
    assert!(!of("", &json!({"required": ["hp"]})).is_subset(&of("", &json!({"required": []}))));
    assert!(keeps("mp", Some(json!({"type": "integer"}))));
}

#[test]
#[ignore = "writes to tests/released"]
fn add_promises_of_this_release() {
    let mut all = current();
    all.extend(fs::read_to_string(PROMISED).unwrap_or_default().lines().map(str::to_owned));
    fs::write(PROMISED, String::from_iter(all.iter().map(|line| format!("{line}\n")))).unwrap();
}
