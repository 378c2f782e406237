//! The fields of a command or a setup, each with its JSON Schema.

use std::collections::BTreeMap;

use jsonschema::{Draft, Validator};
use serde_json::{Map, Value, json};
use skald_core::{Problem, nearest, printable, quoted};

const LARGEST_NUMBER: u64 = (1 << 53) - 1;
/// How much of a validator's complaint, which repeats the value, is passed on.
const COMPLAINT_CHARS: usize = 300;

pub(crate) struct Fields(BTreeMap<String, Field>);

struct Field {
    schema: Value,
    validator: Validator,
}

impl Fields {
    /// Compiles the schemas that a script declares at `path`.
    pub(crate) fn new(schemas: Map<String, Value>, path: &str) -> Result<Self, String> {
        let compile = |(name, schema): (String, Value)| match Field::new(schema) {
            Ok(field) => Ok((name, field)),
            Err(fault) => Err(format!("`{path}.{name}` must be a JSON Schema: {fault}")),
        };
        schemas.into_iter().map(compile).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// `given`, which is at `prefix` in a request, with every default written out.
    pub(crate) fn admit(
        &self,
        mut given: Map<String, Value>,
        prefix: &str,
    ) -> Result<Map<String, Value>, Problem> {
        let invalid = |name: &str, fault: &str| {
            let name = String::from_iter(name.chars().take(80));
            Problem::invalid(printable(&format!("`{prefix}{name}{fault}")))
        };
        if let Some(unknown) = given.keys().find(|name| !self.has(name)) {
            let hint = nearest(unknown, self.0.keys().map(String::as_str));
            let hint = hint.map(|name| format!(" Did you mean `{name}`?")).unwrap_or_default();
            return Err(invalid(unknown, &format!("` is not a known field.{hint}")));
        }
        let admit = |(name, field): (&String, &Field)| match field.admit(given.remove(name)) {
            Ok(value) => Ok((name.clone(), value)),
            Err(fault) => Err(invalid(name, &fault)),
        };
        self.0.iter().map(admit).collect()
    }

    /// The schema of an object with these fields.
    pub(crate) fn schema(&self) -> Value {
        let properties = self.0.iter().map(|(name, field)| (name.clone(), field.schema.clone()));
        let required = self.0.iter().filter(|(_, field)| field.default().is_none());
        json!({
            "type": "object",
            "properties": Map::from_iter(properties),
            "required": Vec::from_iter(required.map(|(name, _)| name)),
            "additionalProperties": false,
        })
    }
}

impl Field {
    fn new(schema: Value) -> Result<Self, String> {
        if !schema.is_object() {
            return Err(format!("write an object, such as {{ type: \"integer\" }}, not {schema}"));
        }
        // It is copied into other documents, where a reference would point at something else.
        if schema.to_string().contains(r#""$ref":"#) {
            return Err("write its parts in place, with no `$ref`".into());
        }
        let options = jsonschema::options().with_draft(Draft::Draft202012).offline();
        let validator = options.build(&schema).map_err(|fault| fault.to_string())?;
        let field = Self { schema, validator };
        match field.default().filter(|default| !default.is_null()) {
            Some(default) if field.check(default).is_err() => {
                Err(format!("its default {default} does not fit it"))
            }
            _ => Ok(field),
        }
    }

    fn default(&self) -> Option<&Value> {
        self.schema.get("default")
    }

    /// The error goes on from the field's name.
    fn admit(&self, given: Option<Value>) -> Result<Value, String> {
        let given = given.filter(|value| !value.is_null() || self.validator.is_valid(value));
        let Some(mut value) = given else {
            return self.default().cloned().ok_or_else(|| "` is missing.".into());
        };
        if self.schema["type"] == "integer"
            && let Some(number) = value.as_str().and_then(|text| text.trim().parse::<i64>().ok())
        {
            value = number.into();
        }
        self.check(&value).map(|()| value)
    }

    fn check(&self, value: &Value) -> Result<(), String> {
        self.validator.validate(value).map_err(|fault| {
            let path = fault.instance_path().as_str().replace('/', ".");
            let complaint = String::from_iter(fault.to_string().chars().take(COMPLAINT_CHARS));
            format!("{path}` does not fit: {complaint}.")
        })?;
        check_loggable(value)
    }
}

/// What holds for any input, whatever its schema allows.
fn check_loggable(value: &Value) -> Result<(), String> {
    let text =
        |text: &str| match text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\r')) {
            true => Err(format!("` {} holds a control character.", quoted(text))),
            false => Ok(()),
        };
    match value {
        Value::Number(number)
            if number.as_i64().is_none_or(|n| n.unsigned_abs() > LARGEST_NUMBER) =>
        {
            Err(format!("` must be a whole number within 2^53, not {number}."))
        }
        Value::String(string) => text(string),
        Value::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| {
            check_loggable(item).map_err(|fault| format!("[{index}]{fault}"))
        }),
        Value::Object(fields) => fields.iter().try_for_each(|(key, field)| {
            text(key)?;
            // serde_json gives such keys a meaning of its own.
            if key.starts_with("$serde_json::") {
                return Err(format!("` has the key {}, which Skald cannot store.", quoted(key)));
            }
            check_loggable(field)
                .map_err(|fault| format!(".{}{fault}", String::from_iter(key.chars().take(80))))
        }),
        _ => Ok(()),
    }
}
