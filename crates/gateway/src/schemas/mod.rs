//! The files under `schemas/`, all generated from the types that the server runs on.

mod asyncapi;
mod components;
mod definitions;
mod generators;
mod kinds;
mod openapi;
mod serving;

pub(crate) use kinds::commands as commands_of;
use serde_json::Value;
pub(crate) use serving::with_documents;
use skald_core::{CloudEvent, Kind, Problem, Record};

use crate::json_schema::{AnyCommand, Direction, SchemaFn, query_schema, schema_of};

fn pretty(document: &Value) -> String {
    format!("{document:#}\n")
}

/// The path under `schemas/` and the text of every document that describes a server of `kinds`.
pub fn documents(kinds: &[Kind]) -> Vec<(String, String)> {
    let output = |schema_of: SchemaFn| schema_of(Direction::Out.generator()).to_value();
    let general = [
        ("asyncapi", asyncapi::document(kinds)),
        ("cloud-event", output(schema_of::<CloudEvent>)),
        ("openapi", serving::openapi_document(kinds)),
        ("problem", output(schema_of::<Problem>)),
        ("record", output(schema_of::<Record>)),
    ];
    let mut files = Vec::from(general.map(|(name, json)| (format!("{name}.json"), pretty(&json))));
    for kind in kinds {
        let parts = [
            ("commands", kinds::commands(kind)),
            ("events", kinds::identified_events(kind)),
            ("setup", kinds::setup(kind)),
            ("view", kinds::view(kind)),
        ];
        let file = |(part, json)| (format!("{}/{part}.json", kind.name), pretty(&json));
        files.extend(parts.map(file));
    }
    files
}
