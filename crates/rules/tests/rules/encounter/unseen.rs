//! A game with a hidden combatant, beside the same game without it: players cannot tell them apart.

use std::collections::BTreeSet;

use skald_core::Dice;
use skald_testkit::bots;

use super::*;

const SEEN: [&str; 3] = ["ada", "bo", "guard"];

fn pick<'a, T>(choices: &'a [T], dice: &Dice) -> &'a T {
    &choices[dice.roll(choices.len().try_into().unwrap()) as usize - 1]
}

fn fighter(id: &str, mut fields: Value) -> Value {
    let club = json!({"name": "Club", "bonus": 3, "damage": [{"dice": "2d6", "type": "force"}]});
    let plain =
        json!({"id": id, "name": id, "max_hp": 9, "ac": 9, "initiative": 7, "attacks": [club]});
    fields.as_object_mut().unwrap().extend(plain.as_object().unwrap().clone());
    command("add_combatant", fields)
}

/// A command about `id`. Where there is no lurker, one about the lurker is refused.
fn about(id: &str, dice: &Dice) -> Value {
    let other = *pick(&SEEN, dice);
    let save = json!({"ability": "dex", "dc": 11});
    let commands = [
        on(other, "attack", json!({"target": id, "attack": "club", "advantage": true})),
        on(id, "attack", json!({"target": other, "attack": "club", "roll": 1})),
        command("damage", json!({"combatants": [id], "amount": "d6+d4", "save": save})),
        on(id, "move_combatant", json!({"before": other})),
        on(id, "update_combatant", json!({"initiative": pick(&["7", "7.5"], dice)})),
        on(id, "add_condition", json!({"condition": "exhaustion"})),
        on(id, "grant_temp_hp", json!({"amount": 2})),
        on(id, "clear_temp_hp", json!({})),
        on(id, "stabilize", json!({})),
        on(id, "revive", json!({})),
    ];
    pick(&commands, dice).clone()
}

#[test]
fn a_hidden_combatant_leaves_no_trace_through_any_command() {
    let mut unseen = BTreeSet::new();
    for seed in 0..8 {
        let dice = bots::dice(seed);
        let (mut haunted, mut plain) =
            (encounter(json!([])).without_twin(), encounter(json!([])).without_twin());
        let lurker = json!({"hidden": true, "pc": seed % 4 > 0, "initiative_bonus": seed % 3});
        haunted.ok(&gm(), fighter("lurker", lurker));
        // Each record has its own dice, so the two logs must be of one length.
        run(&mut plain, "roll_initiative");
        let joining = SEEN.map(|id| fighter(id, json!({"pc": id != "guard"})));
        let fighting = (0..150).map(|step| match dice.roll(12) {
            1 => fighter(&format!("late{step}"), json!({"initiative_bonus": dice.roll(3) - 1})),
            2..=5 => about(pick::<&str>(&SEEN, &dice), &dice),
            _ => about("lurker", &dice),
        });
        let ending = ["end_encounter", "next_encounter", "undo", "redo"].map(bare);
        for command in joining.into_iter().chain(fighting).chain(ending) {
            let _taken_or_not = plain.send(&gm(), command.clone());
            let told = haunted.send(&gm(), command).map(|told| told.0).unwrap_or_default();
            let of_it = told.into_iter().filter(|event| event.data["combatant"] == "lurker");
            unseen.extend(of_it.map(|event| event.name));
        }
        assert!(known(&haunted) == known(&plain), "seed {seed}");
    }
    let reached = "Attacked SaveRolled CombatantMoved ExhaustionChanged DiedOfExhaustion \
        TempHpCleared Stabilized Revived";
    assert!(reached.split(' ').all(|name| unseen.contains(name)), "only {unseen:?}");
}

/// The skirmish, with a hidden `lurker` who ties with Bo and goes first of the two.
fn ambush() -> Table {
    let mut table = skirmish();
    table.ok(&gm(), fighter("lurker", json!({"hidden": true, "initiative_bonus": 1})));
    update(&mut table, "lurker", json!({"initiative": 5}));
    update(&mut table, "ada", json!({"ac": 1, "initiative": 5}));
    table
}

#[test]
fn a_hit_from_hiding_looks_like_any_damage() {
    let (mut struck, mut dealt) = (ambush(), ambush());
    let blow = on("lurker", "attack", json!({"target": "ada", "attack": "club", "roll": 9}));
    let damage = struck.ok(&gm(), blow).data("Damaged")["damage"].as_i64().unwrap();
    hurt(&mut dealt, "ada", damage);
    assert_eq!(known(&struck), known(&dealt));
}

#[test]
fn a_move_before_the_hidden_looks_like_one_before_the_next_in_sight_or_like_none() {
    let moved = |id, before| {
        let mut table = ambush();
        table.ok(&gm(), on(id, "move_combatant", json!({"before": before})));
        run(&mut table, "undo");
        known(&table)
    };
    assert_eq!(moved("bo", "lurker"), moved("bo", "ada"));
    assert_eq!(moved("ada", "lurker"), known(&ambush()));
}
