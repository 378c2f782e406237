use serde_json::json;

use super::keep::Keep;

#[test]
fn a_second_timed_action_is_told_how_long_to_wait() {
    let mut party = Keep::new().carrying(&["sword"]).enter(&["Ada", "Bob"]);
    party.now("Ada", "equip sword");
    party.table.wait(500);
    party.now("Ada", "attack bob");
    for sentence in ["attack bob", "defend", "use door"] {
        assert_eq!(party.cannot("Ada", sentence, "too_early").extra["retry_ms"], 1500);
    }
    party.now("Bob", "attack ada");
    party.table.wait(1499);
    assert_eq!(party.cannot("Ada", "defend", "too_early").extra["retry_ms"], 1);
    party.table.wait(1);
    party.now("Ada", "defend");
}

#[test]
fn turns_are_stretches_of_turn_ms() {
    let mut party = Keep::new().set("/turn_ms", json!(300)).alone();
    let first = party.view("Ada")["turn"].as_i64().unwrap();
    party.table.wait(1000);
    assert_eq!(party.view("Ada")["turn"], first + 3);
}

#[test]
fn moving_and_handling_are_timed_only_beside_a_living_hostile_monster() {
    let sentences = ["equip doom", "stash coat", "drop doom", "loot kobold", "north"];
    let keep = || Keep::new().carrying(&["doom"]).floor(&["coat"]);
    let mut calm = keep().hall(&["kobold", "dwarf", "wolf"]).alone();
    calm.does("Ada", "use doom on wolf");
    calm.now("Ada", "use doom on kobold");
    let mut tense = keep().hall(&["kobold", "wolf"]).alone();
    tense.now("Ada", "use doom on kobold");
    for sentence in sentences {
        calm.now("Ada", sentence);
        tense.cannot("Ada", sentence, "too_early");
    }
}

#[test]
fn looking_and_talking_are_always_free() {
    let mut party = Keep::new().hall(&["wolf"]).alone();
    for sentence in ["look", "attack wolf", "look", "look north", "say help", "inventory", "help"] {
        party.now("Ada", sentence);
    }
    party.cannot("Ada", "north", "too_early");
}

#[test]
fn a_refusal_spends_no_turn() {
    let mut party = Keep::new().hall(&["wolf"]).alone();
    party.cannot("Ada", "defend", "cannot_defend");
    assert_eq!(party.now("Ada", "attack wolf").types(), ["Attacked"]);
}
