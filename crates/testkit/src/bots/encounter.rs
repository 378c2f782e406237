//! A GM who sets up and runs an encounter, and players who look after their own combatants.

use serde_json::{Value, json};
use skald_core::{Dice, Sender};

use super::pick;
use crate::{gm, player};

/// Few enough that names and ids repeat.
const MONSTERS: [&str; 5] = ["Goblin", "Ogre", "Wolf", "Cultist", "Drache 🐉"];
/// The grue has to be saved first, and the last is a misspelling.
const BESTIARY: [&str; 6] = ["Goblin", "ogre", "WOLF", "Skeleton", "grue", "Owlbeer"];
const CONDITIONS: [&str; 5] = ["prone", "blessed", "Poisoned", "Paralysed", "exhaustion"];
const DAMAGE_TYPES: [&str; 3] = ["fire", "bludgeoning", "poison"];
const HEROES: [&str; 5] = ["Ada", "Bo", "Cy", "Di", "Eli"];
const SIDES: [&str; 2] = ["party", "enemy"];
const FIELDS: [&str; 13] = [
    "attacks",
    "saves",
    "resistances",
    "vulnerabilities",
    "level",
    "cr",
    "xp",
    "side",
    "max_hp",
    "ac",
    "initiative",
    "initiative_bonus",
    "hidden",
];
/// Past this many combatants the bot only removes, so a long game stays quick.
const CROWD: usize = 24;

pub(super) fn setup() -> Value {
    json!({"edition": "2024"})
}

pub(super) fn next(view: &Value, dice: &Dice) -> (Sender, Value) {
    let rows = view["combatants"].as_array().unwrap();
    let plain = |name: &str| json!({"type": name});
    let command = match dice.roll(80) {
        1..=40 if view["status"] == "ended" => plain("undo"),
        41..=70 if view["status"] == "ended" => plain("next_encounter"),
        _ if rows.is_empty() => add_hero(dice),
        _ if rows.len() > CROWD => json!({"type": "remove_combatant", "combatant": id(rows, dice)}),
        1..=22 => return prepare(rows, dice),
        23..=42 => return fight(rows, dice),
        43..=48 => plain("next_turn"),
        49..=50 => return (player(view["active"].as_str().unwrap_or("ada")), plain("next_turn")),
        51 => plain("roll_initiative"),
        52..=56 => plain("undo"),
        57..=59 => plain("redo"),
        60..=64 => attack(rows, dice),
        65..=68 => break_tie(rows, dice),
        69..=77 => tend(rows, dice),
        78..=79 => plain("next_turn"),
        _ => plain("end_encounter"),
    };
    (gm(), command)
}

/// Somebody's id, or now and then nobody's.
fn id<'a>(rows: &'a [Value], dice: &Dice) -> &'a str {
    if dice.roll(25) == 1 { "nobody" } else { pick(rows, dice)["id"].as_str().unwrap() }
}

/// A change to the line-up.
fn prepare(rows: &[Value], dice: &Dice) -> (Sender, Value) {
    let id = id(rows, dice);
    let is_hidden = rows.iter().any(|row| row["id"] == id && row["hidden"] == true);
    let update = |field: &str, to| json!({"type": "update_combatant", "combatant": id, field: to});
    let command = match dice.roll(22) {
        1..=3 => add_hero(dice),
        4..=6 => add_monsters(dice),
        7 | 21 => {
            json!({"type": "add_combatant", "monster": pick(&BESTIARY, dice), "hp_roll": dice.roll(2) == 1})
        }
        22 => {
            json!({"type": "save_monster", "name": "Grue", "hit_dice": "3d8", "ac": value("ac", dice), "attacks": value("attacks", dice)})
        }
        8..=9 => json!({"type": "remove_combatant", "combatant": id}),
        10..=11 => json!({"type": "toggle_side", "combatant": id}),
        12 => json!({"type": "set_side", "combatant": id, "side": pick(&SIDES, dice)}),
        13 => json!({"type": "set_edition", "edition": pick(&["2014", "2024"], dice)}),
        14 => return (player(id), update("initiative", value("initiative", dice))),
        15..=16 => update("hidden", json!(!is_hidden)),
        _ => {
            let field = pick(&FIELDS, dice);
            update(field, if dice.roll(4) == 1 { Value::Null } else { value(field, dice) })
        }
    };
    (gm(), command)
}

/// A change to hit points or conditions, from the GM or from the combatant's own player.
fn fight(rows: &[Value], dice: &Dice) -> (Sender, Value) {
    let dying = rows.iter().find(|row| row["pc"] == true && row["health"] == "down");
    let dying = dying.filter(|_| dice.roll(2) == 1).and_then(|row| row["id"].as_str());
    let target = dying.unwrap_or_else(|| id(rows, dice));
    let (by, mut targets) = (if dice.roll(4) == 1 { player(target) } else { gm() }, vec![target]);
    if by.actor.is_none() {
        targets.extend((1..dice.roll(3)).map(|_| id(rows, dice)));
        targets.sort_unstable();
        targets.dedup();
    }
    let on = |name: &str, field: &str, to| json!({"type": name, "combatant": target, field: to});
    let command = match dice.roll(20) {
        _ if dying.is_some() && dice.roll(3) > 1 => {
            on("death_save", "roll", json!((dice.roll(2) == 1).then(|| dice.roll(20))))
        }
        1..=7 => damage(&targets, dice),
        8..=9 => json!({"type": "heal", "combatants": targets, "amount": amount(dice)}),
        10..=11 => on("grant_temp_hp", "amount", json!(dice.roll(12))),
        12..=17 => add_condition(target, rows, dice),
        18..=19 => on("remove_condition", "condition", json!(pick(&CONDITIONS, dice))),
        _ => json!({"type": "end_concentration", "combatant": target}),
    };
    (by, command)
}

