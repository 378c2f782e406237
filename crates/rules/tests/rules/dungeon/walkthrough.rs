//! The bundled world, played to its end.

use serde_json::Value;

use super::party::{Party, act, sender_for};

const TO_THE_KING: &str = "take logbook, x logbook, drop logbook, equip sword, take potion, \
    north, wear oilskin, south, sw, west, FIGHT crab, loot crab, drop sword, equip cutlass, \
    equip shield, east, ne, open trapdoor, down, FIGHT rat, east, se, take potion, open gate, \
    south, FIGHT hound, take wand, north, nw, ne, FIGHT kobold, loot kobold, north, wear mail, \
    drop oilskin, down, east, FIGHT goblin 1, FIGHT goblin 1, north, take chowder, take chowder, \
    south, se, take potion, open door, east";

fn bundled(seed: &str, names: &[&str]) -> Party {
    Party { table: Party::enter(Value::Null, seed, names).table.without_twin() }
}

/// One turn of a careful player: drink when half dead, else a wand if one is ready, else a blow.
fn fight_a_turn(party: &mut Party, who: &str, foe: &str) {
    let hp = party.view(who)["you"]["hp"].as_i64().unwrap();
    let drinks = ["drink chowder", "drink potion"].map(String::from);
    let drinks = drinks.into_iter().filter(|_| hp <= 22);
    let blows = ["zap wand on", "use flare on", "attack"].map(|verb| format!("{verb} {foe}"));
    let acted =
        drinks.chain(blows).any(|line| party.table.send(&sender_for(who), act(&line)).is_ok());
    assert!(acted, "{who} has {hp} HP and can do nothing to the {foe}");
}

/// Everyone fights until one monster fewer is in the room.
fn fight(party: &mut Party, fighters: &[&str], foe: &str) {
    let foes = |party: &Party| party.list(fighters[0], "monsters").len();
    let before = foes(party);
    for who in fighters.iter().cycle() {
        fight_a_turn(party, who, foe);
        if Some(who) == fighters.last() || foes(party) < before {
            party.next_turn();
        }
        if foes(party) < before {
            return;
        }
    }
}

fn follow(party: &mut Party, who: &str, route: &str) {
    for step in route.split(", ") {
        match step.strip_prefix("FIGHT ") {
            Some(foe) => fight(party, &[who], foe),
            None => party.plays(who, step),
        }
    }
}

fn assert_the_story_ends(party: &mut Party) {
    party.now("Ada", "loot king");
    assert!(party.now("Ada", "look flame").lines().contains("THE END"));
}

#[test]
fn a_careful_player_wins_alone() {
    for seed in 0..8 {
        let mut party = bundled(&seed.to_string(), &["Ada"]);
        follow(&mut party, "Ada", TO_THE_KING);
        fight(&mut party, &["Ada"], "king");
        assert_the_story_ends(&mut party);
    }
}

#[test]
fn there_is_gear_enough_for_two() {
    let mut party = bundled("two", &["Ada", "Bob"]);
    follow(&mut party, "Ada", TO_THE_KING.strip_suffix(", east").unwrap());
    party.plays("Bob", "north, wear oilskin, east, equip hammer, west, south");
    party.plays("Bob", "down, east, ne, north, down, east, se");
    party.now("Ada", "east");
    party.now("Bob", "east");
    fight(&mut party, &["Bob", "Ada"], "king");
    assert_the_story_ends(&mut party);
}

#[test]
fn the_start_is_safe() {
    assert_eq!(bundled("idle", &["Ada"]).table.game().next_deadline().unwrap(), None);
}

#[test]
fn every_sort_of_sentence_has_a_use_in_it() {
    let mut party = bundled("tour", &["Ada", "Legislate"]);
    party.plays("Ada", "look, look north, look chest, look down, say hello");
    party.plays("Ada", "say Legislate look north, move up, down, move southwest, ne, equip sword");
    party.plays("Ada", "take potion, move north, wear oilskin, east, stash gold hammer");
    party.plays("Ada", "equip dagger, attack Grumpy Dwarf, defend");
    party.plays("Ada", "attack Grumpy Dwarf with Rusted Dagger, west, south");
    follow(&mut party, "Ada", "open trapdoor, down, FIGHT rat, east");
    party.plays("Ada", "use Potion of Healing");
    follow(&mut party, "Ada", "ne, FIGHT kobold, loot Angry Kobold, north, wear mail, take tongue");
    party.plays("Ada", "drop dragon tongue, down, east");
    party.now("Ada", "look goblin 1");
    follow(&mut party, "Ada", "FIGHT goblin 1, FIGHT goblin 1, se, open door, east");
    assert_eq!(party.now("Ada", "say Dirty Goblin King hello").types(), ["Said"]);
}
