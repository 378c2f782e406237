//! How a GM puts things right.

use serde_json::{Value, json};
use skald_core::FightStatus;
use skald_testkit::{fight_row, gm};

use super::household::*;

fn update(changes: Value) -> Value {
    with(bare("update_hero"), changes)
}

fn take_back(things: Value) -> Value {
    with(bare("take_back"), things)
}

#[test]
fn an_update_changes_what_it_names_and_never_heals() {
    let mut ada = Household::at_home(json!({"class": "Knight"}));
    let mut after = |changes| {
        assert_eq!(ada.by_gm(update(changes)).types(), ["HeroUpdated"]);
        fields(&ada.sheet(), ["name", "class", "hp", "max_hp", "mp", "max_mp"])
    };
    assert_eq!(after(json!({"name": "Addy"})), json!(["Addy", "Knight", 200, 200, 1000, 1000]));
    let lowered = json!({"class": "white-mage", "max_hp": 50, "max_mp": 0});
    assert_eq!(after(lowered), json!(["Addy", "White Mage", 50, 50, 0, 0]));
    let raised = json!({"class": null, "max_hp": 80, "max_mp": 9});
    assert_eq!(after(raised), json!(["Addy", null, 50, 80, 0, 9]));
}

#[test]
fn a_hero_is_changed_or_removed_only_outside_a_fight() {
    let mut ada = Household::fighting(json!({}));
    ada.gm_refused(update(json!({"name": "Addy"})), "in_fight");
    ada.gm_refused(bare("remove_hero"), "in_fight");
    ada.win();
    assert_eq!(ada.by_gm(bare("remove_hero")).lines(), "Ada leaves the household.");
    ada.gm_refused(bare("remove_hero"), "no_such_hero");
    ada.0.ok(&gm(), add_hero(json!({})));
    assert_eq!(fields(&ada.sheet(), ["ap", "fight"]), json!([0, null]));
    assert_eq!(ada.ok(start_fight(json!({}))).data("FightStarted")["fight"], "fight-2");
}

#[test]
fn taking_back_undoes_a_grant() {
    let mut ada = Household::fighting(json!({"ap": 1, "items": [], "pack": [{"name": "Ether"}]}));
    let before = ada.sheet();
    let things = json!({
        "items": ["ice wand", "Broom"], "pack": [{"name": "ethers", "qty": 2}, {"name": "Rope"}],
        "powers": ["System Restore"], "ap": 4, "xp": 5, "gp": 6,
    });
    ada.by_gm(with(bare("grant"), things.clone()));
    ada.by_gm(json!({"type": "equip", "hands": ["Broom"]}));
    assert_eq!(ada.by_gm(take_back(things)).types(), ["TakenBack"]);
    assert_eq!(ada.sheet(), before);
}

#[test]
fn no_more_is_taken_than_the_hero_has() {
    let mut ada = Household::at_home(json!({"ap": 3, "items": [], "pack": [{"name": "Rope"}]}));
    let things = json!({
        "items": ["Ice Wand", "Bottles"], "pack": [{"name": "rope", "qty": 9}, {"name": "Ether"}],
        "powers": ["haste"], "ap": 9, "xp": 9, "gp": 9,
    });
    assert_eq!(ada.by_gm(take_back(things.clone())).lines(), "Ada gives back Rope x1 and 3 AP.");
    assert_eq!(fields(&ada.sheet(), ["ap", "xp", "gp", "pack"]), json!([0, 0, 0, []]));
    assert_eq!(ada.by_gm(take_back(things)).lines(), "Ada gives back nothing.");
}

#[test]
fn a_hero_with_everything_unlocked_loses_just_what_is_taken() {
    let mut ada = Household::fighting(json!({"hands": ["Ice Wand", "Bottles"]}));
    let told = ada.by_gm(take_back(json!({"items": ["ice-wand", "Bottles"]})));
    assert_eq!(told.lines(), "Ada gives back Ice Wand.");
    assert_eq!(ada.sheet()["hands"], json!(["Bottles"]));
    ada.refused(item("Ice Wand"), "locked");
    ada.gm_refused(json!({"type": "equip", "hands": ["icewand"]}), "locked");
    ada.ok(item("Fire Wand"));
    ada.by_gm(json!({"type": "grant", "items": ["ICE WAND"]}));
    ada.ok(item("Ice Wand"));
}

#[test]
fn a_cancelled_fight_pays_nothing_and_costs_nothing() {
    let mut ada = Household::fighting(json!({}));
    ada.ok(tackle("dishes"));
    assert_eq!(ada.by_gm(bare("cancel_fight")).types(), ["FightCancelled"]);
    assert_eq!(fields(&ada.sheet(), ["hp", "ap"]), json!([200, 100]));
    assert_eq!(ada.fight()["status"], "cancelled");
    let row = fight_row(ada.0.game(), "fight-1").unwrap();
    assert_eq!((row.status, row.ended_at.is_some()), (FightStatus::Cancelled, true));
    ada.gm_refused(bare("cancel_fight"), "no_fight");
}

#[test]
fn a_reopened_chore_gives_its_own_damage_back_and_earns_no_more_minutes() {
    let mut ada = Household::fighting(json!({}));
    ada.ok(tackle("dishes"));
    ada.ok(recall("bins"));
    let told = ada.by_gm(review("reopen_chore", "dishes"));
    assert_eq!(told.lines(), "dishes is open again for Ada. Dust Bunny regains 33 HP.");
    assert_eq!((ada.fight()["beast"]["hp"].take(), ada.clock()), (json!(100), (true, 15, 0)));
    ada.ok(item("Fire Wand"));
    let again = ada.ok(tackle("dishes"));
    assert_eq!(fields(again.data("ChoreTackled"), ["damage", "added_ms"]), json!([50, 0]));
    let told = ada.by_gm(review("reopen_chore", "dishes"));
    assert_eq!(fields(told.data("ChoreReopened"), ["rejected", "beast_hp"]), json!([false, 100]));
}

#[test]
fn only_a_done_chore_is_reopened() {
    let mut ada = Household::fighting(json!({}));
    ada.ok(recall("bins"));
    ada.gm_refused(review("reopen_chore", "dishes"), "not_done");
    ada.gm_refused(review("reopen_chore", "bins"), "not_done");
    ada.gm_refused(review("reopen_chore", "attic"), "no_such_chore");
}
