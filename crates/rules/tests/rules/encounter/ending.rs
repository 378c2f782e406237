//! The end of the encounter.

use super::*;

#[test]
fn the_pcs_share_the_xp_of_the_defeated_non_pcs_whatever_their_side() {
    let mut table = skirmish();
    add(
        &mut table,
        json!({"id": "ally", "name": "Ally", "cr": 1, "xp": 25, "side": "party", "max_hp": 1}),
    );
    add(&mut table, json!({"id": "dog", "name": "Dog", "xp": 1000, "max_hp": 1}));
    add(&mut table, json!({"name": "Survivor", "cr": 5, "max_hp": 1}));
    add(&mut table, json!({"name": "Lair", "cr": 5}));
    update(&mut table, "bo", json!({"cr": 9}));
    for id in ["ogre", "ally", "dog", "bo"] {
        hurt(&mut table, id, 100);
    }
    let told = run(&mut table, "end_encounter");
    assert_holds(told.data("EncounterEnded"), json!({"xp": 475, "pcs": 2, "share": 237}));
}

#[test]
fn without_pcs_there_is_no_share() {
    let mut table = encounter(json!([{"id": "rat", "monster": "rat"}]));
    hurt(&mut table, "rat", 1);
    let told = run(&mut table, "end_encounter");
    assert_holds(told.data("EncounterEnded"), json!({"xp": 10, "pcs": 0, "share": 0}));
}

#[test]
fn after_the_end_there_is_only_undo() {
    let mut table = skirmish();
    run(&mut table, "end_encounter");
    assert_eq!(table.view(&gm())["status"], "ended");
    let others = [dose("damage", "ada", 1), command("add_combatant", json!({"name": "Late"}))];
    for late in ["next_turn", "redo", "end_encounter"].map(bare).into_iter().chain(others) {
        table.refused(&gm(), late, "ended");
    }
    run(&mut table, "undo");
    pass(&mut table, 1);
    assert_eq!(marker(&table, &gm()), "1 ada");
}
