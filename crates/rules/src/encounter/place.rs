//! Where a combatant stands in the order.

use std::cmp::{Ordering, Reverse};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::initiative::Initiative;

/// A place in the order. The earlier of two is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PlaceInOrder")]
pub(super) struct Place {
    /// The highest goes first, and null last.
    pub(super) initiative: Option<Initiative>,
    /// What orders those of one initiative.
    pub(super) tie_break: TieBreak,
    /// Which to be added its combatant was, from 1. No two places share it.
    pub(super) arrival: u64,
}

/// A combatant's own bonus and arrival, or those of the one that it was moved before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(super) struct TieBreak {
    /// The highest goes first.
    pub(super) bonus: i64,
    /// Then the lowest.
    pub(super) arrival: u64,
    /// Then the highest: how many it was put ahead of, among those who share the other two.
    pub(super) lead: u32,
}

impl Ord for Place {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |&Self { initiative, tie_break: tie, arrival }: &Self| {
            (Reverse((initiative, tie.bonus)), tie.arrival, Reverse(tie.lead), arrival)
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
