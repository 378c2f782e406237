//! A GM who keeps changing an encounter, and players who enter their initiative.

use serde_json::{Value, json};
use skald_core::{Dice, Sender};

use super::pick;
use crate::{gm, player};

/// Few enough that names and ids repeat.
const MONSTERS: [&str; 5] = ["Goblin", "Ogre", "Wolf", "Cultist", "Drache 🐉"];
const HEROES: [&str; 5] = ["Ada", "Bo", "Cy", "Di", "Eli"];
const SIDES: [&str; 2] = ["party", "enemy"];
const FIELDS: [&str; 9] =
    ["level", "cr", "xp", "side", "max_hp", "ac", "initiative", "initiative_bonus", "hidden"];
/// Past this many combatants the bot only removes, so a long game stays quick.
const CROWD: usize = 24;

pub(super) fn setup() -> Value {
    json!({"edition": "2024"})
}

pub(super) fn next(view: &Value, dice: &Dice) -> (Sender, Value) {
    let rows = view["combatants"].as_array().unwrap();
    if rows.is_empty() {
        return (gm(), add_hero(dice));
    }
    let row = pick(rows, dice);
    let id = if dice.roll(25) == 1 { "nobody" } else { row["id"].as_str().unwrap() };
    let remove = json!({"type": "remove_combatant", "combatant": id});
    let update = |field: &str, to| json!({"type": "update_combatant", "combatant": id, field: to});
    let command = match dice.roll(20) {
        _ if rows.len() > CROWD => remove,
        1..=2 => add_hero(dice),
        3..=6 => add_monsters(dice),
        7..=8 => remove,
        9..=11 => json!({"type": "toggle_side", "combatant": id}),
        12 => json!({"type": "set_side", "combatant": id, "side": pick(&SIDES, dice)}),
        13 => json!({"type": "set_edition", "edition": pick(&["2014", "2024"], dice)}),
        14 => return (player(id), update("initiative", value("initiative", dice))),
        15..=16 => update("hidden", json!(row["hidden"] == false)),
        _ => {
            let field = pick(&FIELDS, dice);
            update(field, if dice.roll(4) == 1 { Value::Null } else { value(field, dice) })
        }
    };
    (gm(), command)
}

fn add_hero(dice: &Dice) -> Value {
    let name = pick(&HEROES, dice);
    json!({
        "type": "add_combatant", "id": name.to_lowercase(), "name": name, "pc": true,
        "level": value("level", dice), "max_hp": value("max_hp", dice),
    })
}

fn add_monsters(dice: &Dice) -> Value {
    let mut command = json!({
        "type": "add_combatant", "name": pick(&MONSTERS, dice), "cr": value("cr", dice),
        "count": pick(&[1, 1, 2, 3], dice),
    });
    for field in FIELDS.into_iter().filter(|_| dice.roll(3) == 1) {
        command[field] = value(field, dice);
    }
    command
}

fn value(field: &str, dice: &Dice) -> Value {
    match field {
        "cr" => json!(pick(&["0", "1/8", ".25", "½", "1", "CR 2", "5", "13"], dice)),
        "side" => json!(pick(&SIDES, dice)),
        "hidden" => json!(dice.roll(3) > 1),
        "xp" => json!((dice.roll(10) - 1) * 75),
        "max_hp" => json!(dice.roll(80)),
        "initiative_bonus" => json!(i64::from(dice.roll(8)) - 3),
        _ => json!(dice.roll(20)),
    }
}
