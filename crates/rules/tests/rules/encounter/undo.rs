//! Undo and redo.

use super::*;

#[test]
fn each_command_is_undone_and_redone_whole() {
    let mut table = skirmish();
    let mut views = vec![table.view(&gm())];
    for step in [
        command("add_combatant", json!({"monster": "wolf", "count": 3})),
        bare("roll_initiative"),
        bare("next_turn"),
        on("bo", "grant_temp_hp", json!({"amount": 2})),
        on("ogre", "add_condition", json!({"condition": "charmed", "concentration_of": "ada"})),
        command("damage", json!({"combatants": ["ada", "ogre"], "amount": "1d6+20"})),
        on("ada", "death_save", json!({})),
        dose("heal", "ogre", "1d8"),
        on("ogre", "toggle_side", json!({})),
        on("ogre", "update_combatant", json!({"hidden": true, "max_hp": 7})),
        command("set_edition", json!({"edition": "2014"})),
        on("ada", "remove_combatant", json!({})),
        bare("end_encounter"),
    ] {
        table.ok(&gm(), step);
        views.push(table.view(&gm()));
    }
    for view in views.iter().rev().skip(1) {
        assert_eq!(run(&mut table, "undo").types(), ["Undone"]);
        assert_eq!(&table.view(&gm()), view);
    }
    for view in &views[1..] {
        assert_eq!(run(&mut table, "redo").types(), ["Redone"]);
        assert_eq!(&table.view(&gm()), view);
    }
}

#[test]
fn an_undo_appends_what_it_restores_and_only_that() {
    let mut table = skirmish();
    hurt(&mut table, "ogre", 7);
    let before = table.history(&gm()).0;
    let told = run(&mut table, "undo");
    let changes = told.data("Undone")["changes"].as_array().unwrap();
    assert_eq!(changes.len(), 1);
    assert_holds(&changes[0]["after"], json!({"id": "ogre", "hp": 100}));
    assert_eq!(table.history(&gm()).0, [before, told.0].concat());
}

#[test]
fn a_new_command_clears_redo_but_a_refusal_or_one_that_changes_nothing_does_not() {
    let mut table = skirmish();
    hurt(&mut table, "ogre", 7);
    run(&mut table, "undo");
    table.refused(&gm(), dose("damage", "nobody", 1), "no_such_combatant");
    heal(&mut table, "ogre", 1);
    run(&mut table, "redo");
    run(&mut table, "undo");
    hurt(&mut table, "ada", 1);
    table.refused(&gm(), bare("redo"), "nothing_to_redo");
}

#[test]
fn undo_goes_100_deep() {
    encounter(json!([])).refused(&gm(), bare("undo"), "nothing_to_undo");
    let mut table = skirmish().without_twin();
    pass(&mut table, 102);
    for _ in 0..100 {
        run(&mut table, "undo");
    }
    table.refused(&gm(), bare("undo"), "nothing_to_undo");
    assert_eq!(marker(&table, &gm()), "1 ogre");
}

#[test]
fn one_whose_removal_is_undone_has_its_place_among_equals_again() {
    let mut table = encounter(json!([{"id": "rat", "name": "Rat", "count": 3}]));
    remove(&mut table, "rat-1");
    run(&mut table, "undo");
    add(&mut table, json!({"name": "Rat"}));
    assert_eq!(column(&table, &gm(), "name"), ["Rat 1", "Rat 2", "Rat 3", "Rat 4"]);
}
