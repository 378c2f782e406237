use serde_json::{Value, json};
use skald_testkit::{Table, gm, player};

use super::household::*;

fn remove(id: &str) -> Value {
    json!({"type": "remove_power", "id": id})
}

#[test]
fn the_compendium_starts_with_nine_presets() {
    let powers = Table::new("chores", Value::Null).view(&gm())["compendium"].take();
    let row = |power| fields(power, ["id", "effect", "mp", "ap"]);
    assert_eq!(
        powers.as_array().unwrap().iter().map(row).collect::<Value>(),
        json!([
            ["haste", "kindle", 10, 20],
            ["slow", "frost", 5, 10],
            ["stop", "time-stop", 25, 40],
            ["rewind", "recall", 40, 60],
            ["debug", "weaken", 15, 20],
            ["overclock", "stun", 30, 50],
            ["system-restore", "heal", 50, 80],
            ["quick-save", null, 5, 10],
            ["quantum-computing", null, 45, 70],
        ])
    );
}

#[test]
fn a_powers_effect_is_its_own_or_else_the_presets_of_its_name() {
    let mut table = Table::new("chores", Value::Null);
    for (name, changes, effect) in [
        ("Zap", json!({"battle_effect": "stun"}), Some("stun")),
        ("Zap", json!({}), None),
        ("HASTE", json!({"id": "mine"}), Some("kindle")),
        ("Hurry", json!({"id": "haste"}), None),
        ("Haste", json!({"battle_effect": "heal"}), Some("heal")),
        ("Haste", json!({"battle_effect": "none"}), None),
        ("Haste", json!({"battle_effect": "meteor"}), None),
        ("Haste", json!({"scope": "real-life"}), None),
        ("Zap", json!({"scope": "real-life", "battle_effect": "stun"}), None),
    ] {
        let told = table.ok(&gm(), save_power(name, changes.clone()));
        assert_eq!(told.data("PowerSaved")["effect"], json!(effect), "{name} {changes}");
    }
    let ids = column(&table.view(&gm())["compendium"], "id");
    assert_eq!((&ids[0], ids.as_array().unwrap().len()), (&json!("haste"), 11));
}

#[test]
fn a_power_unlocks_at_its_ap_or_by_its_id() {
    let mut ada = Household::at_home(json!({"ap": 19, "powers": ["stop", "quick-save", "Zap"]}));
    assert_eq!(column(&ada.sheet()["powers"], "id"), json!(["slow", "stop"]));
    ada.by_gm(json!({"type": "grant", "ap": 1}));
    ada.0.ok(&gm(), save_power("Zap", json!({"ap": 999, "battle_effect": "stun"})));
    let ids = json!(["haste", "slow", "stop", "debug", "zap"]);
    assert_eq!(column(&ada.sheet()["powers"], "id"), ids);
    ada.gm_refused(json!({"type": "grant", "powers": ["No Such"]}), "no_such_power");
}

#[test]
fn a_removed_power_is_gone() {
    let mut ada = Household::at_home(json!({}));
    assert_eq!(ada.0.ok(&gm(), remove("Haste")).data("PowerRemoved")["id"], "haste");
    ada.0.refused(&gm(), remove("haste"), "no_such_power");
    ada.ok(start_fight(json!({})));
    ada.refused(power("haste"), "not_usable");
}

#[test]
fn each_fight_keeps_the_compendium_that_it_began_with() {
    let mut ada = Household::facing(json!({"escape_percent": 100}), json!({}));
    let join = |table: &mut Table, id| {
        table.ok(&gm(), add_hero(json!({"id": id, "ap": 100})));
        table.ok(&player(id), start_fight(json!({})));
    };
    let bill = |table: &mut Table, id| {
        table.ok(&player(id), power("slow")).data("EffectApplied")["mp_spent"].clone()
    };
    join(&mut ada.0, "bob");
    ada.0.ok(&gm(), save_power("Slow", json!({"mp": 7})));
    ada.0.ok(&gm(), save_power("Zap", json!({"battle_effect": "stun"})));
    join(&mut ada.0, "cleo");
    ada.0.ok(&gm(), remove("slow"));
    assert_eq!(["ada", "bob", "cleo"].map(|id| bill(&mut ada.0, id)), [5, 5, 7]);
    assert_eq!(ada.card("powers", "Slow")["mp"], 5);
    ada.refused(power("zap"), "not_usable");

    ada.ok(bare("run_away"));
    assert_eq!(ada.card("powers", "Zap")["mp"], 1);
    assert_eq!(["bob", "cleo"].map(|id| bill(&mut ada.0, id)), [5, 7]);
    ada.ok(start_fight(json!({})));
    ada.refused(power("slow"), "not_usable");
}

#[test]
fn a_name_that_two_powers_share_means_the_one_on_the_heros_sheet() {
    let mut ada = Household::at_home(json!({}));
    ada.0.ok(&gm(), save_power("Nap", json!({"scope": "real-life"})));
    ada.0.ok(&gm(), save_power("Nap", json!({"id": "doze", "battle_effect": "stun"})));
    ada.ok(start_fight(json!({})));
    assert_eq!(ada.ok(power("Nap")).data("EffectApplied")["effect"], "stun");
    ada.refused(power("nap"), "not_usable");
}

#[test]
fn a_blank_effect_counts_as_none_and_wins_over_the_preset() {
    for blank in ["", " "] {
        let mut ada = Household::at_home(json!({}));
        let told = ada.0.ok(&gm(), save_power("Haste", json!({"battle_effect": blank})));
        assert_eq!(told.data("PowerSaved")["battle_effect"], "none");
        ada.by_gm(start_fight(json!({})));
        ada.refused(power("Haste"), "not_usable");
    }
}

#[test]
fn a_power_saved_under_a_removed_ones_id_is_locked() {
    let mut ada = Household::at_home(json!({"ap": 0, "powers": ["haste", "slow"]}));
    ada.0.ok(&gm(), add_hero(json!({"id": "bob"})));
    assert_eq!(ada.0.ok(&gm(), remove("haste")).data("PowerRemoved")["taken_from"], json!(["ada"]));
    ada.0.ok(&gm(), save_power("Haste", json!({"ap": 500})));
    ada.0.ok(&gm(), save_power("Slow", json!({"ap": 500})));
    ada.ok(start_fight(json!({})));
    ada.refused(power("haste"), "locked");
    ada.ok(power("slow"));
}

#[test]
fn a_granted_power_that_is_removed_lasts_until_the_fight_ends_or_it_is_taken_back() {
    let mut ada = Household::fighting(json!({"ap": 0, "powers": ["slow", "overclock"]}));
    for name in ["Slow", "Overclock"] {
        ada.0.ok(&gm(), remove(name));
        ada.0.ok(&gm(), save_power(name, json!({"ap": 500})));
        ada.ok(power(name));
    }
    ada.by_gm(json!({"type": "take_back", "powers": ["overclock"]}));
    ada.refused(power("overclock"), "locked");
    ada.win();
    ada.ok(start_fight(json!({})));
    ada.refused(power("slow"), "locked");
}
