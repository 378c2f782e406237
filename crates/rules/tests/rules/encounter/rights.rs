//! What a player may do in a fight.

use skald_testkit::{player, spectator};

use super::*;

/// Commands that each change the HP or the conditions of `id`, in an order that works for a PC.
fn self_care(id: &str) -> [Value; 8] {
    [
        on(id, "add_condition", json!({"condition": "hasted", "concentration_of": id})),
        on(id, "end_concentration", json!({})),
        on(id, "add_condition", json!({"condition": "prone"})),
        on(id, "remove_condition", json!({"condition": "prone"})),
        dose("damage", id, 20),
        on(id, "death_save", json!({"roll": 12})),
        dose("heal", id, 3),
        on(id, "grant_temp_hp", json!({"amount": 4})),
    ]
}

#[test]
fn a_player_changes_their_own_hit_points_and_conditions() {
    let mut table = skirmish();
    for own in self_care("ada") {
        assert_eq!(table.ok(&player("ada"), own).0.len(), 1);
    }
    assert_holds(&row(&table, &gm(), "ada"), json!({"hp": 3, "temp_hp": 4, "conditions": []}));
}

#[test]
fn a_player_changes_nobody_elses_and_does_not_run_the_fight() {
    let mut table = skirmish();
    let mut commands = ["bo", "ogre", "nobody"].map(self_care).concat();
    commands.extend(["roll_initiative", "undo", "redo", "end_encounter"].map(bare));
    commands.push(command("damage", json!({"combatants": ["ada", "ogre"], "amount": 1})));
    for command in commands {
        table.refused(&player("ada"), command.clone(), "forbidden");
        table.refused(&spectator(), command, "forbidden");
    }
}

#[test]
fn a_player_ends_only_their_own_turn() {
    let mut table = skirmish();
    table.refused(&player("ada"), bare("next_turn"), "not_your_turn");
    pass(&mut table, 1);
    table.refused(&player("bo"), bare("next_turn"), "not_your_turn");
    table.refused(&spectator(), bare("next_turn"), "forbidden");
    table.ok(&player("ada"), bare("next_turn"));
    assert_eq!(marker(&table, &gm()), "1 ogre");
}
