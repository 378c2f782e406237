use serde_json::{Value, json};
use skald_testkit::{Table, gm, player};

use super::household::*;

#[test]
fn a_hero_needs_only_an_id_and_a_name() {
    let mut ada = Household(Table::new("chores", Value::Null));
    let told = ada.0.ok(&gm(), add_hero(json!({"hp": null, "items": null, "class": null})));
    assert_eq!(
        (told.types(), told.lines()),
        (vec!["HeroAdded"], "Ada joins the household.".into())
    );
    let names = ["class", "hp", "max_hp", "mp", "max_mp", "ap", "hands", "pack", "fight"];
    assert_eq!(fields(&ada.sheet(), names), json!([null, 100, 100, 100, 100, 0, [], [], null]));
}

#[test]
fn a_taken_id_is_refused() {
    Household::at_home(json!({})).0.refused(
        &gm(),
        add_hero(json!({"name": "Eve"})),
        "already_exists",
    );
}

#[test]
fn an_unknown_hero_is_refused_before_anything_else() {
    let mut table = Table::new("chores", Value::Null);
    let equip = json!({"type": "equip", "hands": []});
    let named = [equip, start_fight(json!({})), tackle("x"), item("x"), power("x"), potion("x")];
    let plain = ["grant", "rest", "defend", "run_away", "pause", "resume"].map(bare);
    for command in named.into_iter().chain(plain) {
        table.refused(&gm(), with(command, json!({"actor": "eve"})), "no_such_hero");
    }
    table.refused(&player("eve"), bare("defend"), "no_such_hero");
}

#[test]
fn pack_rows_of_one_name_merge_and_count_at_least_one() {
    let ada = Household::at_home(json!({"pack": [
        {"name": "ether", "qty": 2}, {"name": "Ann’s Rope"}, {"name": "ETHER", "quantity": 3},
        {"name": "ann's rope", "qty": 0},
    ]}));
    let merged = json!([{"name": "Ether", "qty": 5}, {"name": "Ann’s Rope", "qty": 2}]);
    assert_eq!(ada.sheet()["pack"], merged);
}

#[test]
fn a_grant_adds_to_what_the_hero_has() {
    let mut ada =
        Household::fighting(json!({"ap": 1, "items": ["Broom"], "pack": [{"name": "Rope"}]}));
    let told = ada.by_gm(json!({
        "type": "grant", "items": ["ice wand", "BROOM"], "pack": [{"name": "rope", "qty": 2}],
        "powers": ["STOP", "System Restore"], "ap": 4,
    }));
    assert_eq!(
        told.lines(),
        "Ada receives Ice Wand, Rope x2, the Power stop, the Power system-restore and 4 AP."
    );
    assert_eq!(fields(&ada.sheet(), ["ap", "pack"]), json!([5, [{"name": "Rope", "qty": 3}]]));
    assert_eq!(column(&ada.sheet()["powers"], "id"), json!(["stop", "system-restore"]));
    ada.ok(item("Ice Wand"));
    assert_eq!(ada.by_gm(bare("grant")).lines(), "Ada receives nothing new.");
}

#[test]
fn a_grant_never_locks_anything() {
    let mut ada = Household::fighting(json!({}));
    ada.by_gm(json!({"type": "grant", "items": ["Broom"]}));
    assert_eq!(ada.card("bag", "Broom")["role"], "none");
    ada.ok(item("Ice Wand"));
}

#[test]
fn hands_hold_unlocked_equipment() {
    let mut ada =
        Household::at_home(json!({"items": ["Sol's Flare", "Broom"], "hands": ["broom"]}));
    assert_eq!(ada.sheet()["hands"], json!(["Broom"]));
    let told = ada.by_gm(json!({"type": "equip", "hands": ["sol’s flare", "bottles"]}));
    assert_eq!(told.data("HandsSet")["hands"], json!(["Sol's Flare", "Bottles"]));
    ada.gm_refused(json!({"type": "equip", "hands": ["Ice Wand"]}), "locked");
    ada.by_gm(json!({"type": "equip", "hands": []}));
    assert_eq!(ada.sheet()["hands"], json!([]));
}

#[test]
fn rest_refills_hp_and_mp_but_not_in_a_fight() {
    let mut ada = Household::facing(json!({"escape_percent": 100}), json!({"hp": 3, "mp": 0}));
    ada.gm_refused(bare("rest"), "in_fight");
    ada.ok(bare("run_away"));
    assert_eq!(ada.by_gm(bare("rest")).types(), ["Rested"]);
    assert_eq!(fields(&ada.sheet(), ["hp", "mp"]), json!([200, 1000]));
}
