//! A script's schemas, in the form that a compiled kind's types give.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};
use skald_core::{Id, SchemaPart};

use crate::script::{CommandType, Script};

pub(crate) fn of(script: &Script, part: SchemaPart, mut generator: SchemaGenerator) -> Schema {
    let schema = match part {
        SchemaPart::Setup => script.setup.schema(),
        SchemaPart::View => json!({"description": "Whatever the script shows."}),
        SchemaPart::Event => {
            tagged(script.events.keys().map(|name| (name, json!({"type": "object"}))))
        }
        SchemaPart::Command => {
            let mut actor = Id::json_schema(&mut generator).to_value();
            actor["description"] = "Who acts. A player's own is implied.".into();
            if let Some(seats) = &script.seats {
                actor["enum"] = json!(seats);
            }
            tagged(script.commands.iter().map(|(name, command)| (name, fields(command, &actor))))
        }
    };
    Schema::try_from(schema).unwrap_or_default()
}

fn fields(command: &CommandType, actor: &Value) -> Value {
    let mut schema = command.fields.schema();
    match command.is_for_gm {
        true => schema["x-gm"] = true.into(),
        false => schema["properties"]["actor"] = actor.clone(),
    }
    schema
}

/// An externally tagged enum of `variants`.
fn tagged<'a>(variants: impl Iterator<Item = (&'a String, Value)>) -> Value {
    json!({"oneOf": Value::from_iter(variants.map(|(name, fields)| json!({"properties": {name: fields}})))})
}
