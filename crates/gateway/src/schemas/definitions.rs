//! The `$defs` of a schema, and the references to them.

use serde_json::{Map, Value, json};

pub(super) type Definitions = Map<String, Value>;

const PREFIX: &str = "#/$defs/";

pub(super) fn reference(name: &str) -> Value {
    json!({"$ref": format!("{PREFIX}{name}")})
}

/// The definition that a `$ref` points at.
pub(super) fn name_in(target: &str) -> Option<&str> {
    target.strip_prefix(PREFIX)
}

/// Removes the definitions from `schema`.
pub(super) fn take(schema: &mut Value) -> Definitions {
    match schema.as_object_mut().and_then(|keywords| keywords.remove("$defs")) {
        Some(Value::Object(definitions)) => definitions,
        _ => Definitions::new(),
    }
}

/// `schema` with those of `known` that it needs, directly or not.
pub(super) fn attach(mut schema: Value, known: &Definitions) -> Value {
    let (mut needed, mut unread) = (Definitions::new(), vec![schema.clone()]);
    while let Some(mut next) = unread.pop() {
        visit_references(&mut next, &mut |target| {
            if let Some((name, definition)) = name_in(target).and_then(|n| known.get_key_value(n))
                && needed.insert(name.clone(), definition.clone()).is_none()
            {
                unread.push(definition.clone());
            }
        });
    }
    if !needed.is_empty() {
        schema["$defs"] = needed.into();
    }
    schema
}

/// Calls `visit` with the target of every `$ref` in `json`.
pub(super) fn visit_references(json: &mut Value, visit: &mut impl FnMut(&mut String)) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| visit_references(item, visit)),
        Value::Object(fields) => {
            for (key, value) in fields {
                match value {
                    Value::String(target) if key == "$ref" => visit(target),
                    other => visit_references(other, visit),
                }
            }
        }
        _ => {}
    }
}
