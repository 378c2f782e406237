//! The JSON Schema of one type, as it is read or as it is written.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

/// Gives the schema of a type.
pub(crate) type SchemaFn = fn(SchemaGenerator) -> Schema;

pub(crate) fn schema_of<T: JsonSchema>(generator: SchemaGenerator) -> Schema {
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
pub(crate) enum Direction {
    /// To the server, which refuses a field that it does not know.
    In,
    /// From the server, which may add fields in a later release.
    Out,
}

impl Direction {
    fn settings(self) -> SchemaSettings {
        let settings = SchemaSettings::draft2020_12();
        match self {
            Self::In => settings.for_deserialize().with_transform(RecursiveTransform(bounded)),
            Self::Out => settings.for_serialize().with_transform(RecursiveTransform(open)),
        }
    }

    pub(crate) fn generator(self) -> SchemaGenerator {
        self.settings().into_generator()
    }

    /// A generator whose schemas stand whole, with no definitions beside them.
    pub(crate) fn inlining(self) -> SchemaGenerator {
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
pub(crate) fn query_schema(schema_of: SchemaFn) -> Schema {
    schema_of(Direction::In.inlining())
}
