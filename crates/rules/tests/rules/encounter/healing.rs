//! Healing and temporary hit points.

use super::*;

#[test]
fn healing_stops_at_max_hp_and_passes_over_the_unhurt() {
    let mut table = skirmish();
    hurt(&mut table, "ada", 4);
    hurt(&mut table, "ogre", 30);
    let cure = json!({"combatants": ["ada", "bo", "ogre"], "amount": 10});
    let told = table.ok(&gm(), command("heal", cure));
    assert_eq!(told.types(), ["Healed"; 2]);
    assert_holds(&told.0[0].data, json!({"combatant": "ada", "healed": 4, "hp": 20}));
    assert_holds(&told.0[1].data, json!({"combatant": "ogre", "healed": 10, "hp": 80}));
}

#[test]
fn healing_counts_from_0_and_does_not_raise_the_dead() {
    let mut table = skirmish();
    hurt(&mut table, "ada", 30);
    hurt(&mut table, "bo", 40);
    heal(&mut table, "ada", 3);
    assert_holds(&row(&table, &gm(), "ada"), json!({"hp": 3, "health": "bloodied"}));
    assert!(heal(&mut table, "bo", 3).0.is_empty());
}

#[test]
fn negative_healing_never_hurts() {
    let mut table = skirmish();
    table.refused(&gm(), dose("heal", "ada", -5), "invalid");
    table.refused(&gm(), on("ada", "grant_temp_hp", json!({"amount": -5})), "invalid");
    assert!(table.ok(&gm(), dose("heal", "ada", "1d4-10")).0.is_empty());
}

#[test]
fn temporary_hit_points_keep_the_higher_value() {
    let mut table = skirmish();
    assert_eq!(shield(&mut table, "ada", 5).types(), ["TempHpGranted"]);
    assert!(shield(&mut table, "ada", 3).0.is_empty());
    shield(&mut table, "ada", 8);
    assert_holds(&row(&table, &gm(), "ada"), json!({"hp": 20, "temp_hp": 8}));
}

#[test]
fn temporary_hit_points_wake_nobody() {
    let mut table = skirmish();
    hurt(&mut table, "ada", 20);
    shield(&mut table, "ada", 5);
    assert_holds(&row(&table, &gm(), "ada"), json!({"hp": 0, "health": "down"}));
}
