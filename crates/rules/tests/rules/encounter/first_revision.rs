//! Revision 1 still runs as it was released, and its games go on under the newest.

use std::fs;

use skald_core::{Record, Revision};
use skald_testkit::{bots, kind};

use super::*;

fn old_skirmish() -> Table {
    let mut table = Table::of_first_revision("encounter", Value::Null, "table");
    for hashed in &skirmish().records()[1..] {
        table.ok(&gm(), hashed.record.command.clone());
    }
    table
}

#[test]
fn every_command_of_the_golden_logs_is_read_as_it_was_logged() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/golden/encounter");
    let mut read = 0;
    for file in fs::read_dir(folder).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        for record in text.lines().filter_map(|line| Record::parse(line).ok()).skip(1) {
            let (logged, kind) = (record.command.clone(), kind("encounter"));
            let command = skald_core::Command::reread(&kind, logged, &record.by, record.rules);
            assert_eq!(*command.unwrap().json(), record.command);
            read += usize::from(record.rules == Revision::FIRST);
        }
    }
    assert!(read > 100, "only {read} records");
}

#[test]
fn it_takes_nothing_that_came_later() {
    let mut table = old_skirmish();
    let mut later = vec![
        bare("next_encounter"),
        command("save_monster", json!({"name": "Grue"})),
        on("ada", "move_combatant", json!({"before": "bo"})),
        on("ada", "attack", json!({"target": "bo", "attack": "fist"})),
        on("ada", "grant_temp_hp", json!({"amount": "1d4+1d6"})),
        dose("heal", "ada", "1d4+1d6"),
        dose("damage", "ada", "1d4+1d6"),
        command("damage", json!({"combatants": ["ada"], "amount": 1, "damage_type": "fire"})),
    ];
    later.extend(["stabilize", "revive", "clear_temp_hp"].map(|name| on("ada", name, json!({}))));
    for mut fields in [json!({"initiative": 1.5}), json!({"attacks": []}), json!({"saves": {}})] {
        later.push(on("ada", "update_combatant", fields.clone()));
        fields["name"] = "Rat".into();
        later.push(command("add_combatant", fields));
    }
    for command in later {
        assert!(table.refused(&gm(), command, "invalid").detail.contains("revision 1"));
    }
}

#[test]
fn it_follows_the_order_and_counts_no_skipped_turn() {
    let mut table = old_skirmish();
    pass(&mut table, 1);
    afflict(&mut table, "ada", "blinded", until("start", "ogre"));
    hurt(&mut table, "ogre", 100);
    update(&mut table, "bo", json!({"initiative": 25}));
    assert_eq!(turns(&mut table, 3), ["2 bo", "2 ada", "3 bo"]);
    remove(&mut table, "ogre");
    assert_holds(&row(&table, &gm(), "ada")["conditions"][0], json!({"until": null}));
    assert_eq!(run(&mut table, "end_encounter").data("EncounterEnded").get("defeated"), None);
}

#[test]
fn it_keeps_its_hit_points_conditions_and_xp() {
    let mut table = old_skirmish();
    for max_hp in [60, 100] {
        update(&mut table, "ogre", json!({"max_hp": max_hp, "side": "party"}));
    }
    assert_eq!(row(&table, &gm(), "ogre")["hp"], 100);
    hurt(&mut table, "ada", 20);
    shield(&mut table, "ada", 5);
    assert_eq!(hurt(&mut table, "ada", 3).data("Damaged")["death_saves"]["failures"], 0);
    for name in ["exhaustion", "exhaustion", "Paralysed", "paralyzed"] {
        afflict(&mut table, "bo", name, json!({}));
    }
    assert_eq!(conditions(&table, "bo"), ["exhaustion", "Paralysed", "paralyzed"]);
    hurt(&mut table, "ogre", 100);
    assert_eq!(run(&mut table, "end_encounter").data("EncounterEnded")["xp"], 450);
}

#[test]
fn a_fight_goes_on_in_mid_round_with_all_that_happened_in_it() {
    let mut table = old_skirmish();
    pass(&mut table, 1);
    update(&mut table, "bo", json!({"initiative": 25, "max_hp": 10}));
    afflict(&mut table, "ada", "exhaustion", json!({}));
    hurt(&mut table, "ogre", 100);
    remove(&mut table, "ogre");
    let mut table = table.upgraded();
    assert_eq!(turns(&mut table, 2), ["1 bo", "2 bo"]);
    update(&mut table, "bo", json!({"max_hp": 20}));
    assert_eq!(row(&table, &gm(), "bo")["hp"], 10);
    let told = afflict(&mut table, "ada", "exhaustion", json!({}));
    assert_eq!(told.data("ExhaustionChanged")["level"], 2);
    assert_eq!(run(&mut table, "end_encounter").data("EncounterEnded")["xp"], 450);
}

#[test]
fn any_game_of_the_bots_goes_on_and_is_undone_across_the_change() {
    for seed in 0..4 {
        let dice = bots::dice(seed);
        let next = |table: &Table| bots::next("encounter", &table.view(&gm()), &dice);
        let mut table = Table::of_first_revision("encounter", Value::Null, "bot").without_twin();
        for _ in 0..80 {
            let (by, command) = next(&table);
            let _taken_or_not = table.send(&by, command);
        }
        let mut table = table.upgraded();
        for _ in 0..50 {
            let (by, command) = next(&table);
            assert!(table.send(&by, command).err().is_none_or(|problem| problem.status == 409));
        }
        while table.send(&gm(), bare("undo")).is_ok() {}
        table.refused(&gm(), bare("undo"), "nothing_to_undo");
    }
}
