//! The combatant that an event is about.

use std::fmt;
use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Id, Name};

use super::combatant::Combatant;

/// The combatant that an event is about.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Subject {
    /// Its id.
    pub(super) combatant: Id,
    /// Its name.
    pub(super) name: Name,
    /// Whether it is a player character.
    pub(super) pc: bool,
    /// Whether only the GM knows of it.
    pub(super) hidden: bool,
    /// For a GM: true when the same command caused the event before this one; otherwise left out.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) follows: bool,
}

impl From<&Combatant> for Subject {
    fn from(Combatant { id, name, pc, hidden, .. }: &Combatant) -> Self {
        Self { combatant: id.clone(), name: name.clone(), pc: *pc, hidden: *hidden, follows: false }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
