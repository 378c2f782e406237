//! The edition of the rules that an encounter uses.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The rules that rate an encounter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
