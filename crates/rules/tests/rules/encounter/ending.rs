//! The end of the encounter.

use super::*;

#[test]
fn the_pcs_share_the_xp_of_the_defeated_enemies_and_not_of_allies() {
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
    assert_holds(told.data("EncounterEnded"), json!({"xp": 450, "pcs": 2, "share": 225}));
    let defeated =
        json!([{"id": "ogre", "name": "Ogre", "xp": 450}, {"id": "dog", "name": "Dog", "xp": 0}]);
    assert_eq!(told.data("EncounterEnded")["defeated"], defeated);
}

#[test]
fn an_enemy_that_was_removed_pays_only_if_it_was_defeated_and_only_once() {
    for (damage, travels, xp) in [
        (99, &[][..], 0),
        (100, &[], 450),
        (100, &["undo"], 450),
        (100, &["undo", "redo"], 450),
        (100, &["undo", "undo"], 0),
    ] {
        let mut table = skirmish();
        hurt(&mut table, "ogre", damage);
        remove(&mut table, "ogre");
        for name in travels {
            run(&mut table, name);
        }
        assert_eq!(
            run(&mut table, "end_encounter").data("EncounterEnded")["xp"],
            xp,
            "{travels:?}"
        );
    }
}

#[test]
fn without_pcs_there_is_no_share() {
    let mut table = encounter(json!([{"id": "rat", "monster": "rat"}]));
    hurt(&mut table, "rat", 1);
    let told = run(&mut table, "end_encounter");
    assert_holds(told.data("EncounterEnded"), json!({"xp": 10, "pcs": 0, "share": 0}));
}

#[test]
fn after_the_end_the_fight_takes_only_undo() {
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