fn attack(rows: &[Value], dice: &Dice) -> Value {
    let armed = Vec::from_iter(rows.iter().filter(|row| row["attacks"].is_array()));
    let attacker = if armed.is_empty() { &rows[0] } else { *pick(&armed, dice) };
    json!({
        "type": "attack", "combatant": attacker["id"], "target": id(rows, dice),
        "attack": attacker["attacks"][0]["name"].as_str().unwrap_or("Fist"),
        "advantage": dice.roll(3) == 1, "disadvantage": dice.roll(3) == 1,
    })
}

/// A move, among those who tie if there are any.
fn break_tie(rows: &[Value], dice: &Dice) -> Value {
    let first = pick(rows, dice);
    let last = rows.iter().rfind(|row| row["initiative"] == first["initiative"]).unwrap();
    let before = if last == first { id(rows, dice) } else { first["id"].as_str().unwrap() };
    json!({"type": "move_combatant", "combatant": last["id"], "before": before})
}

/// What somebody's state calls for; with nobody in need, more exhaustion for the most exhausted.
fn tend(rows: &[Value], dice: &Dice) -> Value {
    let need = |row: &Value| match row["health"].as_str() {
        Some("dead") => Some("revive"),
        Some("down") if row["pc"] == true => Some("stabilize"),
        _ => (row["temp_hp"] != 0).then_some("clear_temp_hp"),
    };
    let needs =
        rows.iter().filter_map(|row| Some(json!({"type": need(row)?, "combatant": row["id"]})));
    let needs = Vec::from_iter(needs);
    if !needs.is_empty() && dice.roll(3) == 1 {
        return pick(&needs, dice).clone();
    }
    let levels = |row: &&Value| -> i64 {
        row["conditions"].as_array().unwrap().iter().filter_map(|held| held["level"].as_i64()).sum()
    };
    let weariest = rows.iter().max_by_key(levels).unwrap();
    json!({"type": "add_condition", "combatant": weariest["id"], "condition": "exhaustion"})
}

fn amount(dice: &Dice) -> Value {
    if dice.roll(2) == 1 {
        json!(dice.roll(40) - 1)
    } else {
        json!(pick(&["d4-2", "2d6+3", "8d6", "2d6 + 1d4 + 3"], dice))
    }
}

fn damage(targets: &[&str], dice: &Dice) -> Value {
    let mut command = json!({
        "type": "damage", "combatants": targets, "amount": amount(dice),
        "critical": dice.roll(5) == 1,
    });
    for list in ["half", "resistant", "vulnerable"].into_iter().filter(|_| dice.roll(4) == 1) {
        command[list] = json!([pick(targets, dice)]);
    }
    if dice.roll(2) == 1 {
        command["damage_type"] = json!(pick(&DAMAGE_TYPES, dice));
    }
    if dice.roll(3) == 1 {
        command["save"] = json!({"ability": "dex", "dc": dice.roll(20), "half": dice.roll(3) > 1});
    }
    command
}

fn add_condition(target: &str, rows: &[Value], dice: &Dice) -> Value {
    let mut command =
        json!({"type": "add_condition", "combatant": target, "condition": pick(&CONDITIONS, dice)});
    if dice.roll(2) == 1 {
        let edge = pick(&["start", "end"], dice);
        command["until"] = json!({"turn_of": id(rows, dice), "edge": edge, "rounds": dice.roll(2)});
    }
    if dice.roll(2) == 1 {
        command["concentration_of"] = json!(id(rows, dice));
    }
    command
}

fn add_hero(dice: &Dice) -> Value {
    let name = pick(&HEROES, dice);
    json!({
        "type": "add_combatant", "id": name.to_lowercase(), "name": name, "pc": true,
        "level": value("level", dice), "max_hp": value("max_hp", dice), "ac": value("ac", dice),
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
        "max_hp" => json!(dice.roll(40)),
        "initiative_bonus" => json!(i64::from(dice.roll(8)) - 3),
        "initiative" if dice.roll(4) == 1 => json!(format!("{},5", dice.roll(20))),
        "attacks" => {
            let damage = [json!({"dice": amount(dice), "type": pick(&DAMAGE_TYPES, dice)})];
            json!([{"name": "Claw", "bonus": dice.roll(8), "damage": damage}])
        }
        "saves" => json!({"dex": dice.roll(6)}),
        "resistances" | "vulnerabilities" => json!([pick(&DAMAGE_TYPES, dice)]),
        _ => json!(dice.roll(20)),
    }
}
