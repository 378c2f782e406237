//! A household that plays at random, reading its choices off the view as a client does.

use serde_json::{Value, json};
use skald_core::{Dice, Sender};

use super::pick;
use crate::{gm, player};

const HEROES: [&str; 3] = ["ada", "bob", "cleo"];
const CLASSES: [Option<&str>; 5] = [None, Some("Knight"), Some("mage"), Some("Sage"), Some("Chef")];
const ITEMS: [&str; 5] = ["ice-wand", "thor’s hammer", "Silver Arrow", "Fire Wand", "Broom"];
const GOODS: [&str; 5] = ["Health Potions", "mana potion", "Ether", "Elixir", "Rope"];
const POWERS: [&str; 4] = ["haste", "slow", "zap", "movie-night"];
const EFFECTS: [Option<&str>; 5] = [None, Some("none"), Some("stun"), Some("heal"), Some("meteor")];
const OUTFITTING: [&str; 3] = ["equip", "grant", "take_back"];
const ROUTINES: [&str; 2] = ["morning", "bedtime"];
const CHORES: [&str; 4] = ["dishes", "laundry", "bins", "weeds"];

pub(crate) fn next(view: &Value, dice: &Dice) -> (Sender, Value) {
    let heroes = list(&view["heroes"]);
    if heroes.is_empty() || dice.roll(30) == 1 {
        return (gm(), add_hero(dice));
    }
    if dice.roll(12) == 1 {
        return (gm(), change_compendium(dice));
    }
    if dice.roll(20) == 1 {
        return (gm(), change_routines(dice));
    }
    let hero = pick(heroes, dice);
    let own = player(hero["id"].as_str().unwrap());
    // Now and then it does what the hero's situation does not allow.
    let fighting = (hero["fight"]["status"] == "running") != (dice.roll(15) == 1);
    let (by, mut command) = match (fighting, dice.roll(16)) {
        (_, 1) => (gm(), outfit(dice)),
        (true, 2) => (gm(), json!({"type": pick(&["pause", "resume"], dice)})),
        (true, 3..=5) => (gm(), review(&hero["fight"], dice)),
        (true, _) => (own, fight_move(hero, dice)),
        (false, 2..=3) => (gm(), json!({"type": "rest"})),
        (false, 4..=6) => (gm(), keep_house(dice)),
        (false, 7..=8) => {
            let power = choose(&hero["rewards"], "id", "zap", dice);
            (own, json!({"type": "redeem_power", "power": power}))
        }
        (false, 9..=10) => {
            let routine = choose(&hero["routines"], "id", "morning", dice);
            (own, json!({"type": "start_fight", "routine": routine}))
        }
        (false, 11..=12) => (own, start_fight(Value::Null, dice)),
        (false, _) => (gm(), start_fight(reward(dice), dice)),
    };
    if fighting && !OUTFITTING.iter().any(|name| command["type"] == *name) && dice.roll(2) == 1 {
        // Now and then a tap arrives late.
        command["fight"] =
            if dice.roll(15) == 1 { "fight-1".into() } else { hero["fight"]["id"].clone() };
    }
    command["actor"] = hero["id"].clone();
    (by, command)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The `field` of one of `cards`, or `otherwise` if there are none.
fn choose(cards: &Value, field: &str, otherwise: &str, dice: &Dice) -> Value {
    match list(cards) {
        [] => otherwise.into(),
        cards => pick(cards, dice)[field].clone(),
    }
}

fn add_hero(dice: &Dice) -> Value {
    let id = pick(&HEROES, dice);
    json!({
        "type": "add_hero", "id": id, "name": id.to_uppercase(), "class": pick(&CLASSES, dice),
        "max_hp": dice.roll(120), "max_mp": dice.roll(500), "ap": dice.roll(120),
        "items": (dice.roll(3) == 1).then(|| [pick(&ITEMS, dice), pick(&ITEMS, dice)]),
        "pack": goods(dice),
    })
}

fn goods(dice: &Dice) -> Vec<Value> {
    (0..3).map(|_| json!({"name": pick(&GOODS, dice), "qty": dice.roll(3) - 1})).collect()
}

fn change_compendium(dice: &Dice) -> Value {
    let id = pick(&POWERS, dice);
    if dice.roll(3) == 1 {
        return json!({"type": "remove_power", "id": id});
    }
    json!({
        "type": "save_power", "id": id, "name": id.to_uppercase(), "mp": dice.roll(40),
        "scope": pick(&["in-game", "real-life"], dice), "ap": dice.roll(60),
        "battle_effect": pick(&EFFECTS, dice),
    })
}

fn change_routines(dice: &Dice) -> Value {
    let id = *pick(&ROUTINES, dice);
    if dice.roll(3) == 1 {
        return json!({"type": "remove_routine", "id": id});
    }
    let mut routine = start_fight(reward(dice), dice);
    (routine["type"], routine["id"]) = ("save_routine".into(), id.into());
    routine["name"] = id.to_uppercase().into();
    routine
}

fn outfit(dice: &Dice) -> Value {
    let name = *pick(&OUTFITTING, dice);
    if name == "equip" {
        return json!({"type": name, "hands": [pick(&ITEMS, dice)]});
    }
    json!({
        "type": name, "items": [pick(&ITEMS, dice)], "pack": goods(dice),
        "powers": [pick(&POWERS, dice)], "ap": dice.roll(10), "xp": dice.roll(10),
        "gp": dice.roll(10),
    })
}

fn keep_house(dice: &Dice) -> Value {
    match dice.roll(6) {
        1 => json!({"type": "remove_hero"}),
        2..=4 => json!({"type": "spend", "gp": dice.roll(8), "on": "a comic"}),
        _ => json!({
            "type": "update_hero", "class": pick(&CLASSES, dice), "max_hp": dice.roll(120),
            "max_mp": dice.roll(500),
        }),
    }
}

fn reward(dice: &Dice) -> Value {
    json!({"xp": dice.roll(50), "gp": dice.roll(30), "ap": dice.roll(20)})
}

/// What a GM says of a chore, which is a claimed one if there is any.
fn review(fight: &Value, dice: &Dice) -> Value {
    let claimed = list(&fight["chores"]).iter().find(|chore| chore["status"] == "claimed");
    let any = choose(&fight["chores"], "id", "dishes", dice);
    match (claimed, dice.roll(6)) {
        (_, 1) => json!({"type": "cancel_fight"}),
        (Some(chore), 2..=3) => json!({"type": "reject", "chore": chore["id"]}),
        (Some(chore), _) => json!({"type": "approve", "chore": chore["id"]}),
        (None, 2) => json!({"type": "approve", "chore": any}),
        (None, _) => json!({"type": "reopen_chore", "chore": any}),
    }
}

fn start_fight(reward: Value, dice: &Dice) -> Value {
    let chore = |id: &&str| json!({"id": id, "name": id.to_uppercase(), "minutes": dice.roll(9)});
    let chores: Vec<_> = CHORES.iter().take(dice.roll(4) as usize).map(chore).collect();
    let beast = json!({
        "name": "Dust Bunny", "hp": dice.roll(*pick(&[3, 200, 200], dice)), "attack": dice.roll(90),
        "minutes": dice.roll(12), "escape_percent": dice.roll(100),
    });
    json!({
        "type": "start_fight", "beast": beast, "chores": chores, "reward": reward,
        "approval": dice.roll(3) == 1,
    })
}

fn fight_move(hero: &Value, dice: &Dice) -> Value {
    let chore = choose(&hero["fight"]["chores"], "id", "dishes", dice);
    let picked = (dice.roll(3) > 1).then_some(&chore);
    match dice.roll(18) {
        1..=3 | 17..=18 => json!({"type": "tackle", "chore": chore}),
        4..=5 => json!({"type": "defend"}),
        6 => json!({"type": "run_away"}),
        7 => json!({"type": "resume"}),
        8..=9 => {
            json!({"type": "drink_potion", "potion": choose(&hero["potions"], "id", "ether", dice)})
        }
        10..=13 => {
            let item = choose(&hero["bag"], "name", "Broom", dice);
            json!({"type": "use_item", "item": item, "chore": picked})
        }
        _ => {
            let power = choose(&hero["powers"], "id", "stop", dice);
            json!({"type": "cast_power", "power": power, "chore": picked})
        }
    }
}
