//! An initiative, to two decimals. Logs hold only whole numbers, so it is kept in hundredths.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::{Number, Value};
use skald_core::{Int, MAX_NUMBER, quoted};

use super::combatant::Signed;

/// What an initiative has above its whole number.
pub(super) type Hundredths = Int<0, 99>;

/// An initiative. It is written as a whole number, or with a fraction as a string: `"15.5"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Initiative {
    hundredths: i64,
}

impl Initiative {
    pub(super) fn new(whole: Signed, fraction: Option<Hundredths>) -> Self {
        let hundredths = whole.get() * 100 + fraction.map_or(0, Int::get);
        Self { hundredths: hundredths.min(MAX_NUMBER * 100) }
    }

    /// Rounded down.
    pub(super) fn whole(self) -> Signed {
        Signed::clamped(self.hundredths.div_euclid(100))
    }

    pub(super) fn fraction(self) -> Option<Hundredths> {
        Some(self.hundredths.rem_euclid(100)).filter(|rest| *rest > 0).map(Int::clamped)
    }

    fn parse(typed: &str) -> Option<Self> {
        let typed = typed.trim();
        let (sign, number) = match typed.strip_prefix(['-', '\u{2212}']) {
            Some(number) => (-1, number),
            None => (1, typed.strip_prefix('+').unwrap_or(typed)),
        };
        let (whole, places) = number.split_once(['.', ',']).unwrap_or((number, ""));
        // A third decimal is refused even if it is 0, because "1,000" may mean a thousand.
        let digits = format!("{whole}{places:0<2}");
        let is_decimal = digits.bytes().all(|digit| digit.is_ascii_digit())
            && places.len() <= 2
            && !(whole.is_empty() && places.is_empty());
        let size: i64 = digits.parse().ok().filter(|_| is_decimal)?;
        (size <= MAX_NUMBER * 100).then_some(Self { hundredths: sign * size })
    }
}

impl fmt::Display for Initiative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.hundredths < 0 { "-" } else { "" }, self.hundredths.abs());
        let places = format!(".{:02}", size % 100);
        write!(f, "{sign}{}{}", size / 100, places.trim_end_matches(['0', '.']))
    }
}

impl Serialize for Initiative {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.fraction() {
            None => self.whole().serialize(serializer),
            Some(_) => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Initiative {
    /// A JSON number is read by its digits, so no float is ever compared.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (read, given) = match Value::deserialize(deserializer)? {
            Value::String(text) => (Self::parse(&text), quoted(&text).to_string()),
            Value::Array(_) => (None, "an array".into()),
            Value::Object(_) => (None, "an object".into()),
            other => (Self::parse(&other.to_string()), other.to_string()),
        };
        read.ok_or_else(|| {
            de::Error::custom(format!(
                "must be a number from -{MAX_NUMBER} to {MAX_NUMBER} with at most two decimals, \
                 not {given}"
            ))
        })
    }
}

impl JsonSchema for Initiative {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Initiative".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["number", "string"], "minimum": -MAX_NUMBER, "maximum": MAX_NUMBER})
    }
}

/// An initiative as a view shows it: a JSON number, decimals and all.
#[derive(JsonSchema)]
#[schemars(inline, description = "")]
pub(super) struct Decimal(#[schemars(with = "Number")] pub(super) Initiative);

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_string().parse::<Number>().map_err(ser::Error::custom)?.serialize(serializer)
    }
}
