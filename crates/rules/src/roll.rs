//! Dice as people write them: `2d6+1`, `d20`, `2d6 + 1d4 + 3`, or a plain number.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use skald_core::input::without_remark;
use skald_core::{Dice, MAX_NUMBER, quoted};

const MOST_DICE: u32 = 1000;
const MOST_SIDES: u32 = 1000;
const MOST_TERMS: usize = 8;

/// So many dice of one sort. A negative count is subtracted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Term {
    count: i16,
    sides: u16,
}

/// A sum of dice and a bonus. With no dice it is a number, and is written to JSON as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roll {
    /// Those past the last have no dice.
    terms: [Term; MOST_TERMS],
    bonus: i64,
}

impl Roll {
    pub(crate) const fn dice(count: i16, sides: u16) -> Self {
        let mut terms = [Term { count: 0, sides: 0 }; MOST_TERMS];
        terms[0] = Term { count, sides };
        Self { terms, bonus: 0 }
    }

    fn terms(self) -> impl Iterator<Item = Term> {
        self.terms.into_iter().take_while(|term| term.count != 0)
    }

    /// Whether it has more than one term of dice.
    pub(crate) fn is_sum(self) -> bool {
        self.terms().count() > 1
    }

    /// The same with twice the dice.
    pub(crate) fn critical(self) -> Self {
        let doubled = |term: Term| Term { count: term.count.saturating_mul(2), ..term };
        Self { terms: self.terms.map(doubled), ..self }
    }

    /// The total, from 0 to a million.
    pub(crate) fn roll(self, dice: &Dice) -> i64 {
        let rolled = self.terms().map(|Term { count, sides }| {
            let sum: i64 = (0..count.abs()).map(|_| i64::from(dice.roll(sides.into()))).sum();
            sum * i64::from(count.signum())
        });
        (rolled.sum::<i64>() + self.bonus).clamp(0, MAX_NUMBER)
    }

    /// Twice the average, which is a whole number.
    pub(crate) fn doubled_mean(self) -> i64 {
        let means = self.terms().map(|term| i64::from(term.count) * (i64::from(term.sides) + 1));
        means.sum::<i64>() + 2 * self.bonus
    }

    fn read(text: &str) -> Option<Self> {
        let text = without_remark(text).to_ascii_lowercase().replace(['\u{2212}', '\u{2013}'], "-");
        let signs = text.matches(['+', '-']).map(|sign| if sign == "-" { -1 } else { 1 });
        let (mut roll, mut terms, mut dice) = (Self::default(), 0, 0);
        for (sign, part) in [1].into_iter().chain(signs).zip(text.split(['+', '-'])) {
            let Some((count, sides)) = part.split_once('d') else {
                roll.bonus += i64::from(sign) * i64::from(number(part)?);
                continue;
            };
            let count = if count.trim().is_empty() { 1 } else { number(count)? };
            let sides = number(sides).filter(|sides| (1..=MOST_SIDES).contains(sides))?;
            dice += count;
            if count == 0 || dice > MOST_DICE {
                return None;
            }
            let (count, sides) = (sign * i16::try_from(count).ok()?, sides.try_into().ok()?);
            *roll.terms.get_mut(terms)? = Term { count, sides };
            terms += 1;
        }
        // As it is written, it begins with its first dice or is a number, and neither has a sign.
        let first = if terms == 0 { roll.bonus } else { roll.terms[0].count.into() };
        (first >= 0 && roll.bonus.abs() <= MAX_NUMBER).then_some(roll)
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
        for (index, Term { count, sides }) in self.terms().enumerate() {
            if index == 0 { write!(f, "{count}d{sides}") } else { write!(f, "{count:+}d{sides}") }?;
        }
        match (self.terms().count(), self.bonus) {
            (0, number) => write!(f, "{number}"),
            (_, 0) => Ok(()),
            (_, bonus) => write!(f, "{bonus:+}"),
        }
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.terms().count() == 0 {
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
            "description": "A whole number, or dice such as `2d6+1d4+3`, up to 1000d1000.",
            "anyOf": [
                {"type": "integer", "minimum": 0, "maximum": MAX_NUMBER},
                {"type": "string", "pattern": r"^\s*([0-9]*\s*[dD]\s*)?[0-9]+(\s*[-+−–]\s*([0-9]*\s*[dD]\s*)?[0-9]+)*\s*(\(.*\)\s*)?$"},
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
            (json!("2d6 + 1 + d4 + 2 - 1D8"), json!("2d6+1d4-1d8+3")),
            (json!("7 (2d6)"), json!(7)),
            (json!("3"), json!(3)),
            (json!(0), json!(0)),
        ] {
            assert_eq!(json!(read(typed).unwrap()), written);
        }
    }

    #[test]
    fn anything_else_is_named() {
        let texts = [
            "",
            "d",
            "0d6",
            "2d0",
            "1001d6",
            "1d1001",
            "2d6+",
            "2d6+-1",
            "1 2",
            "-3",
            "2-3",
            "9-1d4",
            "999d6+2d4",
        ];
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
        let sum: Roll = "3d1-1d1+5".parse().unwrap();
        assert_eq!((sum.is_sum(), sum.roll(&dice), sum.critical().roll(&dice)), (true, 7, 9));
    }
}
