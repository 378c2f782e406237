//! Damage.

use super::*;

#[test]
fn half_the_hit_points_or_less_is_bloodied_and_none_is_down() {
    let mut table = skirmish();
    for (amount, hp, health) in [(49, 51, "healthy"), (1, 50, "bloodied"), (999, 0, "down")] {
        let after = json!({"hp": hp, "health": health});
        assert_holds(hurt(&mut table, "ogre", amount).data("Damaged"), after.clone());
        assert_holds(&row(&table, &gm(), "ogre"), after);
    }
}

#[test]
fn half_resistant_and_vulnerable_apply_in_that_order_rounding_down() {
    let mut table = encounter(json!([{"id": "x", "name": "X", "max_hp": 99, "count": 5}]));
    let blow = json!({
        "combatants": ["x-1", "x-2", "x-3", "x-4", "x-5"], "amount": 27,
        "half": ["x-2", "x-5"], "resistant": ["x-3", "x-5"], "vulnerable": ["x-3", "x-4", "x-5"],
    });
    let told = table.ok(&gm(), command("damage", blow));
    let taken: Vec<_> = told.0.iter().map(|event| event.data["damage"].clone()).collect();
    assert_eq!(taken, [27, 13, 26, 54, 12]);
    assert_eq!(row(&table, &gm(), "x-5")["hp"], 87);
}

#[test]
fn dice_are_rolled_once_for_all_the_targets() {
    let mut table = encounter(json!([{"name": "Rat", "max_hp": 99, "count": 12}]));
    let blow = json!({"combatants": column(&table, &gm(), "id"), "amount": "8d6+2"});
    let rolled =
        table.ok(&gm(), command("damage", blow)).data("Damaged")["amount"].as_i64().unwrap();
    assert!((10..=50).contains(&rolled));
    assert!(rows(&table, &gm()).iter().all(|rat| rat["hp"] == 99 - rolled));
}

#[test]
fn negative_damage_never_heals() {
    let mut table = skirmish();
    hurt(&mut table, "ogre", 10);
    table.refused(&gm(), dose("damage", "ogre", -5), "invalid");
    let told = table.ok(&gm(), dose("damage", "ogre", "1d4-10"));
    assert_holds(told.data("Damaged"), json!({"amount": 0, "hp": 90, "temp_hp": 0}));
    assert!(hurt(&mut table, "ogre", 0).0.is_empty());
}

#[test]
fn temporary_hit_points_go_first() {
    let mut table = skirmish();
    shield(&mut table, "ada", 5);
    assert_holds(hurt(&mut table, "ada", 3).data("Damaged"), json!({"hp": 20, "temp_hp": 2}));
    assert_holds(hurt(&mut table, "ada", 3).data("Damaged"), json!({"hp": 19, "temp_hp": 0}));
}

#[test]
fn one_without_max_hp_stays_healthy() {
    let mut table = encounter(json!([{"id": "lair", "name": "Lair"}]));
    hurt(&mut table, "lair", 50);
    assert_holds(&row(&table, &gm(), "lair"), json!({"hp": null, "health": "healthy"}));
}

#[test]
fn a_bad_blow_hurts_nobody() {
    let mut table = skirmish();
    for amount in [json!("lots"), json!("2d0"), json!("999999999d6"), json!(1.5), json!(i64::MAX)] {
        table.refused(&gm(), dose("damage", "ogre", amount), "invalid");
    }
    for (blow, code) in [
        (json!({"combatants": [], "amount": 1}), "invalid"),
        (json!({"combatants": ["ada", "ada"], "amount": 1}), "invalid"),
        (json!({"combatants": ["ada"], "amount": 1, "half": ["bo"]}), "invalid"),
        (json!({"combatants": ["ada", "nobody"], "amount": 1}), "no_such_combatant"),
    ] {
        table.refused(&gm(), command("damage", blow), code);
    }
}
