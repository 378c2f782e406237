use serde_json::{Value, json};
use skald_testkit::{Table, gm};

use super::household::*;

fn thousand(make: impl Fn(String) -> Value) -> Value {
    (0..1000).map(|n| make(format!("{n}x"))).collect()
}

#[test]
fn a_household_holds_a_thousand_heroes() {
    let mut table = Table::new("chores", Value::Null).without_twin();
    for n in 0..1000 {
        table.ok(&gm(), add_hero(json!({"id": format!("h{n}")})));
    }
    table.refused(&gm(), add_hero(json!({})), "game_full");
}

#[test]
fn a_full_compendium_can_still_be_edited() {
    let powers = thousand(|id| json!({"id": id, "name": id, "scope": "in-game", "mp": 1}));
    let mut table = Table::new("chores", json!({"powers": powers})).without_twin();
    table.refused(&gm(), save_power("Zap", json!({})), "game_full");
    table.ok(&gm(), save_power("7x", json!({"mp": 7})));
}

#[test]
fn a_grant_that_does_not_fit_is_refused_whole() {
    let (names, pack) = (thousand(Value::from), thousand(|name| json!({"name": name})));
    let sheet = json!({"items": names, "pack": pack, "powers": names});
    let mut ada = Household::in_household(json!({"powers": []}), sheet);
    ada.by_gm(json!({"type": "grant", "xp": 1, "gp": 1}));
    for gift in [
        json!({"items": ["Mop"]}),
        json!({"pack": [{"name": "Mop"}]}),
        json!({"pack": [{"name": "7X", "qty": 1_000_000}]}),
        json!({"powers": ["zap"]}),
        json!({"ap": 1_000_000}),
        json!({"xp": 1_000_000}),
        json!({"gp": 1_000_000}),
    ] {
        ada.gm_refused(with(json!({"type": "grant", "ap": 1}), gift), "game_full");
    }
    ada.by_gm(
        json!({"type": "grant", "items": ["7X"], "pack": [{"name": "7X"}], "powers": ["7X"]}),
    );
}

#[test]
fn the_largest_numbers_play_out() {
    let most = 1_000_000;
    let mut ada = Household::at_home(json!({"max_hp": most, "ap": most}));
    let chores: Value =
        (0..200).map(|n| json!({"id": n.to_string(), "name": "Sock", "minutes": most})).collect();
    let fight = start_fight(json!({"hp": most, "attack": most, "minutes": most}));
    ada.by_gm(with(fight, json!({"chores": chores, "reward": {"xp": most, "ap": most}})));
    ada.ok(item("Fire Wand"));
    ada.0 = ada.0.without_twin();
    let last = (0..200).map(|n| ada.ok(tackle(&n.to_string()))).collect::<Vec<_>>().remove(199);
    assert_eq!(last.data("FightWon")["reward"]["xp"], most);
    assert_eq!((ada.clock().1, ada.sheet()["ap"].take()), (301 * most, json!(most)));
}

#[test]
fn past_fights_and_old_powers_leave_nothing_behind() {
    let mut ada = Household::at_home(json!({}));
    let mut size_after = |rounds| {
        for _ in 0..rounds {
            ada.by_gm(start_fight(json!({"escape_percent": 100})));
            ada.0.ok(&gm(), save_power("Haste", json!({})));
            ada.ok(bare("run_away"));
        }
        ada.0.game().snapshot().unwrap().replace(|c: char| c.is_ascii_digit(), "").len()
    };
    assert_eq!(size_after(1), size_after(20));
}

#[test]
fn a_household_holds_two_hundred_routines_and_can_still_edit_them() {
    let mut table = Table::new("chores", Value::Null).without_twin();
    for n in 0..200 {
        table.ok(&gm(), save_routine(json!({"id": format!("r{n}")})));
    }
    table.refused(&gm(), save_routine(json!({})), "game_full");
    table.ok(&gm(), save_routine(json!({"id": "r7"})));
}
