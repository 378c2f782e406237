//! A condition, and what ends it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Name};

/// A condition that a combatant is under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Condition {
    /// What it is called, such as `blinded`.
    pub(super) name: Name,
    /// When it ends by itself.
    pub(super) until: Option<Timer>,
    /// The id of the caster whose concentration holds it.
    pub(super) concentration_of: Option<Id>,
    /// For a GM: it names a hidden combatant, so players get it with neither of those fields set.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) secret: bool,
}

impl Condition {
    /// The combatants that it depends on.
    pub(super) fn links(&self) -> impl Iterator<Item = &Id> {
        self.until.iter().map(|timer| &timer.turn_of).chain(&self.concentration_of)
    }

    pub(super) fn is_timed_by(&self, id: &Id) -> bool {
        self.until.as_ref().is_some_and(|timer| timer.turn_of == *id)
    }

    /// What players and spectators may know of it.
    pub(super) fn redact(&mut self) {
        if std::mem::take(&mut self.secret) {
            (self.until, self.concentration_of) = (None, None);
        }
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        self.name.trim().to_lowercase() == name.trim().to_lowercase()
    }
}

/// The turn at which a condition ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(super) struct Timer {
    /// The id of the combatant whose turns count.
    pub(super) turn_of: Id,
    /// Which end of the turn.
    pub(super) edge: Edge,
    /// How many of those turns have yet to start. 0: it ends with the turn that is under way.
    pub(super) rounds: Amount,
}

/// One end of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Edge {
    Start,
    End,
}

/// Why a condition ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ConditionEnd")]
pub(crate) enum Cause {
    /// Somebody removed it.
    Removed,
    /// Its time ran out.
    Expired,
    /// Its caster's concentration ended.
    Concentration,
}
