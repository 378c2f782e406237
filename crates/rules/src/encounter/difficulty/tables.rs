//! The published figures. NOTICE says where they are from.

use super::{Edition, Tier};
use crate::cr::Cr;
use crate::encounter::combatant::Level;

/// XP by whole CR, from 0.
const XP: [i64; Cr::HIGHEST as usize + 1] = [
    10, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500,
    13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000,
    105_000, 120_000, 135_000, 155_000,
];

/// One character's low, moderate and high budgets, from level 1.
const BUDGETS_2024: [[i64; 3]; 20] = [
    [50, 75, 100],
    [100, 150, 200],
    [150, 225, 400],
    [250, 375, 500],
    [500, 750, 1100],
    [600, 1000, 1400],
    [750, 1300, 1700],
    [1000, 1700, 2100],
    [1300, 2000, 2600],
    [1600, 2300, 3100],
    [1900, 2900, 4100],
    [2200, 3700, 4700],
    [2600, 4200, 5400],
    [2900, 4900, 6200],
    [3300, 5400, 7800],
    [3800, 6100, 9800],
    [4500, 7200, 11_700],
    [5000, 8700, 14_200],
    [5500, 10_700, 17_200],
    [6400, 13_200, 22_000],
];

/// One character's easy, medium, hard and deadly thresholds, from level 1.
const BUDGETS_2014: [[i64; 4]; 20] = [
    [25, 50, 75, 100],
    [50, 100, 150, 200],
    [75, 150, 225, 400],
    [125, 250, 375, 500],
    [250, 500, 750, 1100],
    [300, 600, 900, 1400],
    [350, 750, 1100, 1700],
    [450, 900, 1400, 2100],
    [550, 1100, 1600, 2400],
    [600, 1200, 1900, 2800],
    [800, 1600, 2400, 3600],
    [1000, 2000, 3000, 4500],
    [1100, 2200, 3400, 5100],
    [1250, 2500, 3800, 5700],
    [1400, 2800, 4300, 6400],
    [1600, 3200, 4800, 7200],
    [2000, 3900, 5900, 8800],
    [2100, 4200, 6300, 9500],
    [2400, 4900, 7300, 10_900],
    [2800, 5700, 8500, 12_700],
];

/// The XP that a creature of this rating is worth.
pub(super) fn xp(cr: Cr) -> i64 {
    match cr {
        Cr::Eighth => 25,
        Cr::Quarter => 50,
        Cr::Half => 100,
        Cr::Whole(cr) => XP.get(usize::from(cr)).copied().unwrap_or_default(),
    }
}

/// The tiers that have a budget, lowest first.
pub(super) fn tiers(edition: Edition) -> &'static [Tier] {
    match edition {
        Edition::Of2024 => &[Tier::Low, Tier::Moderate, Tier::High],
        Edition::Of2014 => &[Tier::Easy, Tier::Medium, Tier::Hard, Tier::Deadly],
    }
}

/// One character's budget for each of the [`tiers`].
pub(super) fn budgets(edition: Edition, level: Level) -> &'static [i64] {
    let row = usize::try_from(level.get() - 1).unwrap_or_default();
    match edition {
        Edition::Of2024 => BUDGETS_2024.get(row).map_or(&[], |budgets| budgets),
        Edition::Of2014 => BUDGETS_2014.get(row).map_or(&[], |budgets| budgets),
    }
}

/// The multiplier in halves, for so many enemies with a CR and party members with a level.
pub(super) fn multiplier_halves(edition: Edition, enemies: usize, party: usize) -> i64 {
    let [small_party, usual, large_party] = match (edition, enemies) {
        (Edition::Of2024, _) | (_, 0) => [2, 2, 2],
        (_, 1) => [3, 2, 1],
        (_, 2) => [4, 3, 2],
        (_, 3..=6) => [5, 4, 3],
        (_, 7..=10) => [6, 5, 4],
        (_, 11..=14) => [8, 6, 5],
        _ => [10, 8, 6],
    };
    match party {
        1..=2 => small_party,
        6.. => large_party,
        _ => usual,
    }
}
