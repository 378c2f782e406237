use serde_json::{Value, json};
use skald_testkit::gm;

use super::household::*;

fn redeem(power: &str) -> Value {
    json!({"type": "redeem_power", "power": power})
}

fn spend(gp: i64) -> Value {
    json!({"type": "spend", "gp": gp, "on": "a comic"})
}

/// Television costs 30 MP, and the Cinema needs 500 AP.
fn with_treats(sheet: Value) -> Household {
    let mut ada = Household::at_home(sheet);
    ada.0.ok(&gm(), save_power("Television", json!({"scope": "real-life", "mp": 30})));
    ada.0.ok(&gm(), save_power("Cinema", json!({"scope": "real-life", "ap": 500})));
    ada
}

#[test]
fn a_real_life_power_is_redeemed_for_its_bill() {
    for (class, bill) in [("Knight", 30), ("Sage", 15)] {
        let mut ada = with_treats(json!({"class": class}));
        assert_eq!(column(&ada.sheet()["rewards"], "mp"), json!([bill]));
        let told = ada.ok(redeem("TELEVISION"));
        assert_eq!(told.lines(), format!("Ada redeems Television for {bill} MP."));
        assert_eq!(told.data("PowerRedeemed")["mp"], 1000 - bill);
        assert_eq!(ada.sheet()["mp"], 1000 - bill);
    }
}

#[test]
fn redeeming_is_refused_as_casting_is_and_in_a_fight() {
    let mut ada = with_treats(json!({"mp": 29}));
    ada.refused(redeem("haste"), "not_usable");
    ada.refused(redeem("pony"), "not_usable");
    assert_eq!(ada.refused(redeem("cinema"), "locked"), "Locked: reach 500 AP to learn Cinema.");
    let detail = ada.refused(redeem("television"), "not_enough_mp");
    assert_eq!(ada.card("rewards", "Television")["reason"], detail);
    ada.by_gm(json!({"type": "grant", "powers": ["Cinema"]}));
    ada.ok(redeem("cinema"));
    ada.ok(start_fight(json!({})));
    let detail = ada.refused(redeem("cinema"), "in_fight");
    assert_eq!(ada.card("rewards", "Cinema")["reason"], detail);
}

#[test]
fn a_hero_keeps_the_xp_and_gp_of_rewards_and_grants() {
    let mut ada = Household::at_home(json!({}));
    let told = ada.by_gm(json!({"type": "grant", "xp": 7, "gp": 2}));
    assert_eq!(told.lines(), "Ada receives 7 XP and 2 GP.");
    ada.by_gm(with(start_fight(json!({})), json!({"reward": {"xp": 30, "gp": 9}})));
    assert_eq!(fields(&ada.win(), ["xp", "gp"]), json!([37, 11]));
    assert_eq!(fields(&ada.sheet(), ["xp", "gp"]), json!([37, 11]));
}

#[test]
fn gp_is_spent_down_to_nothing_and_no_further() {
    let mut ada = Household::at_home(json!({}));
    ada.by_gm(json!({"type": "grant", "gp": 5}));
    assert_eq!(ada.gm_refused(spend(6), "not_enough_gp"), "Ada has 5 GP, and needs 6.");
    assert_eq!(ada.by_gm(spend(5)).lines(), "Ada spends 5 GP on a comic.");
    assert_eq!(ada.sheet()["gp"], 0);
}
