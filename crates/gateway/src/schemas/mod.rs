//! The files under `schemas/`, all generated from the types that the server runs on.

mod asyncapi;
mod components;
mod definitions;
mod kinds;
mod openapi;

use std::borrow::Cow;

pub(crate) use asyncapi::document as asyncapi;
pub(crate) use openapi::document as openapi;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;
use skald_core::{CloudEvent, Kind, Problem, Record};

/// Gives the schema of a type.
pub(crate) type Shape = fn(SchemaGenerator) -> Schema;

pub(crate) fn shape<T: JsonSchema>(generator: SchemaGenerator) -> Schema {
    generator.into_root_schema_for::<T>()
}

/// Stands for a command of whatever kind a game is.
pub(crate) struct AnyCommand;

impl JsonSchema for AnyCommand {
    fn schema_name() -> Cow<'static, str> {
        "Command".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"description": "A command of the game's kind.", "type": "object"})
    }
}

/// Which way JSON travels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    /// To the server, which refuses a field that it does not know.
    In,
    /// From the server, which may add fields in a later release.
    Out,
}

impl Flow {
    fn settings(self) -> SchemaSettings {
        let settings = SchemaSettings::draft2020_12();
        match self {
            Self::In => settings.for_deserialize().with_transform(RecursiveTransform(bounded)),
            Self::Out => settings.for_serialize().with_transform(RecursiveTransform(open)),
        }
    }

    fn generator(self) -> SchemaGenerator {
        self.settings().into_generator()
    }

    /// A generator whose schemas stand whole, with no definitions beside them.
    fn inlining(self) -> SchemaGenerator {
        self.settings().with(|settings| settings.inline_subschemas = true).into_generator()
    }
}

/// A validator need not know the format `uint64`, and so where such a number ends.
fn bounded(schema: &mut Schema) {
    if schema.get("format").is_some_and(|format| format == "uint64") {
        schema.ensure_object().entry("maximum").or_insert(u64::MAX.into());
    }
}

fn open(schema: &mut Schema) {
    for keyword in ["additionalProperties", "unevaluatedProperties"] {
        if schema.get(keyword) == Some(&Value::Bool(false)) {
            schema.remove(keyword);
        }
    }
}

/// The schema of a query, each of whose parameters stands whole.
pub(crate) fn query_schema(shape: Shape) -> Schema {
    shape(Flow::In.inlining())
}

pub(crate) fn pretty(document: &Value) -> String {
    format!("{document:#}\n")
}

/// The path under `schemas/` and the text of every document that describes a server of `kinds`.
pub fn documents(kinds: &[Kind]) -> Vec<(String, String)> {
    let output = |shape: Shape| shape(Flow::Out.generator()).to_value();
    let general = [
        ("asyncapi", asyncapi(kinds)),
        ("cloud-event", output(shape::<CloudEvent>)),
        ("openapi", openapi(kinds)),
        ("problem", output(shape::<Problem>)),
        ("record", output(shape::<Record>)),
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
