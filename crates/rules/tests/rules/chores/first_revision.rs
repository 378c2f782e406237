//! What revision 1 did otherwise, and how its games go on.

use serde_json::{Value, json};
use skald_testkit::{Table, bots, gm};

use super::household::*;

fn of_first_revision(sheet: Value) -> Household {
    let mut table = Table::of_first_revision("chores", Value::Null, "first");
    table.ok(&gm(), add_hero(with(json!({"max_hp": 200, "max_mp": 1000}), sheet)));
    Household(table)
}

fn upgraded(ada: Household) -> Household {
    Household(ada.0.upgraded())
}

#[test]
fn later_commands_and_fields_are_invalid() {
    let mut ada = of_first_revision(json!({}));
    let plain = ["update_hero", "remove_hero", "take_back", "cancel_fight"].map(bare);
    let reviews = ["approve", "reject", "reopen_chore"].map(|verdict| review(verdict, "bins"));
    let others = [
        json!({"type": "redeem_power", "power": "tv"}),
        json!({"type": "spend", "gp": 1, "on": "sweets"}),
        json!({"type": "grant", "xp": 0}),
        json!({"type": "grant", "gp": 1}),
        start_routine("morning"),
        with(start_fight(json!({})), json!({"approval": false})),
        with(tackle("bins"), json!({"fight": "fight-1"})),
    ];
    for command in plain.into_iter().chain(reviews).chain(others) {
        assert!(ada.gm_refused(command, "invalid").starts_with("Revision 1"));
    }
    for command in [save_routine(json!({})), json!({"type": "remove_routine", "id": "morning"})] {
        assert!(ada.0.refused(&gm(), command, "invalid").detail.starts_with("Revision 1"));
    }
}

#[test]
fn xp_and_gp_are_kept_from_the_upgrade_on() {
    let fight = with(start_fight(json!({})), json!({"reward": {"xp": 30, "gp": 9}}));
    let mut ada = of_first_revision(json!({}));
    ada.by_gm(fight.clone());
    assert_eq!(ada.win().get("gp"), None);
    ada.by_gm(fight);
    let mut ada = upgraded(ada);
    ada.win();
    assert_eq!(fields(&ada.sheet(), ["xp", "gp"]), json!([30, 9]));
}

#[test]
fn a_beast_that_is_short_of_hp_is_raised_at_the_next_chore() {
    let mut ada = of_first_revision(json!({}));
    ada.ok(start_fight(json!({"hp": 1})));
    assert_eq!(ada.ok(tackle("dishes")).data("ChoreTackled")["damage"], 0);
    let mut ada = upgraded(ada);
    ada.by_gm(review("reopen_chore", "dishes"));
    for (chore, added_ms, hp) in
        [("dishes", 0, 2), ("laundry", 5 * MINUTE, 1), ("bins", 5 * MINUTE, 0)]
    {
        let told = ada.ok(tackle(chore));
        assert_eq!(fields(told.data("ChoreTackled"), ["damage", "added_ms"]), json!([1, added_ms]));
        assert_eq!(fields(&ada.fight()["beast"], ["hp", "max_hp"]), json!([hp, 3]));
    }
}

#[test]
fn a_removed_power_stayed_granted() {
    let mut ada = of_first_revision(json!({"powers": ["haste"]}));
    ada.0.ok(&gm(), json!({"type": "remove_power", "id": "haste"}));
    ada.0.ok(&gm(), save_power("Haste", json!({"ap": 500})));
    ada.ok(start_fight(json!({})));
    assert_eq!(ada.ok(power("haste")).data("EffectApplied")["effect"], "kindle");
}

#[test]
fn equipment_that_was_spelled_loosely_becomes_the_item() {
    let sheet = json!({"class": "black-mage", "items": ["ice-wand"], "hands": ["ice-wand"]});
    let mut ada = of_first_revision(sheet);
    ada.ok(start_fight(json!({})));
    ada.refused(item("ice-wand"), "not_usable");
    ada.refused(item("Ice Wand"), "locked");
    let mut ada = upgraded(ada);
    assert_eq!(ada.ok(item("Ice Wand")).data("EffectApplied")["mp_spent"], 32);
    assert_eq!(ada.sheet()["hands"], json!(["Ice Wand"]));
    assert_eq!(ada.sheet()["bag"].as_array().unwrap().len(), 9);
    ada.by_gm(json!({"type": "take_back", "items": ["Ice Wand"]}));
    assert_eq!(ada.sheet()["hands"], json!([]));
    ada.refused(item("Ice Wand"), "locked");
}

#[test]
fn potions_that_were_packed_in_the_plural_reach_the_shelf() {
    let pack = json!([{"name": "Health Potion", "qty": 2}, {"name": "Health Potions", "qty": 3}]);
    let mut ada = of_first_revision(json!({"hp": 1, "pack": pack}));
    ada.ok(start_fight(json!({})));
    ada.refused(potion("Health Potions"), "no_such_potion");
    assert_eq!(ada.ok(potion("health-potion")).data("PotionDrunk")["left"], 1);
    let mut ada = upgraded(ada);
    assert_eq!(ada.ok(potion("Health Potion")).data("PotionDrunk")["left"], 3);
    assert_eq!(ada.card("potions", "Health Potion")["qty"], 3);
    ada.by_gm(json!({"type": "take_back", "pack": [{"name": "Health Potion", "qty": 2}]}));
    assert_eq!(ada.ok(potion("Health Potion")).data("PotionDrunk")["left"], 0);
    assert_eq!(ada.sheet()["pack"], json!([]));
}

#[test]
fn a_random_game_goes_on_from_wherever_it_stood() {
    let mut fights_upgraded = 0;
    for seed in 0..8 {
        let mut table = Table::of_first_revision("chores", Value::Null, &seed.to_string());
        let dice = bots::dice(seed);
        for _ in 0..50 {
            let (by, mut command) = bots::next("chores", &table.view(&gm()), &dice);
            let later = ["approval", "fight", "xp", "gp"];
            command.as_object_mut().unwrap().retain(|field, _| !later.contains(&field.as_str()));
            assert!(table.send(&by, command).err().is_none_or(|problem| problem.status < 500));
        }
        let mut table = table.upgraded();
        fights_upgraded += usize::from(table.game().next_deadline().unwrap().is_some());
        for _ in 0..50 {
            let (by, command) = bots::next("chores", &table.view(&gm()), &dice);
            match table.send(&by, command) {
                Ok(told) => {
                    let mut blows = told.0.iter().filter(|event| event.name == "ChoreTackled");
                    assert!(blows.all(|blow| blow.data["damage"] != 0), "seed {seed}");
                }
                Err(problem) => assert_eq!(problem.status, 409, "seed {seed}: {problem}"),
            }
        }
    }
    assert!(fights_upgraded > 2);
}
