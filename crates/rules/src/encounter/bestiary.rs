//! The creatures of the SRD 5.2.1, shortened; see NOTICE. A decision never reads them: a command
//! is logged with the entry that it named.

use std::iter::successors;
use std::sync::LazyLock;

use schemars::{JsonSchema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skald_core::{Amount, FoldError, Name, OpenRoute, OpenRouteMethod, Problem, Text, input};

use super::combatant::{MaxHp, Signed};
use super::stat_block::{Attack, DamageTypes, Saves, Speeds, StatBlock};
use super::terms::name_key;
use crate::cr::Cr;
use crate::folding::fold;
use crate::roll::Roll;

static MONSTERS: LazyLock<Vec<Monster>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("bestiary.json")).expect("the tests read the bestiary")
});

/// Each monster's name and former names, folded, in the order of `MONSTERS`.
static KEYS: LazyLock<Vec<(String, Vec<String>)>> = LazyLock::new(|| {
    let former = |monster: &Monster| monster.formerly.iter().map(|name| fold(name)).collect();
    MONSTERS.iter().map(|monster| (fold(&monster.name), former(monster))).collect()
});

pub(super) const ROUTE: OpenRoute = OpenRoute {
    name: "bestiary",
    method: OpenRouteMethod::Get,
    summary: "Searches the bestiary",
    answer: search,
    request_schema: SchemaGenerator::into_root_schema_for::<Search>,
    answer_schema: SchemaGenerator::into_root_schema_for::<Found>,
};

/// A creature of the bestiary.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BestiaryEntry")]
pub(super) struct Monster {
    /// What `monster` takes.
    pub(super) name: Name,
    /// From `tiny` to `gargantuan`.
    size: Name,
    /// Such as `dragon`.
    #[serde(rename = "type")]
    sort: Name,
    /// Its challenge rating.
    cr: Cr,
    /// The XP that the SRD prints for it.
    xp: Amount,
    /// Its average hit points.
    max_hp: MaxHp,
    /// Its armor class.
    ac: Amount,
    /// What it adds to a roll for initiative.
    initiative_bonus: Signed,
    /// What `hp_roll` rolls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hit_dice: Option<Roll>,
    /// Its speeds, in feet.
    #[serde(default, skip_serializing_if = "Speeds::is_empty")]
    speed: Speeds,
    /// What it adds to each saving throw.
    #[serde(default, skip_serializing_if = "Saves::is_empty")]
    saves: Saves,
    /// The types of damage that it takes half of.
    #[serde(default, skip_serializing_if = "DamageTypes::is_empty")]
    resistances: DamageTypes,
    /// The types that it takes none of.
    #[serde(default, skip_serializing_if = "DamageTypes::is_empty")]
    immunities: DamageTypes,
    /// The types that it takes twice.
    #[serde(default, skip_serializing_if = "DamageTypes::is_empty")]
    vulnerabilities: DamageTypes,
    /// The conditions that it is immune to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    condition_immunities: Vec<Name>,
    /// Its attacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    attacks: Vec<Attack>,
    /// The 2014 names that it replaces, which `monster` also takes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    formerly: Vec<Name>,
}

/// What the bestiary had under a name.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct BestiaryReading {
    /// The creature, if there was one.
    pub(super) entry: Option<Monster>,
    /// Otherwise, the names nearest to the one given.
    pub(super) nearest: Vec<Name>,
}

impl From<&Monster> for StatBlock {
    fn from(monster: &Monster) -> Self {
        let monster = monster.clone();
        Self {
            name: monster.name,
            size: Some(monster.size),
            cr: Some(monster.cr),
            // Its XP is left to its CR, so that it follows when the CR is edited.
            xp: None,
            max_hp: Some(monster.max_hp),
            ac: Some(monster.ac),
            initiative_bonus: Some(monster.initiative_bonus),
            hit_dice: monster.hit_dice,
            speed: monster.speed,
            saves: monster.saves,
            resistances: monster.resistances,
            immunities: monster.immunities,
            vulnerabilities: monster.vulnerabilities,
            condition_immunities: monster.condition_immunities,
            attacks: monster.attacks,
            formerly: monster.formerly,
        }
    }
}

