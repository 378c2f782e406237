//! How hard an encounter is. [`Breakdown::new`] is the one place that says.

mod route;
mod tables;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::Number;
use skald_core::{Amount, Id, Name};

use super::combatant::{Combatant, Level, Side, Stats};
use super::edition::Edition;
use crate::cr::Cr;

pub(super) use self::route::ROUTE;

/// A degree of difficulty. 2024 has `low`, `moderate` and `high`; 2014 has `easy`, `medium`,
/// `hard` and `deadly`. Below them all is `trivial`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Tier {
    Trivial,
    Low,
    Moderate,
    High,
    Easy,
    Medium,
    Hard,
    Deadly,
}

/// How hard an encounter is, and why. Hidden and downed combatants count.
#[derive(Serialize, JsonSchema)]
pub(super) struct Breakdown {
    /// The rules that rated it.
    edition: Edition,
    /// Whether to show the indicator: some PC has a level and some combatant has a CR.
    visible: bool,
    /// The highest budget that `adjusted_xp` reaches, else `trivial`. Null, shown as a dash, when
    /// nobody on the party side has a level.
    tier: Option<Tier>,
    /// The lowest budget that `adjusted_xp` does not exceed. Null above them all, or with no `tier`.
    fits: Option<Tier>,
    /// The party's XP budget for each of the edition's tiers.
    budget: BTreeMap<Tier, i64>,
    /// The XP of the enemies that have a CR.
    enemy_xp: i64,
    /// The XP of the party-side combatants that have a CR.
    allied_xp: i64,
    /// `enemy_xp` less `allied_xp`, never below 0.
    net_xp: i64,
    /// From 0.5 to 5 in 2014, by the numbers of enemies and of party members. Always 1 in 2024.
    #[serde(rename = "multiplier", serialize_with = "halves_as_decimal")]
    #[schemars(with = "Number")]
    multiplier_halves: i64,
    /// `net_xp` times `multiplier`, rounded down.
    adjusted_xp: i64,
    /// Everyone on the party side, in the encounter's order.
    party: Vec<Share>,
    /// Everyone on the enemy side, in the encounter's order.
    enemy: Vec<Share>,
    /// The sentence to show above the two columns.
    explanation: &'static str,
}

/// One combatant's part in the difficulty.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "DifficultyRow")]
struct Share {
    /// The combatant's id.
    id: Id,
    /// Its name.
    name: Name,
    /// Its level, which counts only on the party side.
    level: Option<Level>,
    /// Its challenge rating.
    cr: Option<Cr>,
    /// What it adds to the total: negative for an ally, 0 without a CR.
    xp: i64,
}

impl Breakdown {
    /// Rates `combatants`. A thousand of them at a million XP each are far from overflowing.
    pub(super) fn new(edition: Edition, combatants: &[&Combatant]) -> Self {
        let column = |side| -> Vec<Share> {
            let on_side = combatants.iter().filter(|combatant| combatant.effective_side() == side);
            on_side.map(|combatant| Share::new(combatant)).collect()
        };
        let (party, enemy) = (column(Side::Party), column(Side::Enemy));
        let levels: Vec<Level> = party.iter().filter_map(|share| share.level).collect();
        let budget = budget(edition, &levels);

        let total = |shares: &[Share]| shares.iter().map(|share| share.xp).sum::<i64>();
        let (enemy_xp, allied_xp) = (total(&enemy), -total(&party));
        let net_xp = (enemy_xp - allied_xp).max(0);
        let monsters = enemy.iter().filter(|share| share.cr.is_some()).count();
        let multiplier_halves = tables::multiplier_halves(edition, monsters, levels.len());
        let adjusted_xp = net_xp * multiplier_halves / 2;

        let reached = budget.iter().rfind(|(_, xp)| adjusted_xp >= **xp);
        let within = budget.iter().find(|(_, xp)| adjusted_xp <= **xp);
        let rated = !levels.is_empty();
        Self {
            edition,
            visible: combatants.iter().any(|one| one.pc && one.stats.level.is_some())
                && combatants.iter().any(|one| one.stats.cr.is_some()),
            tier: rated.then(|| reached.map_or(Tier::Trivial, |(tier, _)| *tier)),
            fits: within.filter(|_| rated).map(|(tier, _)| *tier),
            budget,
            enemy_xp,
            allied_xp,
            net_xp,
            multiplier_halves,
            adjusted_xp,
            party,
            enemy,
            explanation: "Allied NPC XP is subtracted from encounter difficulty",
        }
    }
}

impl Share {
    fn new(combatant: &Combatant) -> Self {
        let (&Stats { level, cr, .. }, worth) = (&combatant.stats, worth(combatant));
        let xp = match combatant.effective_side() {
            Side::Party => -worth,
            Side::Enemy => worth,
        };
        Self { id: combatant.id.clone(), name: combatant.name.clone(), level, cr, xp }
    }
}

/// A combatant's XP: its own, or else its CR's; none without a CR.
pub(super) fn worth(combatant: &Combatant) -> i64 {
    xp_of(combatant.stats.cr, combatant.stats.xp)
}

pub(super) fn xp_of(cr: Option<Cr>, xp: Option<Amount>) -> i64 {
    cr.map_or(0, |cr| xp.map_or_else(|| tables::xp(cr), Amount::get))
}

fn budget(edition: Edition, levels: &[Level]) -> BTreeMap<Tier, i64> {
    let rows = || levels.iter().map(|level| tables::budgets(edition, *level));
    let tiers = tables::tiers(edition).iter().enumerate();
    tiers.map(|(column, tier)| (*tier, rows().filter_map(|row| row.get(column)).sum())).collect()
}

/// Writes 2 as `1` and 3 as `1.5`.
fn halves_as_decimal<S: Serializer>(halves: &i64, serializer: S) -> Result<S::Ok, S::Error> {
    let decimal = format!("{}{}", halves / 2, if halves % 2 == 0 { "" } else { ".5" });
    decimal.parse::<Number>().map_err(S::Error::custom)?.serialize(serializer)
}
