//! One line after the header: a record or a seal.

use serde_json::Value;
use skald_core::{HashedRecord, Record, Version, canonical, input, quoted};

use crate::difference::Path;
use crate::seal::Seal;

/// A request's own depth, and the levels that a record puts around it.
const MAX_DEPTH: usize = input::MAX_DEPTH + 8;

/// What a line is, or why it fails to be that.
pub(crate) enum Entry {
    Record(Result<Box<ParsedRecord>, String>),
    Seal(Result<Box<Seal>, String>),
}

/// A record as a file has it.
pub(crate) struct ParsedRecord {
    pub(crate) hashed: HashedRecord,
    /// The first event that has a field beside `type` and `data`, and that field.
    pub(crate) stray: Option<(usize, String)>,
}

impl Entry {
    /// Reads a line that comes when the game is at `version`.
    pub(crate) fn parse(line: &[u8], version: Version) -> Self {
        match object(line) {
            Ok(fields) if fields.get("seal").is_some() && fields.get("seq").is_none() => {
                Self::Seal(Seal::parse(&fields).map(Box::new))
            }
            Ok(fields) => Self::Record(ParsedRecord::new(fields, version).map(Box::new)),
            Err(reason) if was_a_seal(line) => Self::Seal(Err(reason)),
            Err(reason) => Self::Record(Err(reason)),
        }
    }
}

fn was_a_seal(damaged: &[u8]) -> bool {
    let has = |key: &str| memchr::memmem::find(damaged, key.as_bytes()).is_some();
    (has("\"seal\"") || has("\"signature\"")) && !has("\"command\"")
}

impl ParsedRecord {
    /// The record in `fields`, which follows `version`.
    pub(crate) fn new(mut fields: Value, version: Version) -> Result<Self, String> {
        let text = canonical(&fields);
        // The bulk of a record is moved into it, where deserializing would copy it.
        let command = fields.get_mut("command").map(Value::take);
        let (mut data, mut stray) = (Vec::new(), None);
        let events = fields.get_mut("events").and_then(Value::as_array_mut);
        for (index, event) in events.into_iter().flatten().enumerate() {
            data.push(event.get_mut("data").map(Value::take));
            let mut keys = event.as_object().into_iter().flat_map(|event| event.keys());
            let other = keys.find(|key| *key != "type" && *key != "data");
            stray = stray.or(other.map(|key| (index, quoted(key))));
        }
        let mut record: Record = input::typed(&fields, "")
            .map_err(|problem| format!("The record is damaged: {problem}"))?;
        record.command = command.unwrap_or_default();
        for (event, data) in record.events.iter_mut().zip(data) {
            event.data = data.unwrap_or_default();
        }
        let version = version.plus(record.events.len() as u64);
        Ok(Self { hashed: HashedRecord { record, text, version }, stray })
    }
}

/// The JSON object that `line` holds, if every reader would take it to mean the same.
pub(crate) fn object(line: &[u8]) -> Result<Value, String> {
    let value = input::json_nested(line, MAX_DEPTH).map_err(|error| explain(line, &error))?;
    if !value.is_object() {
        return Err("The line is not a JSON object.".into());
    }
    match unsafe_number(&value) {
        Some((path, number)) => {
            Err(format!("{path} is {number}, but a log's numbers are integers within 2^53."))
        }
        None => Ok(value),
    }
}

fn unsafe_number(value: &Value) -> Option<(Path<'_>, &Value)> {
    match value {
        Value::Number(number) => {
            let safe = number.as_i64().is_some_and(|n| n.unsigned_abs() <= 1 << 53);
            (!safe).then(|| (Path::default(), value))
        }
        Value::Array(items) => items.iter().enumerate().find_map(|(index, item)| {
            unsafe_number(item).map(|(path, number)| (path.in_item(index), number))
        }),
        Value::Object(fields) => fields.iter().find_map(|(key, field)| {
            unsafe_number(field).map(|(path, number)| (path.in_field(key), number))
        }),
        Value::Null | Value::Bool(_) | Value::String(_) => None,
    }
}

fn explain(line: &[u8], error: &serde_json::Error) -> String {
    if line.trim_ascii() == b"{" {
        return "The JSON is pretty-printed over several lines, but a log has one object to a \
                line. `jq -c .` puts it back."
            .into();
    }
    if let Err(invalid) = str::from_utf8(line)
        && invalid.error_len().is_some()
    {
        return format!(
            "Byte {} of the line is not UTF-8. The file was re-encoded (as Windows-1252, perhaps), \
             or has a lone surrogate or other damage there.",
            invalid.valid_up_to() + 1
        );
    }
    if error.is_eof() {
        return "The line is cut off: it ends before its JSON does.".into();
    }
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause) {
        "unexpected end of hex escape" | "lone leading surrogate in hex escape" => {
            "a string has a lone surrogate"
        }
        cause => cause,
    };
    format!("Bad JSON at column {}: {cause}.", error.column())
}
