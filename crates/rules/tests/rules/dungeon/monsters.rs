use serde_json::{Value, json};
use skald_testkit::gm;

use super::{
    keep::Keep,
    party::{Party, sender_for},
};

#[track_caller]
fn assert_idle(party: &mut Party) {
    assert_eq!(party.table.game().next_deadline().unwrap(), None);
    assert_eq!(party.table.wait(60_000).types(), [""; 0]);
}

fn as_first_monster(party: &Party, sentence: &str) -> Value {
    let monster = &party.view("Ada")["room"]["monsters"][0]["id"];
    json!({"type": "act", "actor": monster, "sentence": sentence})
}

#[test]
fn a_hostile_monster_attacks_at_each_start_of_a_turn_after_it_is_roused() {
    let mut party = Keep::new().cave(&["wolf"]).alone();
    assert_idle(&mut party);
    party.table.wait(700);
    assert_eq!(party.now("Ada", "north").types(), ["Moved"]);
    assert_eq!(party.table.wait(1299).types(), [""; 0]);
    assert_eq!(party.table.wait(1).types(), ["Attacked"]);
    assert_eq!(party.table.wait(6000).types(), ["Attacked"; 3]);
    party.does("Ada", "south");
    assert_idle(&mut party);
}

#[test]
fn a_monster_is_hostile_unless_the_world_says_otherwise() {
    let rat = json!({"id": "rat", "name": "Rat", "description": "A rat.", "hp": 1, "armor": 1,
        "attack": 0, "damage": 1});
    let mut party = Keep::new().set("/monsters", json!([rat])).hall(&["rat"]).alone();
    assert_eq!(party.next_turn().types(), ["Attacked"]);
}

#[test]
fn it_goes_for_its_last_attacker() {
    let mut party = Keep::new().hall(&["wolf"]).enter(&["Ada", "Bob"]);
    for who in ["Bob", "Ada", "Bob"] {
        party.now(who, "attack wolf");
        assert_eq!(party.next_turn().data("Attacked")["target"], party.id(who));
    }
    party.now("Bob", "north");
    assert_eq!(party.next_turn().data("Attacked")["target"], party.id("Ada"));
}

#[test]
fn a_peaceful_monster_turns_hostile_at_a_blow_or_a_wand() {
    for sentence in ["attack dwarf", "use wand on dwarf"] {
        let mut party = Keep::new().carrying(&["wand"]).hall(&["dwarf"]).alone();
        assert_idle(&mut party);
        party.now("Ada", sentence);
        assert_eq!(party.next_turn().types(), ["Attacked"]);
    }
}

#[test]
fn a_monster_goes_after_whoever_shot_it() {
    let mut party = Keep::new().carrying(&["bow"]).cave(&["dwarf"]).alone();
    party.now("Ada", "equip bow");
    party.now("Ada", "attack dwarf");
    assert_eq!(party.next_turn().types(), ["Moved"]);
    assert_eq!(party.next_turn().types(), ["Attacked"]);
}

#[test]
fn only_a_chaser_follows_a_character_who_leaves() {
    let mut party = Keep::new().hall(&["wolf", "hound"]).alone();
    for way in ["north", "up"] {
        party.does("Ada", way);
        assert_eq!(party.list("Ada", "monsters"), ["Hound"]);
    }
}

#[test]
fn a_closed_door_stops_a_chase() {
    let keep = Keep::new().hall(&["hound"]).set("/doors/0/open", json!(true));
    let mut party = keep.set("/start", json!("vault")).enter(&["Ada", "Bob"]);
    party.now("Ada", "west");
    party.now("Ada", "east");
    party.does("Bob", "close door");
    assert_eq!(party.list("Ada", "monsters"), [""; 0]);
    assert_idle(&mut party);
}

#[test]
fn a_looter_robs_a_corpse_and_then_rests() {
    let mut party = Keep::new().carrying(&["doom"]).hall(&["crow", "kobold"]).alone();
    party.now("Ada", "use doom on kobold");
    assert_eq!(party.next_turn().types(), ["Looted", "CorpseVanished"]);
    assert_idle(&mut party);
    party.plays("Ada", "use doom on crow, loot crow");
    assert_eq!(party.list("Ada", "backpack"), ["Doom", "Dragon Tongue", "Shield", "Sword"]);
}

#[test]
fn a_looter_fights_first() {
    let mut party = Keep::new().carrying(&["doom"]).hall(&["ghoul", "kobold"]).alone();
    party.now("Ada", "use doom on kobold");
    assert_eq!(party.next_turn().types(), ["Attacked"]);
    party.now("Ada", "north");
    assert_eq!(party.next_turn().types(), ["Looted", "CorpseVanished"]);
}

#[test]
fn a_looter_with_a_full_backpack_rests() {
    let keep = Keep::new().backpack(3).carrying(&["doom"]);
    let mut party = keep.hall(&["crow", "kobold", "kobold"]).alone();
    party.plays("Ada", "use doom on kobold 1, use doom on kobold");
    assert_eq!(party.list("Ada", "corpses"), ["Angry Kobold"]);
    assert_idle(&mut party);
}

#[test]
fn a_greeter_speaks_at_once_to_one_who_joins_or_walks_in() {
    let mut party = Keep::new().hall(&["porter"]).alone();
    assert!(party.heard("Ada").contains("Wipe your feet."));
    party.now("Ada", "north");
    assert_eq!(party.now("Ada", "south").types(), ["Moved", "Said"]);
    assert_idle(&mut party);
}

#[test]
fn a_fight_ends_when_the_character_dies_or_leaves() {
    let mut party = Keep::new().hall(&["wolf"]).set("/character/hp", json!(1)).alone();
    assert!(party.table.wait(60_000).types().contains(&"Died"));
    assert_idle(&mut party);
    let mut party = Keep::new().hall(&["hound"]).alone();
    party.table.ok(&sender_for("Ada"), json!({"type": "leave"}));
    assert_idle(&mut party);
}

#[test]
fn a_gm_makes_a_monster_do_all_that_characters_do() {
    let mut party = Keep::new().floor(&["sword"]).hall(&["dwarf"]).alone();
    for (sentence, event) in [
        ("look", "Looked"),
        ("say Ada begone", "Said"),
        ("equip sword", "Equipped"),
        ("attack ada", "Attacked"),
        ("defend", "Defended"),
        ("open door", "DoorToggled"),
        ("east", "Moved"),
    ] {
        let command = as_first_monster(&party, sentence);
        assert_eq!(party.table.ok(&gm(), command).types(), [event]);
        party.next_turn();
    }
    assert!(party.heard("Ada").contains("begone"));
}

#[test]
fn a_player_cannot_act_as_a_monster_even_with_its_id() {
    let mut party = Keep::new().hall(&["dwarf"]).alone();
    let command = as_first_monster(&party, "north");
    assert!(party.table.send(&sender_for("Ada"), command.clone()).is_err());
    party.cannot(command["actor"].as_str().unwrap(), "north", "not_joined");
}
