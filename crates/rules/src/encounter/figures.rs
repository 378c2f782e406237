//! The numbers in events, which players and spectators get only in part.
#![expect(clippy::disallowed_types, reason = "serde derives float visitors for `flatten`")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Int, Name};

use super::combatant::{DeathSaves, Signed};

pub(super) type D20 = Int<1, 20>;

/// A combatant's hit points after an event. Players and spectators get them only for a PC.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Vitals {
    /// Its hit points; null without `max_hp`.
    pub(super) hp: Option<Amount>,
    /// Its temporary hit points.
    pub(super) temp_hp: Amount,
    /// Its death saves.
    pub(super) death_saves: DeathSaves,
}

/// What a blow did.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Wound {
    /// What was given or rolled.
    pub(super) amount: Amount,
    /// What this target took of it, temporary hit points included.
    pub(super) damage: Int<0, 2_000_000>,
    /// The DC of its save to keep concentrating; null if it has none to make.
    pub(super) concentration_dc: Option<Amount>,
    #[serde(flatten)]
    pub(super) vitals: Vitals,
}

/// What the encounter was worth. It tells of non-PCs, hidden ones too, so only a GM gets it.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Award {
    /// The XP of the defeated enemies.
    pub(super) xp: i64,
    /// How many PCs share it.
    pub(super) pcs: i64,
    /// Each PC's share, rounded down.
    pub(super) share: i64,
    /// The enemies that it pays for: those removed while defeated, then those still there. Records
    /// of revision 1 lack it, and pay for the non-PCs at 0 hit points on either side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) defeated: Option<Vec<Defeated>>,
}

/// An enemy that was defeated.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DefeatedEnemy")]
pub(super) struct Defeated {
    /// Its id.
    pub(super) id: Id,
    /// Its name.
    pub(super) name: Name,
    /// What it was worth.
    pub(super) xp: i64,
}

/// An attack roll.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct AttackRoll {
    /// The attack's name.
    pub(super) attack: Name,
    /// The d20 that counted.
    pub(super) roll: D20,
    /// That and the attack's bonus.
    pub(super) total: Signed,
}

/// A saving throw's roll.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct SaveRoll {
    /// What it had to reach.
    pub(super) dc: Amount,
    /// The d20.
    pub(super) roll: D20,
    /// That and the combatant's save.
    pub(super) total: Signed,
}
