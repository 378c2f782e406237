//! Numbers as a stat block prints them: "7 (2d6)", "15 (natural armor)", "1,800 XP".

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::typed::Reader;

/// `text` without the remark in brackets at its end, if it has one.
pub fn without_remark(text: &str) -> &str {
    let remarked = text.trim_end().strip_suffix(')').and_then(|rest| rest.split_once('('));
    remarked.map_or(text, |(figure, _)| figure.trim_end())
}

/// Reads a number that may come with a remark, a unit or separators of thousands.
pub fn figure<'de, D: Deserializer<'de>, T: DeserializeOwned>(field: D) -> Result<T, D::Error> {
    let typed = Value::deserialize(field)?;
    let number = typed.as_str().and_then(number_in).map(Value::from);
    // A complaint repeats what was typed.
    (number.and_then(|number| T::deserialize(Reader(&number)).ok()))
        .map_or_else(|| T::deserialize(Reader(&typed)).map_err(D::Error::custom), Ok)
}

fn number_in(text: &str) -> Option<i64> {
    let text = without_remark(text).trim().to_ascii_lowercase();
    let digits = ["xp", "hp"].iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(&text);
    let groups = Vec::from_iter(digits.trim_end().split(','));
    groups.iter().skip(1).all(|group| group.len() == 3).then(|| groups.concat().parse().ok())?
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Int, input};

    #[derive(Deserialize)]
    struct Block {
        #[serde(deserialize_with = "figure")]
        hp: Option<Int<1>>,
    }

    fn read(hp: Value) -> Result<Option<i64>, String> {
        let block = input::typed::<Block>(&json!({"hp": hp}), "");
        block.map(|block| block.hp.map(Int::get)).map_err(|problem| problem.detail)
    }

    #[test]
    fn a_figure_is_its_number() {
        for typed in [json!(1800), json!("1800"), json!("1,800 XP"), json!(" 1800 (9d8 + 4) ")] {
            assert_eq!(read(typed), Ok(Some(1800)));
        }
        assert_eq!(read(Value::Null), Ok(None));
    }

    #[test]
    fn a_complaint_repeats_what_was_typed() {
        for typed in ["0 (2d6)", "1,5", "(2d6)", "2d6", "7 (2d6"] {
            assert!(read(json!(typed)).unwrap_err().ends_with(&format!("not {typed:?}.")));
        }
    }
}
