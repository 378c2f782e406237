//! A combatant as views and events show it.
#![expect(clippy::disallowed_types, reason = "serde derives float visitors for `flatten`")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{FoldError, Id, Name};

use super::combatant::{Combatant, Health, Initiative, Side, Stats, Unnumbered};
use super::condition::Condition;

/// A combatant. Of a non-PC, players and spectators get no number but `initiative`: the other
/// fields are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Combatant")]
pub(crate) struct Row {
    /// What commands call it. A player whose actor this is plays it.
    pub(super) id: Id,
    /// What people call it.
    pub(super) name: Name,
    /// Whether it is a player character.
    pub(super) pc: bool,
    /// The side that someone set; null until then.
    pub(super) side: Option<Side>,
    /// The side that it counts on: `side`, else `party` for a PC and `enemy` for anyone else.
    pub(super) effective_side: Side,
    /// Its place in the order, highest first.
    pub(super) initiative: Option<Initiative>,
    /// The conditions that it is under.
    pub(super) conditions: Vec<Condition>,
    /// How it is doing.
    pub(super) health: Health,
    /// Whether only the GM knows of it.
    pub(super) hidden: bool,
    /// Only on a combatant that was added hidden and has not been revealed or renamed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) unnumbered: Option<Unnumbered>,
    #[serde(flatten)]
    pub(super) stats: Option<Stats>,
}

impl Row {
    /// What players and spectators may know of this combatant.
    pub(super) fn public(mut self) -> Option<Self> {
        self.stats.take_if(|_| !self.pc);
        self.conditions.iter_mut().for_each(Condition::redact);
        (!self.hidden).then_some(self)
    }
}

impl From<Combatant> for Row {
    fn from(combatant: Combatant) -> Self {
        let (effective_side, health) = (combatant.effective_side(), combatant.health());
        let Combatant {
            id, name, pc, side, initiative, conditions, hidden, unnumbered, stats, ..
        } = combatant;
        Self {
            id,
            name,
            pc,
            side,
            effective_side,
            initiative,
            conditions,
            health,
            hidden,
            unnumbered,
            stats: Some(stats),
        }
    }
}

impl TryFrom<Row> for Combatant {
    type Error = FoldError;

    fn try_from(row: Row) -> Result<Self, FoldError> {
        let Row {
            id,
            name,
            pc,
            side,
            initiative,
            conditions,
            hidden,
            unnumbered,
            stats,
            health,
            ..
        } = row;
        let stats = stats.ok_or_else(|| FoldError::new(format!("{id} has no readable numbers")))?;
        Ok(Self {
            id,
            name,
            pc,
            side,
            initiative,
            conditions,
            hidden,
            unnumbered,
            fate: health.as_fate(),
            stats,
        })
    }
}
