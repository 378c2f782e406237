//! Whose turn it is.

use super::*;

#[test]
fn the_first_turn_starts_round_1_and_the_order_goes_round() {
    let mut table = skirmish();
    assert_eq!(marker(&table, &gm()), "0 nobody");
    let told = run(&mut table, "next_turn");
    assert_holds(told.data("TurnStarted"), json!({"combatant": "ada", "round": 1}));
    assert_eq!(turns(&mut table, 3), ["1 ogre", "1 bo", "2 ada"]);
}

#[test]
fn the_dead_and_non_pcs_at_0_hp_are_skipped_but_a_dying_pc_is_not() {
    let mut table = skirmish();
    for (id, amount) in [("ada", 40), ("ogre", 100), ("bo", 20)] {
        hurt(&mut table, id, amount);
    }
    assert_eq!(turns(&mut table, 2), ["1 bo", "2 bo"]);
    heal(&mut table, "ogre", 1);
    assert_eq!(turns(&mut table, 1), ["3 ogre"]);
}

#[test]
fn one_with_no_hit_points_and_no_initiative_acts_last() {
    let mut table = skirmish();
    add(&mut table, json!({"id": "lair", "name": "Lair"}));
    assert_eq!(turns(&mut table, 5)[3..], ["1 lair", "2 ada"]);
}

#[test]
fn a_turn_needs_somebody_who_can_take_it() {
    let mut table = encounter(json!([]));
    table.refused(&gm(), bare("next_turn"), "nobody_to_act");
    add(&mut table, json!({"id": "rat", "name": "Rat", "max_hp": 1}));
    pass(&mut table, 1);
    hurt(&mut table, "rat", 1);
    table.refused(&gm(), bare("next_turn"), "nobody_to_act");
}

#[test]
fn adding_or_editing_in_mid_turn_neither_moves_the_turn_nor_ticks_a_duration() {
    let mut table = skirmish();
    pass(&mut table, 2);
    afflict(&mut table, "ada", "blinded", until("start", "ogre"));
    let blinded = row(&table, &gm(), "ada");
    add(&mut table, json!({"id": "hawk", "name": "Hawk", "initiative": 25}));
    update(&mut table, "bo", json!({"initiative": 15}));
    update(&mut table, "ogre", json!({"initiative": 18}));
    assert_eq!(marker(&table, &gm()), "1 ogre");
    assert_eq!(row(&table, &gm(), "ada"), blinded);
    assert_eq!(turns(&mut table, 2), ["1 bo", "2 hawk"]);
}

#[test]
fn removing_whoever_is_up_passes_the_turn_on_into_the_next_round_if_they_were_last() {
    let mut table = skirmish();
    pass(&mut table, 2);
    for (id, then) in [("ogre", "1 bo"), ("bo", "2 ada"), ("ada", "2 nobody")] {
        remove(&mut table, id);
        assert_eq!(marker(&table, &gm()), then);
    }
}

#[test]
fn removing_whoever_is_up_ticks_only_the_durations_of_the_one_who_follows() {
    let mut table = skirmish();
    pass(&mut table, 2);
    afflict(&mut table, "ada", "blinded", until("start", "ada"));
    afflict(&mut table, "ada", "charmed", until("start", "bo"));
    afflict(&mut table, "ada", "deafened", until("end", "bo"));
    remove(&mut table, "ogre");
    assert_eq!(conditions(&table, "ada"), ["blinded", "deafened"]);
}

#[test]
fn removing_anyone_else_leaves_the_turn_alone() {
    let mut table = skirmish();
    pass(&mut table, 2);
    for id in ["ada", "bo"] {
        assert_eq!(remove(&mut table, id).types(), ["CombatantRemoved"]);
        assert_eq!(marker(&table, &gm()), "1 ogre");
    }
}
