use serde_json::json;
use skald_testkit::{gm, spectator};

use super::{
    keep::Keep,
    party::{Party, sender_for},
};

/// Who is told of Ada's sentence, of Bob in her hall, Cy in the cave and Dee in the vault.
fn witnesses(sentence: &str) -> Vec<&'static str> {
    let keep = Keep::new().carrying(&["bow", "tongue"]).cave(&["dwarf"]);
    let mut party = keep.enter(&["Ada", "Bob", "Cy", "Dee"]);
    party.does("Ada", "equip bow");
    party.does("Cy", "north");
    party.plays("Dee", "open door, east, close door");
    let viewers = ["Bob", "Cy", "Dee"].map(|name| (name, sender_for(name)));
    let viewers = viewers.into_iter().chain([("spectator", spectator()), ("gm", gm())]);
    let version = party.now("Ada", sentence).0[0].version;
    let told = |party: &Party, by| party.table.history(&by).0.iter().any(|e| e.version == version);
    viewers.filter_map(|(name, by)| told(&party, by).then_some(name)).collect()
}

#[test]
fn an_event_reaches_its_room() {
    for sentence in ["drop tongue", "say hello", "attack bob"] {
        assert_eq!(witnesses(sentence), ["Bob", "spectator", "gm"], "{sentence}");
    }
}

#[test]
fn a_move_a_shot_and_a_door_reach_both_rooms() {
    assert_eq!(witnesses("north"), ["Bob", "Cy", "spectator", "gm"]);
    assert_eq!(witnesses("attack dwarf"), ["Bob", "Cy", "spectator", "gm"]);
    assert_eq!(witnesses("open door"), ["Bob", "Dee", "spectator", "gm"]);
}

#[test]
fn looks_and_whispers_are_private_but_for_the_gm() {
    for sentence in ["look", "look bob", "inventory", "help"] {
        assert_eq!(witnesses(sentence), ["gm"], "{sentence}");
    }
    assert_eq!(witnesses("say Bob psst"), ["Bob", "gm"]);
}

#[test]
fn lines_say_you_to_whoever_is_meant() {
    let mut party = Keep::new().enter(&["Ada", "Bob", "Cy"]);
    party.now("Ada", "attack bob");
    let line = |who| party.table.history(&sender_for(who)).0.pop().unwrap().line;
    assert!(line("Ada").starts_with("You ") && line("Ada").contains("Bob"));
    assert!(line("Bob").starts_with("Ada ") && line("Bob").contains("you"));
    assert!(line("Cy").starts_with("Ada ") && line("Cy").contains("Bob"));
}

#[test]
fn one_who_stays_behind_learns_nothing_of_the_next_room() {
    let keep = Keep::new().cave(&["porter"]).set("/rooms/1/objects", json!(["tongue"]));
    let mut party = keep.enter(&["Ada", "Bob"]);
    party.plays("Ada", "north, take tongue, south");
    let known = format!("{}{}", party.heard("Bob"), party.view("Bob"));
    for secret in ["Detail of cave.", "Porter", "Wipe", "Tongue", "attic"] {
        assert!(!known.contains(secret), "{secret}");
    }
}

#[test]
fn a_newcomer_gets_nothing_of_what_happened_before() {
    let mut party = Keep::new().enter(&["Ada", "Bob"]);
    party.plays("Ada", "north, say swordfish");
    party.now("Bob", "north");
    assert!(!party.heard("Bob").contains("swordfish"));
}

#[test]
fn only_the_owner_and_the_gm_see_into_a_backpack() {
    let keep = Keep::new().carrying(&["potion"]).hall(&["kobold"]);
    let mut party = keep.alone();
    party.now("Ada", "look kobold");
    assert!(!format!("{}{}", party.heard("Ada"), party.view("Ada")).contains("Tongue"));
    let watched =
        format!("{:?}{}", party.table.history(&spectator()), party.table.view(&spectator()));
    assert!(!watched.contains("Potion") && !watched.contains("Tongue"));
    let whole = party.table.view(&gm()).to_string();
    assert!(whole.contains("Potion") && whole.contains("Tongue"));
}

#[test]
fn a_player_sees_one_room_and_the_gm_and_spectators_all() {
    let party = Keep::new().alone();
    let view = party.view("Ada");
    for (part, fields) in [
        ("", "turn you room words"),
        ("/you", "id name hp max_hp armor alive equipped backpack"),
        ("/room", "id name description exits objects characters monsters corpses"),
        ("/room/exits", "north southwest east"),
    ] {
        for field in fields.split(' ') {
            assert!(view.pointer(&format!("{part}/{field}")).is_some(), "{part}/{field}");
        }
    }
    assert!(view.get("rooms").is_none());
    for by in [gm(), spectator()] {
        assert!(party.table.view(&by)["rooms"].to_string().contains("Detail of attic."));
    }
}
