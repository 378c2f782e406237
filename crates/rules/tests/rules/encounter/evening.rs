//! Several encounters in one game, and the monsters that it keeps.

use skald_core::{FightStatus, Game, RowChange};
use skald_testkit::{fight_row, player, spectator};

use super::*;

fn save(table: &mut Table, block: Value) -> SeenEvents {
    table.ok(&gm(), command("save_monster", block))
}

fn added(table: &mut Table, monster: &str) -> Value {
    add(table, json!({"monster": monster})).data("CombatantAdded")["combatant"].clone()
}

#[test]
fn the_party_goes_on_as_it_is_less_initiative_and_timed_conditions() {
    let mut table = skirmish();
    add(&mut table, json!({"id": "dog", "name": "Dog", "side": "party"}));
    pass(&mut table, 2);
    hurt(&mut table, "ada", 6);
    afflict(&mut table, "ada", "cursed", json!({}));
    afflict(&mut table, "ada", "blessed", json!({"concentration_of": "bo"}));
    afflict(&mut table, "ada", "blinded", until("end", "bo"));
    afflict(&mut table, "ada", "charmed", json!({"concentration_of": "ogre"}));
    table.refused(&gm(), bare("next_encounter"), "running");
    run(&mut table, "end_encounter");
    table.refused(&player("ada"), bare("next_encounter"), "forbidden");
    assert_eq!(run(&mut table, "next_encounter").lines(), "Encounter 2 begins.");
    let fresh = json!({"encounter": 2, "status": "running", "round": 0, "active": null});
    assert_holds(&table.view(&player("ada")), fresh);
    assert_eq!(column(&table, &gm(), "id"), ["ada", "bo", "dog"]);
    assert_holds(&row(&table, &gm(), "ada"), json!({"hp": 14, "initiative": null}));
    assert_eq!(conditions(&table, "ada"), ["cursed", "blessed"]);
    assert_eq!(turns(&mut table, 1), ["1 ada"]);
}

#[test]
fn an_enemy_is_paid_for_once_and_an_undo_brings_its_encounter_back() {
    let mut table = skirmish();
    hurt(&mut table, "ogre", 100);
    remove(&mut table, "ogre");
    for xp in [450, 0] {
        assert_eq!(run(&mut table, "end_encounter").data("EncounterEnded")["xp"], xp);
        run(&mut table, "next_encounter");
    }
    for _ in 0..4 {
        run(&mut table, "undo");
    }
    assert_eq!(run(&mut table, "end_encounter").data("EncounterEnded")["xp"], 450);
}

#[test]
fn each_encounter_has_a_row_which_is_written_as_it_ends_and_deleted_by_an_undo() {
    let mut table = skirmish();
    for (name, expected) in [
        ("end_encounter", "finished encounter"),
        ("next_encounter", "updated encounter-2"),
        ("undo", "removed encounter-2"),
        ("undo", "updated encounter"),
        ("redo", "finished encounter"),
        ("redo", "updated encounter-2"),
    ] {
        let snapshot = table.game().snapshot().unwrap();
        let mut game = Game::restore(table.game().kind(), &snapshot).unwrap();
        run(&mut table, name);
        let event = &table.records().last().unwrap().record.events[0];
        let (verb, row) = match game.evolve(event, Table::START).unwrap().remove(0) {
            RowChange::Updated(row) => ("updated", row),
            RowChange::Finished(row) => ("finished", row),
            RowChange::Removed(row) => ("removed", row),
        };
        assert_eq!(format!("{verb} {}", row.key), expected);
        assert_eq!(fight_row(&game, &row.key).is_none(), verb == "removed");
    }
    run(&mut table, "undo");
    table.wait(5000);
    run(&mut table, "next_encounter");
    let fight = fight_row(table.game(), "encounter-2").unwrap();
    assert!(fight.status == FightStatus::Running && fight.started_at > Table::START);
}

#[test]
fn a_saved_monster_is_found_before_the_bestiarys_and_outlasts_the_encounter() {
    let mut table = skirmish();
    save(&mut table, json!({"name": "Goblin Warrior", "cr": 1, "xp": 7, "hit_dice": "3d6"}));
    run(&mut table, "end_encounter");
    run(&mut table, "next_encounter");
    assert!(!known(&table).contains("goblin"));
    for typed in ["goblin-warrior", "Goblin"] {
        assert_holds(&added(&mut table, typed), json!({"cr": "1", "xp": 7, "hp": 10, "ac": null}));
    }
}

#[test]
fn saving_again_replaces_and_can_be_undone() {
    let mut table = skirmish();
    save(&mut table, json!({"name": "Grue", "max_hp": 5}));
    assert!(save(&mut table, json!({"name": "Grue", "max_hp": 5})).0.is_empty());
    save(&mut table, json!({"name": "GRUE", "max_hp": 9}));
    run(&mut table, "undo");
    assert_eq!(table.view(&gm())["monsters"], json!([{"name": "Grue", "max_hp": 5}]));
    assert!(!table.history(&spectator()).types().contains(&"Undone"));
    let slip = command("add_combatant", json!({"monster": "Gure"}));
    assert!(table.refused(&gm(), slip, "no_such_monster").detail.contains("Nearest: Grue"));
    table.refused(&player("ada"), command("save_monster", json!({"name": "Pet"})), "forbidden");
}

#[test]
fn a_bestiary_entry_can_be_saved_as_the_route_gives_it() {
    let mut table = skirmish();
    for q in ["mummy", "goblin"] {
        let entry = look_up("bestiary", json!({"q": q})).unwrap()["monsters"][0].clone();
        let mut block = entry.clone();
        // A command's own `type` has the place of the creature's.
        block.as_object_mut().unwrap().remove("type");
        assert_eq!(save(&mut table, block.clone()).data("MonsterSaved")["monster"], block);
    }
}

#[test]
fn a_game_keeps_at_most_200_monsters() {
    let mut table = skirmish().without_twin();
    for number in 0..200 {
        save(&mut table, json!({"name": format!("Grue {number}")}));
    }
    table.refused(&gm(), command("save_monster", json!({"name": "Grue"})), "game_full");
    assert_eq!(save(&mut table, json!({"name": "Grue 0", "ac": 3})).types(), ["MonsterSaved"]);
}
