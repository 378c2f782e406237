use serde_json::json;
use skald_testkit::{gm, spectator};

use super::keep::Keep;

#[test]
fn an_id_is_that_very_thing_and_no_like_one() {
    let keep = Keep::new().floor(&["sword"]).carrying(&["sword", "flare", "flare"]);
    let mut party = keep.hall(&["goblin", "goblin"]).alone();
    assert_eq!(party.now("Ada", "equip #sword-1").data("Equipped")["object"]["id"], "sword-1");
    assert_eq!(party.target("Ada", "attack #GOBLIN-2 with #sword-1."), "goblin-2");
    party.does("Ada", "use #flare-1 on #goblin-1");
    party.cannot("Ada", "use #flare-1 on #goblin-1", "empty");
    party.cannot("Ada", "look #goblin-3", "not_here");
}

#[test]
fn everything_in_a_view_answers_to_its_id_and_nothing_out_of_sight_does() {
    let keep = Keep::new().floor(&["chest"]).carrying(&["doom"]).hall(&["kobold", "dwarf"]);
    let mut party = keep.set("/rooms/3/monsters", json!(["rat"])).enter(&["Ada", "Bo"]);
    party.does("Ada", "use doom on kobold");
    let view = party.view("Ada");
    let lists = ["objects", "characters", "monsters", "corpses"].map(|list| &view["room"][list]);
    let things = lists.into_iter().chain([&view["you"]["backpack"]]);
    let door = &view["room"]["exits"]["east"]["door"];
    for thing in things.flat_map(|list| list.as_array().unwrap()).chain([door]) {
        let sentence = format!("look #{}", thing["id"].as_str().unwrap());
        let by_name = party.now("Ada", &format!("look {}", thing["name"].as_str().unwrap()));
        assert_eq!(party.now("Ada", &sentence).lines(), by_name.lines());
    }
    for unseen in ["rat-1", "doom-2", "sword-1"] {
        party.cannot("Ada", &format!("look #{unseen}"), "not_here");
    }
}

#[test]
fn it_is_what_the_actor_last_named() {
    let mut party = Keep::new().floor(&["sword", "shield"]).enter(&["Ada", "Bo"]);
    party.cannot("Ada", "take it", "not_here");
    party.plays("Ada", "look sword, inventory");
    party.now("Bo", "look shield");
    party.cannot("Ada", "drop shield", "not_carried");
    party.plays("Ada", "pick it up, north, put it on");
    assert_eq!(party.list("Ada", "equipped"), ["Sword"]);
    party.plays("Ada", "drop it, south");
    party.cannot("Ada", "take it", "not_here");
}

#[test]
fn of_two_things_named_it_is_the_one_that_suits_the_verb() {
    let mut party =
        Keep::new().carrying(&["sword", "doom"]).hall(&["kobold"]).enter(&["Ada", "Bo"]);
    party.plays("Ada", "equip sword, attack kobold using it");
    assert_eq!(party.target("Ada", "attack it"), "kobold-1");
    party.plays("Ada", "use doom on it, loot it, use doom on bo, loot it");
    assert_eq!(party.list("Ada", "corpses"), [""; 0]);
}

#[test]
fn it_follows_the_like_object_that_was_really_used() {
    let mut party = Keep::new().carrying(&["flare", "flare"]).hall(&["dwarf"]).alone();
    party.plays("Ada", "use flare on dwarf, again");
    assert_eq!(party.now("Ada", "drop it").data("Dropped")["object"]["id"], "flare-2");
}

#[test]
fn again_is_the_actors_last_sentence_that_was_not_refused() {
    let mut party = Keep::new().hall(&["dwarf", "porter"]).enter(&["Ada", "Bo"]);
    party.cannot("Ada", "again", "not_understood");
    party.now("Ada", "attack dwarf");
    party.cannot("Ada", "again", "too_early");
    party.cannot("Ada", "look up", "no_exit");
    party.does("Bo", "look");
    for again in ["again", "G.", "g"] {
        assert_eq!(party.target("Ada", again), "dwarf-1");
    }
    party.now("Ada", "talk to porter");
    assert!(party.now("Ada", "again").lines().contains("Wipe your feet."));
}

#[test]
fn only_a_gm_is_told_what_was_typed() {
    let mut party = Keep::new().hall(&["dwarf"]).enter(&["Ada", "Bo"]);
    party.does("Ada", "hit grump");
    assert_eq!(party.table.history(&gm()).data("Attacked")["typed"]["sentence"], "hit grump");
    assert!(!party.heard("Bo").contains("grump"));
    assert_eq!(party.table.history(&spectator()).data("Attacked").get("typed"), None);
}
