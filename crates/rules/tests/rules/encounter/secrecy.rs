//! What a fight keeps from players and spectators.

use skald_testkit::{player, spectator};

use super::*;

/// The skirmish, with a hidden `lurker` at this initiative.
fn ambush(initiative: i64) -> Table {
    let mut table = skirmish();
    add(
        &mut table,
        json!({"id": "lurker", "name": "Lurker", "cr": 1, "max_hp": 9, "hidden": true}),
    );
    update(&mut table, "lurker", json!({"initiative": initiative}));
    table
}

#[test]
fn on_a_hidden_turn_the_marker_and_the_round_wait_on_the_last_in_sight() {
    let mut table = ambush(30);
    for (turns, real, shown) in
        [(1, "1 lurker", "0 nobody"), (4, "2 lurker", "1 bo"), (1, "2 ada", "2 ada")]
    {
        pass(&mut table, turns);
        assert_eq!([marker(&table, &gm()), marker(&table, &spectator())], [real, shown]);
    }
}

#[test]
fn a_player_who_seems_to_be_up_is_not_refused_and_does_not_end_the_hidden_turn() {
    let mut table = ambush(15);
    pass(&mut table, 1);
    for _ in 0..2 {
        assert!(table.ok(&player("ada"), bare("next_turn")).0.is_empty());
        assert_eq!(marker(&table, &gm()), "1 lurker");
    }
}

#[test]
fn revealing_whoever_is_up_shows_its_turn_and_its_state() {
    let mut table = ambush(15);
    pass(&mut table, 2);
    hurt(&mut table, "lurker", 5);
    update(&mut table, "lurker", json!({"hidden": false}));
    assert_eq!(marker(&table, &spectator()), "1 lurker");
    assert_eq!(row(&table, &spectator(), "lurker")["health"], "bloodied");
    run(&mut table, "undo");
    assert_eq!(marker(&table, &spectator()), "1 ada");
}

#[test]
fn hiding_whoever_is_up_takes_the_marker_off_it() {
    let mut table = skirmish();
    pass(&mut table, 2);
    update(&mut table, "ogre", json!({"hidden": true}));
    assert_eq!([marker(&table, &gm()), marker(&table, &spectator())], ["1 ogre", "1 ada"]);
}

#[test]
fn what_befalls_the_hidden_is_not_heard_of_nor_is_its_undoing() {
    let mut table = ambush(30);
    let before = known(&table);
    for unseen in [
        bare("next_turn"),
        dose("damage", "lurker", 3),
        dose("heal", "lurker", 1),
        on("lurker", "add_condition", json!({"condition": "prone"})),
        command("add_combatant", json!({"name": "Ogre", "hidden": true})),
        bare("roll_initiative"),
    ] {
        for step in [unseen, bare("undo"), bare("redo")] {
            table.ok(&gm(), step);
            assert_eq!(known(&table), before);
        }
    }
}

#[test]
fn a_condition_a_blast_an_undo_and_the_end_do_not_name_the_hidden() {
    let mut table = ambush(15);
    afflict(&mut table, "ada", "frightened", until("end", "lurker"));
    afflict(&mut table, "bo", "charmed", json!({"concentration_of": "lurker"}));
    assert!(known(&table).contains("frightened"));
    pass(&mut table, 3);
    table.ok(&gm(), command("damage", json!({"combatants": ["lurker", "ada"], "amount": 9})));
    for name in ["undo", "undo", "redo", "redo", "end_encounter"] {
        run(&mut table, name);
        assert!(!known(&table).contains("lurker"), "{}", known(&table));
    }
    assert_eq!(table.history(&spectator()).data("EncounterEnded").get("xp"), None);
}

#[test]
fn a_refusal_is_the_same_for_the_hidden_as_for_nobody() {
    for (command, code) in [
        (dose("damage", "lurker", 1), "forbidden"),
        (
            on("ada", "add_condition", json!({"condition": "x", "concentration_of": "lurker"})),
            "no_such_combatant",
        ),
        (bare("next_turn"), "not_your_turn"),
    ] {
        let mut table = ambush(30);
        pass(&mut table, 1);
        assert_eq!(
            table.refused(&player("ada"), command.clone(), code),
            skirmish().refused(&player("ada"), command, code),
        );
    }
}

#[test]
fn the_numbers_of_a_non_pc_in_sight_make_no_difference_to_what_players_know() {
    let played = |scale: i64| {
        let mut table = encounter(json!([{"id": "ogre", "name": "Ogre", "max_hp": 10 * scale}]));
        shield(&mut table, "ogre", scale);
        hurt(&mut table, "ogre", 8 * scale);
        heal(&mut table, "ogre", scale);
        run(&mut table, "undo");
        known(&table)
    };
    assert_eq!(played(3), played(7));
    assert!(played(3).contains("bloodied"));
}
