//! The edition of the rules that an encounter uses.

use std::fmt;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use skald_core::quoted;

/// The rules that rate an encounter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) enum Edition {
    /// Low, moderate and high budgets, with no multiplier.
    #[default]
    #[serde(rename = "2024")]
    Of2024,
    /// Easy, medium, hard and deadly thresholds, with a multiplier for the number of enemies.
    #[serde(rename = "2014")]
    Of2014,
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl<'de> Deserialize<'de> for Edition {
    /// People type the year as a number too.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let typed = match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            other => other.to_string(),
        };
        match typed.trim() {
            "2024" => Ok(Self::Of2024),
            "2014" => Ok(Self::Of2014),
            _ => {
                Err(D::Error::custom(format!("must be one of 2024, 2014, not {}", quoted(&typed))))
            }
        }
    }
}
