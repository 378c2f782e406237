//! The one place where JSON from outside becomes typed values, and the types that it becomes.
//!
//! Every failure is a 400 [`Problem`] that names the field and the value.

mod figure;
pub(crate) mod id;
mod json;
mod message;
pub(crate) mod number;
pub(crate) mod problem;
pub(crate) mod quoting;
pub(crate) mod string;
pub(crate) mod text;
pub(crate) mod time;
mod typed;

pub use figure::{figure, without_remark};
pub use json::{MAX_DEPTH, json, json_nested};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
pub use string::from_text;

use crate::{GameError, Problem};

/// The most bytes that a command may have.
pub const MAX_COMMAND_BYTES: usize = 64 * 1024;
/// The most bytes that a request to create a game may have.
pub const MAX_SETUP_BYTES: usize = 4 * 1024 * 1024;

/// Reads `bytes` as JSON, and that as a `T`.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    typed(&json(bytes)?, "")
}

/// Reads `value` as a `T`. Messages place it at `path`, which is empty for a whole request.
pub fn typed<T: DeserializeOwned>(value: &Value, path: &str) -> Result<T, Problem> {
    T::deserialize(typed::Reader(value)).map_err(|mistake| mistake.into_problem(path))
}

/// Reads `fields`, placed at `path`, as the variant called `name` of the enum `T`.
pub(crate) fn variant<T: DeserializeOwned>(
    name: &str,
    fields: &Value,
    path: &str,
) -> Result<T, Problem> {
    T::deserialize(typed::Variant { name, fields }).map_err(|mistake| mistake.into_problem(path))
}

/// The name and the fields of a variant of an externally tagged enum.
pub(crate) fn split_variant(
    value: &impl Serialize,
) -> Result<(String, Map<String, Value>), GameError> {
    if let Value::Object(tagged) = serde_json::to_value(value).map_err(GameError::new)?
        && let Some((name, Value::Object(fields))) = tagged.into_iter().next()
    {
        return Ok((name, fields));
    }
    Err(GameError::new("a command or event is not a variant with named fields"))
}

#[cfg(test)]
mod tests;
