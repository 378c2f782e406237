//! One creature in the fight.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Int, MAX_NUMBER, Name};

use super::condition::Condition;
use super::initiative::Initiative;
use super::stat_block::{Attack, DamageTypes, Saves};
use crate::cr::Cr;

pub(super) type Level = Int<1, 20>;
pub(super) type MaxHp = Int<1>;
/// A bonus, or a total that has one in it.
pub(super) type Signed = Int<{ -MAX_NUMBER }>;

/// A combatant as the state holds it. Clients get a [`Row`](super::row::Row).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Combatant {
    pub(super) id: Id,
    pub(super) name: Name,
    pub(super) pc: bool,
    pub(super) side: Option<Side>,
    pub(super) initiative: Option<Initiative>,
    pub(super) conditions: Vec<Condition>,
    pub(super) hidden: bool,
    pub(super) unnumbered: Option<Unnumbered>,
    /// `Stable` or `Dead`: what hit points alone do not say.
    pub(super) fate: Option<Health>,
    pub(super) stats: Stats,
}

/// A combatant's numbers. Players and spectators get them only for a PC.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(super) struct Stats {
    /// Its character level. On the party side it adds to the budget.
    pub(super) level: Option<Level>,
    /// Its challenge rating.
    pub(super) cr: Option<Cr>,
    /// The XP that overrides its CR's; null unless one was given.
    pub(super) xp: Option<Amount>,
    /// Its hit points; null without `max_hp`.
    pub(super) hp: Option<Amount>,
    /// Its hit point maximum.
    pub(super) max_hp: Option<MaxHp>,
    /// Its temporary hit points.
    pub(super) temp_hp: Amount,
    /// Its death saves, which count while a PC is at 0 hit points.
    pub(super) death_saves: DeathSaves,
    /// Its armor class.
    pub(super) ac: Option<Amount>,
    /// Breaks ties of initiative; null counts as 0.
    pub(super) initiative_bonus: Option<Signed>,
    /// Its attacks; left out if it has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) attacks: Vec<Attack>,
    /// What it adds to each saving throw; left out if it has none.
    #[serde(default, skip_serializing_if = "Saves::is_empty")]
    pub(super) saves: Saves,
    /// The types of damage that it takes half of; left out if there are none.
    #[serde(default, skip_serializing_if = "DamageTypes::is_empty")]
    pub(super) resistances: DamageTypes,
    /// The types that it takes none of; left out if there are none.
    #[serde(default, skip_serializing_if = "DamageTypes::is_empty")]
    pub(super) immunities: DamageTypes,
    /// The types that it takes twice; left out if there are none.
    #[serde(default, skip_serializing_if = "DamageTypes::is_empty")]
    pub(super) vulnerabilities: DamageTypes,
}

/// How a combatant is doing, without its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Health {
    /// Above half its hit points, or it has no `max_hp`.
    Healthy,
    /// At half its hit points or less.
    Bloodied,
    /// At 0 hit points.
    Down,
    /// At 0 hit points, and no longer dying.
    Stable,
    /// Dead.
    Dead,
}

impl Health {
    pub(super) fn as_fate(self) -> Option<Self> {
        matches!(self, Self::Stable | Self::Dead).then_some(self)
    }
}

impl Combatant {
    pub(super) fn effective_side(&self) -> Side {
        self.side.unwrap_or(if self.pc { Side::Party } else { Side::Enemy })
    }

    pub(super) fn is_at_zero(&self) -> bool {
        self.stats.hp.is_some_and(|hp| hp.get() == 0)
    }

    /// At 0 hit points, or dead without having any.
    pub(super) fn is_out(&self) -> bool {
        self.is_at_zero() || self.fate == Some(Health::Dead)
    }

    pub(super) fn health(&self) -> Health {
        match self.stats.hp.zip(self.stats.max_hp) {
            Some((hp, _)) if hp.get() == 0 => self.fate.unwrap_or(Health::Down),
            Some((hp, max)) if hp.get() <= max.get() / 2 => Health::Bloodied,
            None if self.is_out() => Health::Dead,
            _ => Health::Healthy,
        }
    }
}

impl Stats {
    pub(super) fn is_hurt(&self) -> bool {
        self.hp.zip(self.max_hp).is_some_and(|(hp, max)| hp.get() < max.get())
    }

    /// One at full hit points stays so. The hurt keep theirs, up to the new maximum.
    pub(super) fn set_max_hp(&mut self, max_hp: Option<MaxHp>) {
        let hurt = self.hp.filter(|_| self.is_hurt());
        let full = max_hp.map(|max| Amount::clamped(max.get()));
        self.hp = full.map(|full| hurt.map_or(full, |hp| hp.min(full)));
        self.max_hp = max_hp;
    }
}

/// A side of the fight. It affects difficulty only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    /// Its level adds to the budget, and its XP is subtracted.
    Party,
    /// Its XP is added.
    Enemy,
}

/// A dying PC's count of death saves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(super) struct DeathSaves {
    /// The third makes it stable, and clears both counts.
    pub(super) successes: Int<0, 3>,
    /// The third kills it.
    pub(super) failures: Int<0, 3>,
}

/// How a hidden combatant was named. It gets a number, if it needs one, when it is revealed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(super) struct Unnumbered {
    /// The name that it was added under.
    pub(super) name: Name,
    /// Its place among the hidden of that name: 1 is the letter A.
    pub(super) place: u32,
}
