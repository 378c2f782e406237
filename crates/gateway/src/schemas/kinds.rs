//! A kind's schemas, reshaped from how its enums are declared to how they travel.

use serde_json::{Value, json};
use skald_core::{
    AdvanceClock, EngineCommand, Kind, LifecycleEvent, RulesUpgraded, SchemaPart, UpgradeRules,
};

use super::definitions::{self, Definitions};
use super::{Direction, schema_of};

pub(super) fn setup(kind: &Kind) -> Value {
    titled(kind, "setup", kind.schema(SchemaPart::Setup, Direction::In.generator()).to_value())
}

pub(super) fn view(kind: &Kind) -> Value {
    titled(kind, "view", kind.schema(SchemaPart::View, Direction::Out.generator()).to_value())
}

/// `{type, ...}` for each command, the engine's included.
pub(crate) fn commands(kind: &Kind) -> Value {
    let mut declared = kind.schema(SchemaPart::Command, Direction::In.generator()).to_value();
    let known = definitions::take(&mut declared);
    let advance = embeddable(schema_of::<AdvanceClock>(Direction::In.inlining()).to_value());
    let commands = variants(&declared, &known).chain([(EngineCommand::ADVANCE.into(), advance)]);
    let upgrade = || embeddable(schema_of::<UpgradeRules>(Direction::In.inlining()).to_value());
    let commands =
        commands.chain(kind.is_scripted().then(|| (EngineCommand::UPGRADE.into(), upgrade())));
    let tagged = commands.map(|(name, mut fields)| {
        let required = fields["required"].as_array().into_iter().flatten().cloned();
        fields["required"] = [json!("type")].into_iter().chain(required).collect();
        fields["properties"]["type"] = json!({"type": "string", "const": name});
        fields["title"] = name.into();
        fields
    });
    let schema = json!({"oneOf": tagged.collect::<Value>()});
    titled(kind, "command", definitions::attach(schema, &known))
}

/// The `data` of each event, the engine's included, and the definitions that they share.
pub(super) fn event_data(kind: &Kind) -> (Vec<(String, Value)>, Definitions) {
    let mut declared = kind.schema(SchemaPart::Event, Direction::Out.generator()).to_value();
    let known = definitions::take(&mut declared);
    // Inlined, because a kind may have a `Clock` of its own.
    let engine = schema_of::<LifecycleEvent>(Direction::Out.inlining()).to_value();
    let upgraded = || embeddable(schema_of::<RulesUpgraded>(Direction::Out.inlining()).to_value());
    let upgraded = kind.is_scripted().then(|| (RulesUpgraded::NAME.into(), upgraded()));
    (variants(&engine, &known).chain(upgraded).chain(variants(&declared, &known)).collect(), known)
}

/// What an event's `data` is defined as. No Rust type can have this name.
pub(super) fn data_name(event: &str) -> String {
    format!("{event}.data")
}

/// What CloudEvents give as their `dataschema`.
pub(super) fn data_id(kind: &Kind, event: &str) -> String {
    format!("urn:skald:{}:{event}:1", kind.name)
}

/// `{type, data}` for each event.
pub(super) fn events(kind: &Kind) -> Value {
    let (events, mut known) = event_data(kind);
    let schema = envelopes(&events, data_name);
    known.extend(events.into_iter().map(|(name, data)| (data_name(&name), data)));
    titled(kind, "event", definitions::attach(schema, &known))
}

/// The same as [`events`], but each `data` has an `$id` and all that it needs, so that a consumer
/// can lift out the one that a `dataschema` names.
pub(super) fn identified_events(kind: &Kind) -> Value {
    let (events, known) = event_data(kind);
    let mut schema = envelopes(&events, str::to_owned);
    for (name, data) in events {
        let mut data = definitions::attach(data, &known);
        data["$id"] = data_id(kind, &name).into();
        schema["$defs"][name] = data;
    }
    titled(kind, "event", schema)
}

fn envelopes(events: &[(String, Value)], defined_as: fn(&str) -> String) -> Value {
    let envelopes = events.iter().map(|(name, _)| {
        json!({
            "title": name,
            "type": "object",
            "properties": {
                "type": {"type": "string", "const": name},
                "data": definitions::reference(&defined_as(name)),
            },
            "required": ["type", "data"],
        })
    });
    json!({"oneOf": envelopes.collect::<Value>()})
}

/// The name of each variant of an externally tagged enum, and the schema of its fields.
fn variants(declared: &Value, known: &Definitions) -> impl Iterator<Item = (String, Value)> {
    declared["oneOf"].as_array().into_iter().flatten().filter_map(|variant| {
        let (name, fields) = variant["properties"].as_object()?.iter().next()?;
        let wrapped = fields["$ref"].as_str().and_then(definitions::name_in);
        let mut fields = wrapped.and_then(|name| known.get(name)).unwrap_or(fields).clone();
        if let Some(description) = variant.get("description") {
            fields["description"] = description.clone();
        }
        Some((name.clone(), fields))
    })
}

/// A root schema, fit to stand inside another.
pub(super) fn embeddable(mut schema: Value) -> Value {
    schema.as_object_mut().map(|keywords| keywords.remove("$schema"));
    schema
}

fn titled(kind: &Kind, part: &str, mut schema: Value) -> Value {
    schema["$schema"] = schemars::consts::meta_schemas::DRAFT2020_12.into();
    schema["title"] = format!("{} {part}", kind.name).into();
    schema
}
