//! Whole numbers that carry their range in their type.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The largest number that a command may hold.
pub const MAX_NUMBER: i64 = 1_000_000;

/// A whole number from `MIN` to `MAX`, which may be sent as a string. Arithmetic on it stops at
/// those bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Int<const MIN: i64, const MAX: i64 = MAX_NUMBER>(i64);

/// A count or a quantity, from 0 to a million.
pub type Amount = Int<0>;

impl<const MIN: i64, const MAX: i64> Int<MIN, MAX> {
    /// The number in range that is nearest to `value`.
    pub const fn clamped(value: i64) -> Self {
        Self(if value < MIN {
            MIN
        } else if value > MAX {
            MAX
        } else {
            value
        })
    }

    /// The number itself.
    pub const fn get(self) -> i64 {
        self.0
    }

    /// The sum, within the bounds.
    #[must_use]
    pub const fn plus(self, other: i64) -> Self {
        Self::clamped(self.0.saturating_add(other))
    }

    /// The difference, within the bounds.
    #[must_use]
    pub const fn minus(self, other: i64) -> Self {
        Self::clamped(self.0.saturating_sub(other))
    }
}

/// The number in range that is nearest to 0.
impl<const MIN: i64, const MAX: i64> Default for Int<MIN, MAX> {
    fn default() -> Self {
        Self::clamped(0)
    }
}

impl<const MIN: i64, const MAX: i64> fmt::Display for Int<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for Int<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Range { min: MIN, max: MAX }).map(Self)
    }
}

struct Range {
    min: i64,
    max: i64,
}

impl Visitor<'_> for Range {
    type Value = i64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from {} to {}", self.min, self.max)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<i64, E> {
        match (self.min..=self.max).contains(&value) {
            true => Ok(value),
            false => Err(E::invalid_value(Unexpected::Signed(value), &self)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<i64, E> {
        let value = text.trim().replace('\u{2212}', "-").parse().ok();
        value
            .filter(|value| (self.min..=self.max).contains(value))
            .ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<i64, E> {
        match i64::try_from(value) {
            Ok(value) => self.visit_i64(value),
            Err(_) => Err(E::invalid_value(Unexpected::Unsigned(value), &self)),
        }
    }
}

impl<const MIN: i64, const MAX: i64> JsonSchema for Int<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Int{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "integer", "minimum": MIN, "maximum": MAX})
    }
}
