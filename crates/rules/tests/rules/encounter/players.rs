//! What players and spectators may see and do.

use skald_testkit::{player, spectator};

use super::*;

fn duel() -> Table {
    encounter(json!([
        {"id": "ada", "name": "Ada", "pc": true, "level": 3, "max_hp": 24},
        {"id": "ogre", "name": "Ogre", "cr": 2, "max_hp": 68, "ac": 11, "initiative": 8},
    ]))
}

#[test]
fn they_get_no_difficulty_and_no_number_of_a_non_pc_but_its_initiative() {
    let table = duel();
    let ogre = json!({
        "id": "ogre", "name": "Ogre", "pc": false, "side": null, "effective_side": "enemy",
        "initiative": 8, "conditions": [], "health": "healthy", "hidden": false,
    });
    for viewer in [player("ada"), player("ogre"), spectator()] {
        assert_eq!(table.view(&viewer).get("difficulty"), None);
        assert_eq!(rows(&table, &viewer), [ogre.clone(), row(&table, &gm(), "ada")]);
        assert_eq!(table.history(&viewer).0[2].data["combatant"], ogre);
    }
}

#[test]
fn they_hear_only_of_the_changes_that_they_can_see() {
    let mut table = duel();
    update(&mut table, "ogre", json!({"cr": 3, "max_hp": 90}));
    update(&mut table, "ogre", json!({"ac": 19, "initiative": 4}));
    let heard = SeenEvents(table.history(&spectator()).0.split_off(3));
    assert_eq!(heard.lines(), "Ogre: initiative 4.");
    assert_eq!(heard.data("CombatantUpdated")["after"], row(&table, &spectator(), "ogre"));
}

#[test]
fn a_player_changes_their_own_initiative() {
    let mut table = duel();
    let told = table.ok(&player("ada"), on("ada", "update_combatant", json!({"initiative": 15})));
    assert_eq!(told.lines(), "Ada: initiative 15.");
    assert_eq!(column(&table, &gm(), "id"), ["ada", "ogre"]);
}

#[test]
fn every_other_command_is_the_gms() {
    let mut table = duel();
    let mut commands = vec![
        command("add_combatant", json!({"id": "ada", "name": "Ada"})),
        command("set_edition", json!({"edition": "2014"})),
        on("ada", "remove_combatant", json!({})),
        on("ada", "toggle_side", json!({})),
        on("ada", "set_side", json!({"side": "enemy"})),
        on("ada", "update_combatant", json!({"name": "Queen"})),
        on("ogre", "update_combatant", json!({"initiative": 1})),
        on("nobody", "update_combatant", json!({"initiative": 1})),
    ];
    for field in ["pc", "level", "cr", "xp", "side", "max_hp", "ac", "initiative_bonus", "hidden"] {
        commands.push(on("ada", "update_combatant", json!({"initiative": 1, field: null})));
    }
    for command in commands {
        table.refused(&player("ada"), command.clone(), "forbidden");
        table.refused(&spectator(), command, "forbidden");
    }
}
