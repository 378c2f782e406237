//! Names as people type them.

use serde_json::json;
use skald_testkit::gm;

use super::household::*;

#[test]
fn an_item_is_found_without_its_accents_apostrophes_and_hyphens() {
    let mut ada = Household::fighting(json!({"items": ["THORS-HAMMER", "icewand"]}));
    for (typed, name) in [
        ("thors hammer", "Thor's Hammer"),
        ("Thór´s  Hammer", "Thor's Hammer"),
        ("ice-wand", "Ice Wand"),
    ] {
        assert_eq!(ada.ok(item(typed)).data("EffectApplied")["source"]["name"], name);
    }
    ada.refused(item("chronos clock"), "locked");
    ada.refused(item("wand"), "not_usable");
}

#[test]
fn a_potion_in_the_plural_is_that_potion_and_other_plurals_stay_apart() {
    let rows = ["Health Potions", "health-potion", "ÉLIXIRS", "Rope", "Ropes", "-", "'"];
    let mut ada = Household::fighting(json!({"hp": 1, "pack": rows.map(|n| json!({"name": n}))}));
    let names = json!(["Health Potion", "Elixir", "Rope", "Ropes", "-", "'"]);
    assert_eq!(column(&ada.sheet()["pack"], "name"), names);
    assert_eq!(ada.ok(potion("health potions")).data("PotionDrunk")["left"], 1);
}

#[test]
fn a_power_is_found_loosely_but_the_closer_spelling_wins() {
    let mut ada = Household::at_home(json!({}));
    ada.0.ok(&gm(), save_power("Café Break", json!({"id": "a", "battle_effect": "stun"})));
    ada.0.ok(&gm(), save_power("Cafe Break", json!({"id": "b", "battle_effect": "frost"})));
    let namesake = ada.0.ok(&gm(), save_power("Over-Clock", json!({})));
    assert_eq!(namesake.data("PowerSaved")["effect"], "stun");
    ada.ok(start_fight(json!({})));
    for (typed, effect) in [("cafe break", "frost"), ("CAFÉ BREAK", "stun"), ("cafe-break", "stun")]
    {
        assert_eq!(ada.ok(power(typed)).data("EffectApplied")["effect"], effect, "{typed}");
    }
}

#[test]
fn a_setups_items_and_classes_are_matched_loosely_too() {
    let setup = json!({"prices": {"ice-wand": 20}, "discounts": {"Maître d'": 50}});
    let ada = Household::in_household(setup, json!({"class": "maitre d"}));
    assert_eq!(ada.card("bag", "Ice Wand")["mp"], 10);
}

#[test]
fn chore_ids_are_exact() {
    let chores = ["mop-up", "mopup"].map(|id| json!({"id": id, "name": "Mop"}));
    let mut ada = Household::at_home(json!({}));
    ada.ok(with(start_fight(json!({})), json!({"chores": chores})));
    ada.ok(tackle("mopup"));
    assert_eq!(column(&ada.fight()["chores"], "status"), json!(["open", "done"]));
}
