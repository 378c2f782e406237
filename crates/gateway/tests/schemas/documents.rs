//! OpenAPI and AsyncAPI.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use skald_core::{Problem, Refusal};
use skald_testkit::kinds;

use crate::files::{Check, read};

fn references(json: &Value) -> Vec<&str> {
    match json {
        Value::Array(items) => items.iter().flat_map(references).collect(),
        Value::Object(fields) => {
            fields.values().flat_map(references).chain(json["$ref"].as_str()).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn every_reference_is_to_a_part_of_the_same_document() {
    for document in ["openapi.json", "asyncapi.json"].map(read) {
        for target in references(&document) {
            let found = target.strip_prefix('#').and_then(|pointer| document.pointer(pointer));
            assert!(found.is_some(), "{target}");
        }
    }
}

#[test]
fn every_component_is_a_schema_under_a_name_that_both_standards_allow() {
    for document in ["openapi.json", "asyncapi.json"].map(read) {
        for (name, schema) in document["components"]["schemas"].as_object().unwrap() {
            assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)), "{name}");
            assert!(jsonschema::draft202012::meta::is_valid(schema), "{name}");
        }
    }
}

#[test]
fn every_operation_has_a_name_of_its_own_and_every_lookup_is_one() {
    let (document, mut names) = (read("openapi.json"), BTreeSet::new());
    let paths = document["paths"].as_object().unwrap().values();
    for operation in paths.flat_map(|methods| methods.as_object().unwrap().values()) {
        assert!(names.insert(operation["operationId"].as_str().unwrap()), "{operation}");
    }
    assert!(
        kinds()
            .all()
            .iter()
            .flat_map(|kind| &kind.open_routes)
            .all(|route| names.contains(route.name))
    );
}

#[test]
fn a_setup_is_held_to_the_schema_of_its_own_kind() {
    let create = Check::within("openapi.json", "/components/schemas/request.CreateGame");
    for kind in kinds().all() {
        create.assert(&json!({"kind": kind.name()}));
        create.assert(
            &json!({"kind": kind.name(), "setup": skald_testkit::bots::setup(kind.name())}),
        );
        assert!(!create.takes(&json!({"kind": kind.name(), "setup": {"no_such_field": 1}})));
    }
    assert!(!create.takes(&json!({"kind": "no-such-kind"})));
}

#[test]
fn a_problem_may_carry_extra_fields() {
    let problem = Problem::from(Refusal::new("too_soon", "Wait.").with("retry_ms", 5));
    Check::file("problem.json").assert(&json!(problem));
}
