//! Four adventurers in a small, deadly world, and a GM who now and then plays a monster.

use serde_json::{Value, json};
use skald_core::{Dice, Sender};

use super::pick;
use crate::{gm, player};

const PLAYERS: [&str; 4] = ["Ada", "Bo", "Cy", "Di"];

/// Turns are long, so that half an hour of a fight that nobody wins fits in one `advance_clock`.
pub(super) fn setup() -> Value {
    serde_json::from_str(include_str!("dungeon.json")).unwrap()
}

pub(super) fn next(view: &Value, dice: &Dice) -> (Sender, Value) {
    let name = pick(&PLAYERS, dice);
    let (id, rooms) = (name.to_lowercase(), list(&view["rooms"]));
    let found = rooms
        .iter()
        .find_map(|room| Some((room, list(&room["characters"]).iter().find(|it| it["id"] == id)?)));
    let command = match (found, dice.roll(30)) {
        (None, 1) => json!({"type": "act", "sentence": "look"}),
        (None, _) | (_, 1) => json!({"type": "join", "name": name}),
        (_, 2) => json!({"type": "leave"}),
        (Some((room, _)), 3..=5) if !list(&room["monsters"]).is_empty() => {
            let monster = pick(list(&room["monsters"]), dice);
            let sentence = sentence(rooms, room, monster, dice);
            return (gm(), json!({"type": "act", "actor": monster["id"], "sentence": sentence}));
        }
        (Some((room, me)), _) => {
            json!({"type": "act", "sentence": sentence(rooms, room, me, dice)})
        }
    };
    (player(&id), command)
}

fn sentence(rooms: &[Value], room: &Value, me: &Value, dice: &Dice) -> String {
    let name = |lists: &[&Value]| name(lists, dice);
    let exits: Vec<_> = room["exits"].as_object().unwrap().iter().collect();
    let (way, exit) = *pick(&exits, dice);
    let next = rooms.iter().find(|room| room["id"] == exit["to"]).unwrap();
    let (floor, stashed, equipped) = (&room["objects"], &me["backpack"], &me["equipped"]);
    let here = [&room["monsters"], &room["characters"]];
    match dice.roll(32) {
        _ if !list(&room["corpses"]).is_empty() && dice.roll(3) == 1 => {
            format!("{} {}", pick(&["loot", "loot", "look in"], dice), name(&[&room["corpses"]]))
        }
        1..=4 => format!("move {way}"),
        5 => pick(&["look", "inventory", "help", "dance", "look in backpack"], dice).to_string(),
        6 => format!("look {way}"),
        7 => format!("look {}", name(&[floor, stashed, here[0], here[1], &room["corpses"]])),
        8..=10 => format!("equip {}", name(&[floor, stashed])),
        11..=12 => format!("stash {}", name(&[floor, equipped])),
        13 => format!("drop {}", name(&[stashed, equipped])),
        14..=15 => format!("attack {}", name(&here)),
        16 => format!("attack {}", name(&[&next["monsters"], &next["characters"]])),
        17 => format!("attack {} with {}", name(&here), name(&[equipped])),
        18 => "defend".into(),
        19 => format!("use {}", name(&[stashed, equipped])),
        20..=21 => format!("use {} on {}", name(&[stashed, equipped]), name(&here)),
        22 => "use door".into(),
        23 => format!("say {} psst {}", name(&here), dice.roll(1000)),
        24 => format!("whisper {} psst {}", name(&here), dice.roll(1000)),
        25..=26 => format!("give my {} to {}", name(&[stashed, equipped]), name(&here[1..])),
        27 => pick(&["take all", "drop all", "remove all"], dice).to_string(),
        28 => {
            let verb = pick(&["take off", "put on", "put down"], dice);
            format!("{verb} {}", name(&[stashed, equipped]))
        }
        29 => format!("talk to {}", name(&here)),
        30..=31 => {
            pick(&["again", "g", "attack it", "drop it", "use potion on me"], dice).to_string()
        }
        _ => format!("say hello {}", dice.roll(1000)),
    }
}

/// Something in `lists`, by its name or, as a button would send it, by its id.
fn name(lists: &[&Value], dice: &Dice) -> String {
    let things: Vec<_> = lists.iter().flat_map(|it| list(it)).collect();
    if things.is_empty() {
        return "nothing".into();
    }
    let (mark, field) = if dice.roll(4) == 1 { ("#", "id") } else { ("", "name") };
    format!("{mark}{}", pick(&things, dice)[field].as_str().unwrap())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
