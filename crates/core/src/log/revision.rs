//! Which edition of a kind's rules decided a record.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An edition of one kind's rules, counted from 1.
///
/// New commands are decided under the newest, and an audit runs each record under its own. So a
/// rule that changes keeps its old branch, behind a gate that is named for the rule:
///
/// ```text
/// trait Gates {
///     fn ties_reroll(self) -> bool;
/// }
///
/// impl Gates for Revision {
///     fn ties_reroll(self) -> bool {
///         self >= Revision::new(2)
///     }
/// }
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Revision(u32);

impl Revision {
    /// The rules as they were first released.
    pub const FIRST: Self = Self(1);

    /// The revision with this number.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
