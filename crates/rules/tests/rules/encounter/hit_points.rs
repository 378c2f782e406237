//! A changed maximum, rolled hit points, and what is done for the dying and the dead.

use std::collections::BTreeSet;

use skald_testkit::player;

use super::*;

fn hp_after(table: &mut Table, maxima: &[i64]) -> Value {
    for max_hp in maxima {
        update(table, "ogre", json!({"max_hp": max_hp}));
    }
    row(table, &gm(), "ogre")["hp"].clone()
}

#[test]
fn a_higher_maximum_heals_only_one_who_was_never_hurt_or_lowered() {
    assert_eq!(hp_after(&mut skirmish(), &[110, 120]), 120);
    assert_eq!(hp_after(&mut skirmish(), &[60, 100]), 60);
    let mut table = skirmish();
    hurt(&mut table, "ogre", 30);
    assert_eq!(hp_after(&mut table, &[70, 100]), 70);
    let mut table = skirmish();
    hurt(&mut table, "ogre", 1);
    heal(&mut table, "ogre", 1);
    assert_eq!(hp_after(&mut table, &[120]), 100);
}

#[test]
fn a_wound_that_was_undone_never_happened() {
    let mut table = skirmish();
    hurt(&mut table, "ogre", 30);
    run(&mut table, "undo");
    assert_eq!(hp_after(&mut table, &[120]), 120);
}

#[test]
fn a_monsters_maximum_does_not_cap_one_that_is_given_with_it() {
    let mut table = skirmish();
    hurt(&mut table, "ogre", 30);
    update(&mut table, "ogre", json!({"monster": "rat", "max_hp": 100}));
    assert_eq!(hp_after(&mut table, &[]), 70);
}

#[test]
fn each_copy_rolls_its_hit_dice_for_at_least_1() {
    let rolled = |mut fields: Value| {
        (fields["count"], fields["hp_roll"]) = (json!(60), json!(true));
        let all = rows(&encounter(json!([fields])), &gm());
        assert!(all.iter().all(|row| row["hp"] == row["max_hp"]));
        BTreeSet::from_iter(all.iter().map(|row| row["hp"].as_i64().unwrap()))
    };
    // A rat's hit dice are 1d4-1.
    assert_eq!(rolled(json!({"monster": "rat"})), [1, 2, 3].into());
    assert_eq!(rolled(json!({"monster": "rat", "max_hp": 9})), [9].into());
    let plain = command("add_combatant", json!({"name": "Rat", "hp_roll": true}));
    skirmish().refused(&gm(), plain, "invalid");
}

#[test]
fn temporary_hp_at_0_hp_neither_wakes_a_pc_nor_spares_it_a_failure() {
    let mut table = skirmish();
    hurt(&mut table, "ada", 20);
    shield(&mut table, "ada", 8);
    hurt(&mut table, "ada", 3);
    let saves = json!({"successes": 0, "failures": 1});
    let dying = json!({"hp": 0, "temp_hp": 5, "health": "down", "death_saves": saves});
    assert_holds(&row(&table, &gm(), "ada"), dying);
}

#[test]
fn a_player_clears_their_own_temporary_hp() {
    let (mut table, clear) = (skirmish(), on("ada", "clear_temp_hp", json!({})));
    shield(&mut table, "ada", 8);
    table.refused(&player("bo"), clear.clone(), "forbidden");
    assert_eq!(table.ok(&player("ada"), clear.clone()).lines(), "Ada has no temporary HP.");
    assert_holds(&row(&table, &gm(), "ada"), json!({"hp": 20, "temp_hp": 0}));
    assert!(table.ok(&gm(), clear).0.is_empty());
}

#[test]
fn only_a_dying_pc_is_stabilized_and_its_counts_are_cleared() {
    let (mut table, stabilize) = (skirmish(), |id| on(id, "stabilize", json!({})));
    for (id, amount) in [("ada", 20), ("ada", 1), ("ogre", 100)] {
        hurt(&mut table, id, amount);
    }
    table.refused(&player("bo"), stabilize("ada"), "forbidden");
    assert_eq!(table.ok(&gm(), stabilize("ada")).lines(), "Ada is stable.");
    let saves = json!({"successes": 0, "failures": 0});
    assert_holds(&row(&table, &gm(), "ada"), json!({"health": "stable", "death_saves": saves}));
    for id in ["ada", "bo", "ogre"] {
        table.refused(&gm(), stabilize(id), "not_dying");
    }
}

#[test]
fn only_the_dead_are_revived_with_1_hp_or_as_given_up_to_the_maximum() {
    for (fields, hp) in [(json!({}), 1), (json!({"hp": 7}), 7), (json!({"hp": 99}), 20)] {
        let (mut table, revive) = (skirmish(), on("ada", "revive", fields));
        hurt(&mut table, "ada", 20);
        table.refused(&gm(), revive.clone(), "not_dead");
        hurt(&mut table, "ada", 20);
        table.refused(&player("ada"), revive.clone(), "forbidden");
        assert_eq!(table.ok(&gm(), revive).lines(), format!("Ada is revived and has {hp} HP."));
        assert_eq!(row(&table, &gm(), "ada")["death_saves"]["failures"], 0);
    }
}
