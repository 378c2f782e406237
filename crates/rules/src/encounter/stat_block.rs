//! What a stat block says of a creature: its attacks, saves and defences among the rest.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use skald_core::input::figure;
use skald_core::{Amount, Name, Problem};

use super::combatant::{MaxHp, Signed, Stats};
use super::terms::{Ability, DamageType, Movement, same_name};
use crate::cr::Cr;
use crate::nullable::or_default;
use crate::roll::Roll;

/// The most attacks that a creature has.
pub(super) const MAX_ATTACKS: usize = 20;
/// The most parts that an attack's damage has.
const MAX_DAMAGE_PARTS: usize = 5;
/// The most names in one list of a stat block.
const MAX_NAMES: usize = 20;

pub(super) type Saves = BTreeMap<Ability, Signed>;
pub(super) type DamageTypes = BTreeSet<DamageType>;
pub(super) type Speeds = BTreeMap<Movement, Amount>;

/// One of a creature's attacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Attack {
    /// What `attack` takes.
    pub(super) name: Name,
    /// What it adds to the d20.
    pub(super) bonus: Signed,
    /// What a hit deals. It may be empty.
    #[serde(default, deserialize_with = "or_default")]
    #[schemars(length(max = MAX_DAMAGE_PARTS))]
    pub(super) damage: Vec<DamagePart>,
}

/// The part of an attack's damage that is of one type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct DamagePart {
    /// How much.
    #[serde(serialize_with = "as_text")]
    pub(super) dice: Roll,
    /// Its type. Without one, no defence applies.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub(super) damage_type: Option<DamageType>,
}

/// A stat block prints even a flat 1 as text.
fn as_text<S: Serializer>(roll: &Roll, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(roll)
}

/// Checks that each of `attacks` can be told from the others, and that the lists are in bounds.
pub(super) fn check_attacks(attacks: &[Attack]) -> Result<(), Problem> {
    let invalid = |detail: String| Err(Problem::invalid(detail));
    if attacks.len() > MAX_ATTACKS {
        return invalid(format!("`attacks` takes at most {MAX_ATTACKS}, not {}.", attacks.len()));
    }
    for (index, Attack { name, damage, .. }) in attacks.iter().enumerate() {
        if damage.len() > MAX_DAMAGE_PARTS {
            return invalid(format!(
                "`attacks[{index}].damage` takes at most {MAX_DAMAGE_PARTS} parts, not {}.",
                damage.len()
            ));
        }
        if attacks.iter().take(index).any(|earlier| same_name(&earlier.name, name)) {
            return invalid(format!("`attacks` has \"{name}\" twice."));
        }
    }
    Ok(())
}

fn few_names<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<Name>, D::Error> {
    let names: Vec<Name> = or_default(field)?;
    match names.len() {
        ..=MAX_NAMES => Ok(names),
        count => Err(D::Error::custom(format!("takes at most {MAX_NAMES} names, not {count}"))),
    }
}

/// A creature in the shape of a bestiary entry, less its `type`. All but `name` may be left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatBlock {
    /// What `monster` takes.
    pub(super) name: Name,
    /// Such as `large`. It is kept, and no rule reads it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) size: Option<Name>,
    /// Its challenge rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cr: Option<Cr>,
    /// Overrides the XP of its CR.
    #[serde(default, deserialize_with = "figure", skip_serializing_if = "Option::is_none")]
    pub(super) xp: Option<Amount>,
    /// Its hit points; the average of `hit_dice` unless given.
    #[serde(default, deserialize_with = "figure", skip_serializing_if = "Option::is_none")]
    pub(super) max_hp: Option<MaxHp>,
    /// Its armor class.
    #[serde(default, deserialize_with = "figure", skip_serializing_if = "Option::is_none")]
    pub(super) ac: Option<Amount>,
    /// What it adds to a roll for initiative.
    #[serde(default, deserialize_with = "figure", skip_serializing_if = "Option::is_none")]
    pub(super) initiative_bonus: Option<Signed>,
    /// What `hp_roll` rolls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) hit_dice: Option<Roll>,
    /// Its speeds in feet. They are kept, and no rule reads them.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Speeds::is_empty")]
    pub(super) speed: Speeds,
    /// What it adds to each saving throw.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Saves::is_empty")]
    pub(super) saves: Saves,
    /// The types of damage that it takes half of.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) resistances: DamageTypes,
    /// The types that it takes none of.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) immunities: DamageTypes,
    /// The types that it takes twice.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) vulnerabilities: DamageTypes,
    /// The conditions that it is immune to. They are kept, and no rule reads them.
    #[serde(default, deserialize_with = "few_names", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MAX_NAMES))]
    pub(super) condition_immunities: Vec<Name>,
    /// Its attacks.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MAX_ATTACKS))]
    pub(super) attacks: Vec<Attack>,
    /// Other names that `monster` takes, where no monster has them as its own.
    #[serde(default, deserialize_with = "few_names", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MAX_NAMES))]
    pub(super) formerly: Vec<Name>,
}

impl StatBlock {
    /// Makes `stats` this creature's.
    pub(super) fn fill(&self, stats: &mut Stats) {
        (stats.cr, stats.xp, stats.ac) = (self.cr, self.xp.or(stats.xp), self.ac);
        stats.initiative_bonus = self.initiative_bonus;
        let average = self.hit_dice.map(|dice| MaxHp::clamped(dice.doubled_mean() / 2));
        stats.set_max_hp(self.max_hp.or(average));
        stats.attacks.clone_from(&self.attacks);
        stats.saves.clone_from(&self.saves);
        stats.resistances.clone_from(&self.resistances);
        stats.immunities.clone_from(&self.immunities);
        stats.vulnerabilities.clone_from(&self.vulnerabilities);
    }
}