impl BestiaryReading {
    /// Fills in the `reading` of a new command that names `monster`.
    pub(super) fn resolve(
        monster: Option<&Name>,
        reading: &mut Option<Self>,
    ) -> Result<(), Problem> {
        if reading.is_some() {
            return Err(Problem::invalid("`bestiary` is written by the server. Send `monster`."));
        }
        *reading = monster.map(|name| {
            let typed = name_key(name);
            let is_typed = |name: &String| spells(name, &typed);
            let place = KEYS.iter().position(|(name, _)| is_typed(name));
            let place = place.or_else(|| KEYS.iter().position(|(_, old)| old.iter().any(is_typed)));
            let entry = place.and_then(|place| MONSTERS.get(place)).cloned();
            let names = MONSTERS.iter().map(|monster| &monster.name);
            Self { nearest: if entry.is_some() { Vec::new() } else { nearest(name, names) }, entry }
        });
        Ok(())
    }

    /// Whether its entry has any of what a stat block has beyond the eight plain figures.
    pub(super) fn is_whole(&self) -> bool {
        self.entry.as_ref().is_some_and(|entry| {
            entry.hit_dice.is_some()
                || !entry.speed.is_empty()
                || !entry.saves.is_empty()
                || !entry.resistances.is_empty()
                || !entry.immunities.is_empty()
                || !entry.vulnerabilities.is_empty()
                || !entry.condition_immunities.is_empty()
                || !entry.attacks.is_empty()
                || !entry.formerly.is_empty()
        })
    }
}

/// Whether `key` is the [`name_key`] of a name that is already folded.
fn spells(folded: &str, key: &str) -> bool {
    folded.chars().filter(|c| *c != ' ').eq(key.chars())
}

/// Whether `word` is in a folded name, or runs its words together from the start of one.
fn holds(folded: &str, word: &str) -> bool {
    let mut tails = successors(Some(folded), |tail| tail.split_once(' ').map(|(_, rest)| rest));
    folded.contains(word) || tails.any(|tail| tail.replace(' ', "").starts_with(word))
}

/// The five of `names` nearest to `typed`. One that holds what was typed is as near as a slip of
/// one letter: "dragon" finds dragons.
pub(super) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a Name>) -> Vec<Name> {
    let typed = &fold(typed);
    let distance = |name: String| {
        let to_a_word = name.split(' ').map(|word| strsim::osa_distance(typed, word) + 1).min();
        let to_a_part = if name.contains(typed) { 1 } else { to_a_word.unwrap_or(usize::MAX) };
        strsim::osa_distance(typed, &name).min(to_a_part)
    };
    let mut names: Vec<_> = names.map(|name| (distance(fold(name)), name)).collect();
    names.sort_unstable();
    names.into_iter().take(5).map(|(_, name)| name.clone()).collect()
}

/// A search of the bestiary.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "BestiarySearch")]
struct Search {
    /// Words that a creature's name, or a 2014 name of it, must all hold, in any case. Without it,
    /// every creature.
    q: Option<Text<100, true>>,
}

/// What a search found.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BestiaryMatches")]
struct Found {
    /// What `monster` would find first, then names that start with the words, then the rest; each
    /// by name.
    monsters: Vec<Monster>,
}

fn search(request: &Value) -> Result<Value, Problem> {
    let Search { q } = input::typed(request, "")?;
    let typed = fold(q.as_deref().unwrap_or_default());
    let matches = |name: &String| typed.split(' ').all(|word| holds(name, word));
    let key = name_key(&typed);
    let named = KEYS.iter().zip(MONSTERS.iter());
    let mut found: Vec<_> =
        named.filter(|((name, former), _)| matches(name) || former.iter().any(matches)).collect();
    found.sort_by_key(|((name, former), _)| {
        (
            !spells(name, &key),
            !former.iter().any(|old| spells(old, &key)),
            !name.starts_with(&typed),
        )
    });
    let monsters = found.into_iter().map(|(_, monster)| monster.clone()).collect();
    Ok(serde_json::to_value(Found { monsters }).map_err(FoldError::new)?)
}
