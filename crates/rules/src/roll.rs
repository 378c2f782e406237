//! Dice as people write them: `2d6+1`, `d20`, or a plain number.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use skald_core::{Dice, MAX_NUMBER, quoted};

const MOST_DICE: u32 = 1000;
const MOST_SIDES: u32 = 1000;

/// So many dice and a bonus. With no dice it is a number, and is written to JSON as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Roll {
    count: u32,
    sides: u32,
    bonus: i64,
}

impl Roll {
    pub(crate) const fn dice(count: u32, sides: u32) -> Self {
        Self { count, sides, bonus: 0 }
    }

    /// The total, from 0 to a million.
    pub(crate) fn roll(self, dice: &Dice) -> i64 {
        let rolled: i64 = (0..self.count).map(|_| i64::from(dice.roll(self.sides))).sum();
        (rolled + self.bonus).clamp(0, MAX_NUMBER)
    }

    /// Twice the average, which is a whole number.
    pub(crate) fn doubled_mean(self) -> i64 {
        i64::from(self.count) * i64::from(self.sides + 1) + 2 * self.bonus
    }

    fn read(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase().replace(['\u{2212}', '\u{2013}'], "-");
        let Some((count, rest)) = text.split_once('d') else {
            return Some(Self { count: 0, sides: 0, bonus: number(&text)?.into() });
        };
        let (sides, bonus) = match (rest.split_once('+'), rest.split_once('-')) {
            (Some((sides, bonus)), _) => (sides, i64::from(number(bonus)?)),
            (_, Some((sides, malus))) => (sides, -i64::from(number(malus)?)),
            _ => (rest, 0),
        };
        let count = if count.trim().is_empty() { 1 } else { number(count)? };
        let sides = number(sides)?;
        let fits = (1..=MOST_DICE).contains(&count) && (1..=MOST_SIDES).contains(&sides);
        fits.then_some(Self { count, sides, bonus })
    }
}

fn number(text: &str) -> Option<u32> {
    let digits = Some(text.trim()).filter(|text| text.bytes().all(|c| c.is_ascii_digit()))?;
    digits.parse().ok().filter(|number| i64::from(*number) <= MAX_NUMBER)
}

fn complaint(given: impl fmt::Display) -> String {
    format!(
        "must be a whole number from 0 to {MAX_NUMBER}, or dice like \"2d6+1\" up to \
         {MOST_DICE}d{MOST_SIDES}, not {given}"
    )
}

impl FromStr for Roll {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text).ok_or_else(|| complaint(quoted(text)))
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 0, bonus, .. } => write!(f, "{bonus}"),
            Self { count, sides, bonus: 0 } => write!(f, "{count}d{sides}"),
            Self { count, sides, bonus } => write!(f, "{count}d{sides}{bonus:+}"),
        }
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.count == 0 {
            serializer.serialize_i64(self.bonus)
        } else {
            serializer.collect_str(self)
        }
    }
}

impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = match Value::deserialize(deserializer)? {
            Value::String(text) => text.parse(),
            Value::Array(_) => Err(complaint("an array")),
            Value::Object(_) => Err(complaint("an object")),
            other => Self::read(&other.to_string()).ok_or_else(|| complaint(other)),
        };
        read.map_err(D::Error::custom)
    }
}

impl JsonSchema for Roll {
    fn schema_name() -> Cow<'static, str> {
        "Roll".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A whole number, or dice such as `2d6+1`, up to 1000d1000.",
            "anyOf": [
                {"type": "integer", "minimum": 0, "maximum": MAX_NUMBER},
                {"type": "string", "pattern": r"^\s*([0-9]+|[0-9]*\s*[dD]\s*[0-9]+(\s*[-+−–]\s*[0-9]+)?)\s*$"},
            ],
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use skald_core::{Hash, input};

    use super::*;

    fn read(value: Value) -> Result<Roll, String> {
        input::typed(&value, "damage").map_err(|problem| problem.detail)
    }

    #[test]
    fn dice_are_read_as_people_write_them_and_written_one_way() {
        for (typed, written) in [
            (json!("2d6+1"), json!("2d6+1")),
            (json!(" 2 D6 − 1 "), json!("2d6-1")),
            (json!("d20+0"), json!("1d20")),
            (json!("1000d1000"), json!("1000d1000")),
            (json!("3"), json!(3)),
            (json!(0), json!(0)),
        ] {
            assert_eq!(json!(read(typed).unwrap()), written);
        }
    }

    #[test]
    fn anything_else_is_named() {
        let texts =
            ["", "d", "0d6", "2d0", "1001d6", "1d1001", "2d6+", "2d6+-1", "1 2", "-3", "1d6+1d4"];
        for typed in
            texts.map(Value::from).into_iter().chain([json!(-3), json!(1.5), json!(1_000_001)])
        {
            let detail = read(typed.clone()).unwrap_err();
            assert!(
                detail.starts_with("`damage`") && detail.ends_with(&format!("not {typed}.")),
                "{detail}"
            );
        }
    }

    #[test]
    fn a_total_stays_from_zero_to_a_million_and_a_number_rolls_nothing() {
        let dice = Dice::new(Hash::ZERO);
        let total = |text: &str| text.parse::<Roll>().unwrap().roll(&dice);
        assert_eq!((total("7"), dice.used_key()), (7, None));
        assert_eq!([total("1d2-5"), total("3d1+1"), total("9d9+1000000")], [0, 4, MAX_NUMBER]);
    }
}
