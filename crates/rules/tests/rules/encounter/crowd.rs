//! What a command stores does not depend on the combatants that it leaves alone.

use super::*;

/// For each command, then its undo and its redo: the bytes of the events, and the state's growth.
fn costs(bystanders: usize) -> Vec<(String, usize, isize)> {
    let mut table = encounter(json!([])).without_twin();
    for place in 0..bystanders {
        let id = format!("b{place}");
        add(&mut table, json!({"id": id, "name": id, "initiative": 1, "max_hp": 5, "cr": 1}));
    }
    add(&mut table, json!({"id": "ada", "name": "Ada", "pc": true, "max_hp": 9, "initiative": 20}));
    // Fills the history with like steps, so that what falls out of it is the same in any crowd.
    for ac in 100..200 {
        update(&mut table, "ada", json!({"ac": ac}));
    }
    let until = json!({"turn_of": "orc", "edge": "start"});
    let commands = [
        command("add_combatant", json!({"id": "orc", "name": "Orc", "initiative_bonus": 9})),
        command("roll_initiative", json!({})),
        on("orc", "update_combatant", json!({"initiative": 15, "hidden": true})),
        on("orc", "toggle_side", json!({})),
        on("orc", "set_side", json!({"side": "enemy"})),
        command("set_edition", json!({"edition": "2014"})),
        command("next_turn", json!({})),
        on("ada", "add_condition", json!({"condition": "prone", "until": until})),
        command("next_turn", json!({})),
        on("orc", "add_condition", json!({"condition": "held", "concentration_of": "ada"})),
        on("ada", "end_concentration", json!({})),
        on("ada", "add_condition", json!({"condition": "prone"})),
        on("ada", "remove_condition", json!({"condition": "prone"})),
        on("ada", "grant_temp_hp", json!({"amount": 2})),
        command("damage", json!({"combatants": ["ada"], "amount": 11})),
        on("ada", "grant_temp_hp", json!({"amount": 2})),
        on("ada", "clear_temp_hp", json!({})),
        command("save_monster", json!({"name": "Grue"})),
        on("ada", "death_save", json!({"roll": 12})),
        on("ada", "stabilize", json!({})),
        command("heal", json!({"combatants": ["ada"], "amount": 3})),
        on("ada", "remove_combatant", json!({})),
        command("end_encounter", json!({})),
    ];
    let size = |table: &Table| table.game().snapshot().unwrap().len().cast_signed();
    let mut last = size(&table);
    let with_undo = |first| [first, json!({"type": "undo"}), json!({"type": "redo"})];
    let cost = |command: Value| {
        table.ok(&gm(), command.clone());
        let events = serde_json::to_string(&table.records().last().unwrap().record.events).unwrap();
        let before = std::mem::replace(&mut last, size(&table));
        (command.to_string(), events.len(), last - before)
    };
    commands.into_iter().flat_map(with_undo).map(cost).collect()
}

#[test]
fn a_command_and_its_undo_store_as_much_among_a_thousand_as_among_three() {
    // Dice and counters may differ by a few digits. One more combatant would be hundreds of bytes.
    const DIGITS: usize = 16;
    for (few, many) in costs(1).into_iter().zip(costs(998)) {
        let is_alike = few.1.abs_diff(many.1) <= DIGITS && few.2.abs_diff(many.2) <= DIGITS;
        assert!(is_alike, "{few:?} among three, {many:?} among a thousand");
    }
}
