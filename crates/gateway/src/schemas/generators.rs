//! Restates the schemas of the OpenAPI document in the shapes that client generators understand.
//!
//! Each takes the same values afterwards as before.

use schemars::Schema;
use schemars::transform::{RecursiveTransform, ReplaceBoolSchemas, Transform};
use serde_json::{Map, Value, json};
use skald_core::Kind;

use super::components::reference;
use super::definitions::Definitions;

const UNIONS: [&str; 2] = ["anyOf", "oneOf"];

/// A Python class with the name of one of its own fields does not pass a type checker.
const TITLES: [(&str, &str); 2] = [("Present", "Presence"), ("Receipt", "SignedReceipt")];

pub(super) fn reshape(mut schemas: Definitions, kinds: &[Kind]) -> Definitions {
    let mut no_booleans = ReplaceBoolSchemas::default();
    no_booleans.skip_additional_properties = true;
    for schema in schemas.values_mut().filter_map(|json| <&mut Schema>::try_from(json).ok()) {
        no_booleans.transform(schema);
        RecursiveTransform(keep_optional).transform(schema);
        RecursiveTransform(as_map).transform(schema);
    }
    complete_cases(&mut schemas, kinds);
    for (name, title) in TITLES {
        if let Some(schema) = schemas.get_mut(name) {
            schema["title"] = title.into();
        }
    }
    let mut nested = Definitions::new();
    for (name, schema) in &mut schemas {
        name_nested_objects(name, schema, false, &mut nested);
    }
    schemas.extend(nested);
    schemas
}

/// `openapi-typescript` makes a field that has a `default` required.
fn keep_optional(schema: &mut Schema) {
    if let Some(default) = schema.remove("default").filter(|default| !default.is_null()) {
        schema.insert("x-default".into(), default);
    }
}

/// `openapi-python-client` ignores `patternProperties`, and so would give such a map no entries.
fn as_map(schema: &mut Schema) {
    let is_closed_map = schema.get("properties").is_none()
        && schema.get("additionalProperties") == Some(&Value::Bool(false));
    let patterns = schema.get("patternProperties").and_then(Value::as_object);
    let only = patterns.filter(|all| is_closed_map && all.len() == 1).cloned();
    if let Some((pattern, entry)) = only.and_then(|all| all.into_iter().next()) {
        schema.remove("patternProperties");
        schema.insert("propertyNames".into(), json!({"pattern": pattern}));
        schema.insert("additionalProperties".into(), entry);
    }
}

/// Has each case of a union stand alone, since generators misread fields that stand beside the
/// union. Its title, which they name a class after, is then that of no other case.
fn complete_cases(schemas: &mut Definitions, kinds: &[Kind]) {
    let seen = schemas.get_mut("Seen").map(take_fields).unwrap_or_default();
    for kind in kinds {
        for (part, shared) in [("command", &Value::Null), ("event", &seen)] {
            let union = schemas.get_mut(&format!("{}.{part}", kind.name));
            for case in union.into_iter().flat_map(cases) {
                let name = case["title"].as_str().unwrap_or_default();
                case["title"] = format!("{} {name} {part}", kind.name).into();
                add_fields(case, shared);
            }
        }
    }
    for (name, noun) in [("GameView", "game view"), ("request.CreateGame", "new game")] {
        let Some(union) = schemas.get_mut(name) else { continue };
        spread(union);
        for (case, kind) in cases(union).zip(kinds) {
            case["title"] = format!("{} {noun}", kind.name).into();
        }
    }
    for (_, data) in schemas.iter_mut().filter(|(name, _)| name.ends_with(".data")) {
        data.as_object_mut().map(|keywords| keywords.remove("title"));
        if cases(data).next().is_some() && cases(data).all(|case| case.get("$ref").is_none()) {
            spread(data);
        }
    }
}

fn cases(union: &mut Value) -> impl Iterator<Item = &mut Value> {
    let keywords = union.as_object_mut().into_iter().flatten();
    let lists = keywords.filter(|(keyword, _)| UNIONS.contains(&keyword.as_str()));
    lists.filter_map(|(_, list)| list.as_array_mut()).flatten()
}

/// Moves the fields beside a union into each of its cases.
fn spread(union: &mut Value) {
    let shared = take_fields(union);
    cases(union).for_each(|case| add_fields(case, &shared));
}

/// Removes what `schema` says of an object's fields, and gives it as a schema.
fn take_fields(schema: &mut Value) -> Value {
    let take = |keyword: &str| schema.as_object_mut()?.remove_entry(keyword);
    let keywords = ["properties", "required", "additionalProperties"];
    keywords.into_iter().filter_map(take).collect::<Map<_, _>>().into()
}

/// Where both have a field, that of `case` is the narrower.
fn add_fields(case: &mut Value, shared: &Value) {
    for (name, field) in shared["properties"].as_object().into_iter().flatten() {
        let mut merged = field.as_object().cloned().unwrap_or_default();
        merged.extend(case["properties"][name].as_object().cloned().unwrap_or_default());
        case["properties"][name] = merged.into();
        case["type"] = "object".into();
    }
    if let Some(names) = shared["required"].as_array() {
        let own = case["required"].as_array().cloned().unwrap_or_default();
        let others = names.iter().filter(|name| !own.contains(name));
        case["required"] = own.iter().chain(others).cloned().collect();
    }
    if let Some(rest) = shared.get("additionalProperties") {
        case["additionalProperties"] = rest.clone();
    }
}

fn is_object(schema: &Value) -> bool {
    let types = &schema["type"];
    types == "object" || types.as_array().is_some_and(|all| all.iter().any(|it| it == "object"))
}

/// Makes a component of each object inside a case of a union. `openapi-python-client` reads a case
/// twice, and drops it when it meets such an object again.
fn name_nested_objects(name: &str, schema: &mut Value, in_case: bool, named: &mut Definitions) {
    let in_case = in_case || schema["type"].is_array();
    for (index, case) in cases(schema).enumerate() {
        let tag = case["properties"]["type"]["const"].as_str().map(str::to_owned);
        let name = format!("{name}.{}", tag.unwrap_or_else(|| index.to_string()));
        name_nested_objects(&name, case, true, named);
    }
    let mut parts = Vec::new();
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(fields)) => {
                parts.extend(fields.iter_mut().map(|(field, part)| (field.as_str(), part)));
            }
            ("items" | "additionalProperties", part) => parts.push(("item", part)),
            _ => {}
        }
    }
    for (field, part) in parts {
        // A script's fields may have any name, and a component may not.
        let field = field.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let mut name = format!("{name}.{field}");
        name_nested_objects(&name, part, in_case, named);
        if in_case && is_object(part) {
            while named.contains_key(&name) {
                name.push('_');
            }
            let mut object = std::mem::replace(part, reference(&name));
            if let Some(title) = object.as_object_mut().and_then(|it| it.remove("title")) {
                part["title"] = title;
            }
            named.insert(name, object);
        }
    }
}
