//! The creatures of the SRD 5.2.1, shortened; see NOTICE. A decision never reads them: a command
//! is logged with the entry that it named.

use std::sync::LazyLock;

use schemars::{JsonSchema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skald_core::{
    Amount, FoldError, Name, OpenRoute, OpenRouteMethod, Problem, Refusal, Text, input,
};

use super::combatant::{Initiative, MaxHp, Stats};
use crate::cr::Cr;

static MONSTERS: LazyLock<Vec<Monster>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("bestiary.json")).expect("the tests read the bestiary")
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
    initiative_bonus: Initiative,
}

/// What the bestiary had under a name.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct BestiaryReading {
    /// The creature, if there was one.
    pub(super) entry: Option<Monster>,
    /// Otherwise, the names nearest to the one given.
    nearest: Vec<Name>,
}

impl Monster {
    pub(super) fn fill(&self, stats: &mut Stats) {
        (stats.cr, stats.ac) = (Some(self.cr), Some(self.ac));
        stats.initiative_bonus = Some(self.initiative_bonus);
        stats.set_max_hp(Some(self.max_hp));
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
            let typed = folded(name);
            let entry = MONSTERS.iter().find(|monster| folded(&monster.name) == typed).cloned();
            Self { nearest: if entry.is_some() { Vec::new() } else { nearest(&typed) }, entry }
        });
        Ok(())
    }

    /// Refuses a `monster` for which the bestiary had nothing.
    pub(super) fn require(monster: Option<&Name>, reading: Option<&Self>) -> Result<(), Refusal> {
        let Some(name) = monster.filter(|_| reading.is_none_or(|read| read.entry.is_none())) else {
            return Ok(());
        };
        let nearest: Vec<_> =
            reading.iter().flat_map(|read| &read.nearest).map(Name::as_str).collect();
        let detail = format!("The bestiary has no \"{name}\". Nearest: {}.", nearest.join(", "));
        Err(Refusal::new("no_such_monster", detail).with("nearest", nearest))
    }
}

/// Lower case, single spaces for hyphens and gaps, and no apostrophes.
fn folded(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "").replace('-', " ");
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name that holds what was typed is as near as a slip of one letter: "goblin" finds the goblins.
fn nearest(typed: &str) -> Vec<Name> {
    let distance = |name: String| {
        let to_a_word = name.split(' ').map(|word| strsim::osa_distance(typed, word) + 1).min();
        let to_a_part = if name.contains(typed) { 1 } else { to_a_word.unwrap_or(usize::MAX) };
        strsim::osa_distance(typed, &name).min(to_a_part)
    };
    let mut names: Vec<_> = MONSTERS.iter().map(|m| (distance(folded(&m.name)), &m.name)).collect();
    names.sort_unstable();
    names.into_iter().take(5).map(|(_, name)| name.clone()).collect()
}

/// A search of the bestiary.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "BestiarySearch")]
struct Search {
    /// Words that a creature's name must all hold, in any case. Without it, every creature.
    q: Option<Text<100, true>>,
}

/// What a search found.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BestiaryMatches")]
struct Found {
    /// An exact match first, then names that start with the words, then the rest; each by name.
    monsters: Vec<Monster>,
}

fn search(request: &Value) -> Result<Value, Problem> {
    let Search { q } = input::typed(request, "")?;
    let typed = folded(q.as_deref().unwrap_or_default());
    let named = MONSTERS.iter().map(|monster| (folded(&monster.name), monster));
    let mut found: Vec<_> =
        named.filter(|(name, _)| typed.split(' ').all(|word| name.contains(word))).collect();
    found.sort_by_key(|(name, _)| (*name != typed, !name.starts_with(&typed)));
    let monsters = found.into_iter().map(|(_, monster)| monster.clone()).collect();
    Ok(serde_json::to_value(Found { monsters }).map_err(FoldError::new)?)
}
