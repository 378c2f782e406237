//! A condition, and what ends it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Name, Revision};

use super::exhaustion;
use super::gates::Gates;
use super::place::Place;
use super::terms::name_key;

/// Other ways to write a condition of the SRD, and the SRD's own.
const SPELLINGS: [(&str, &str); 2] = [("paralysed", "paralyzed"), ("exhausted", "exhaustion")];

/// The SRD's spelling of `name`, if `name` is another.
pub(super) fn respelled(name: &str, revision: Revision) -> Option<&'static str> {
    let typed = revision.condition_names_are_folded().then(|| name_key(name))?;
    SPELLINGS.iter().find(|(other, _)| *other == typed).map(|(_, own)| *own)
}

/// What the names of conditions are compared by.
pub(super) fn key(name: &str, revision: Revision) -> String {
    if revision.condition_names_are_folded() {
        respelled(name, revision).map_or_else(|| name_key(name), str::to_owned)
    } else {
        name.trim().to_lowercase()
    }
}

/// A condition that a combatant is under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Condition {
    /// What it is called, such as `blinded`.
    pub(super) name: Name,
    /// When it ends by itself.
    pub(super) until: Option<Timer>,
    /// The id of the caster whose concentration holds it.
    pub(super) concentration_of: Option<Id>,
    /// Only on exhaustion: its levels from this source. Those of all sources add up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) level: Option<exhaustion::Level>,
    /// For a GM: it names a hidden or removed combatant, so players get it with neither `until`
    /// nor `concentration_of` set.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) secret: bool,
}

impl Condition {
    /// The combatants that it depends on.
    pub(super) fn links(&self) -> impl Iterator<Item = &Id> {
        self.until.iter().map(|timer| &timer.turn_of).chain(&self.concentration_of)
    }

    pub(super) fn is_timed_by(&self, id: &Id) -> bool {
        self.counts(id, None)
    }

    /// Whether it counts the turns of `id`, or with a `vacancy` those of the place that `id` left.
    /// The two differ, since a later combatant may be given the same id.
    pub(super) fn counts(&self, id: &Id, vacancy: Option<u64>) -> bool {
        self.until.as_ref().is_some_and(|timer| {
            timer.turn_of == *id && timer.vacancy.as_ref().map(|it| it.place.arrival) == vacancy
        })
    }

    /// What players and spectators may know of it.
    pub(super) fn redact(&mut self) {
        if std::mem::take(&mut self.secret) {
            (self.until, self.concentration_of) = (None, None);
        }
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
    /// For a GM, once that combatant has been removed: the place whose turns count instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) vacancy: Option<Box<Vacancy>>,
}

/// Where a removed combatant stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(super) struct Vacancy {
    /// What it was called.
    pub(super) name: Name,
    /// The round in which the order next gets there.
    pub(super) round: u32,
    /// Its place.
    pub(super) place: Place,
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
