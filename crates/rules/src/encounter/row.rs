//! A combatant as views and events show it.
#![expect(clippy::disallowed_types, reason = "serde derives float visitors for `flatten`")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{FoldError, Id, Name};

use super::combatant::{Combatant, Health, Side, Signed, Stats, Unnumbered};
use super::condition::Condition;
use super::initiative::{Decimal, Hundredths, Initiative};

/// A combatant. Of a non-PC, players and spectators get no number but `initiative`: the other
/// fields are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Combatant")]
pub(crate) struct Row<I = Signed> {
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
    /// Its place in the order, highest first. A view has its decimals; an event rounds it down.
    pub(super) initiative: Option<I>,
    /// Only in an event, and only if there are any: the hundredths that `initiative` leaves out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) initiative_hundredths: Option<Hundredths>,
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
    pub(super) fn exact_initiative(&self) -> Option<Initiative> {
        self.initiative.map(|whole| Initiative::new(whole, self.initiative_hundredths))
    }

    /// As a view shows it. Events are logged, and a log holds only whole numbers.
    pub(super) fn with_decimals(self) -> Row<Decimal> {
        Row {
            initiative: self.exact_initiative().map(Decimal),
            initiative_hundredths: None,
            id: self.id,
            name: self.name,
            pc: self.pc,
            side: self.side,
            effective_side: self.effective_side,
            conditions: self.conditions,
            health: self.health,
            hidden: self.hidden,
            unnumbered: self.unnumbered,
            stats: self.stats,
        }
    }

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
            initiative: initiative.map(Initiative::whole),
            initiative_hundredths: initiative.and_then(Initiative::fraction),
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
        let initiative = row.exact_initiative();
        let Row { id, name, pc, side, conditions, hidden, unnumbered, stats, health, .. } = row;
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
