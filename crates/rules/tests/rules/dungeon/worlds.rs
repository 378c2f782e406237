use serde_json::json;
use skald_testkit::Table;

use super::{keep::Keep, party::Party};

#[test]
fn a_broken_world_is_invalid_with_the_place_named() {
    for (pointer, value, place) in [
        ("/start", json!("moon"), "start"),
        ("/turn_ms", json!(0), "turn_ms"),
        ("/rooms", json!([]), "room"),
        ("/rooms/1/exits/west", json!("moon"), "rooms[1].exits"),
        ("/rooms/1/exits/sideways", json!("hall"), "rooms[1].exits"),
        ("/rooms/1/objects", json!(["moon"]), "rooms[1].objects[0]"),
        ("/rooms/1/monsters", json!(["moon"]), "rooms[1].monsters[0]"),
        ("/rooms/4/id", json!("cave"), "rooms[4]"),
        ("/objects/1/id", json!("sword"), "objects[1]"),
        ("/objects/0/damage", json!("2d"), "objects[0]"),
        ("/objects/0/damage", json!(null), "objects[0]"),
        ("/objects/0/hands", json!(3), "objects[0]"),
        ("/objects/0/kind", json!("hat"), "objects[0]"),
        ("/monsters/1/id", json!("dwarf"), "monsters[1]"),
        ("/monsters/0/damage", json!("1d0"), "monsters[0].damage"),
        ("/monsters/0/hp", json!(0), "monsters[0].hp"),
        ("/monsters/0/carries", json!(["moon"]), "monsters[0].carries[0]"),
        ("/character/carries", json!(["moon"]), "character.carries[0]"),
        ("/doors/0/between", json!(["hall", "moon"]), "doors[0].between"),
        ("/doors/0/between", json!(["hall", "attic"]), "doors[0]"),
    ] {
        let problem = Table::create("dungeon", Keep::new().set(pointer, value).0, "").err();
        let problem = problem.unwrap_or_else(|| panic!("{pointer} was accepted"));
        assert_eq!(problem.code, "invalid");
        assert!(problem.detail.contains(place), "{pointer}: {problem}");
    }
}

#[test]
fn a_room_holds_15_objects_unless_it_says_otherwise() {
    assert!(Table::create("dungeon", Keep::new().floor(&["sword"; 15]).0, "").is_ok());
    let problem = Table::create("dungeon", Keep::new().floor(&["sword"; 16]).0, "").err().unwrap();
    assert!(problem.detail.contains("rooms[0]"), "{problem}");
}

#[test]
fn a_start_and_a_room_are_a_world() {
    let room = json!({"id": "cell", "name": "Cell", "brief": "A cell.", "description": "Bare."});
    let party = Party::enter(json!({"start": "cell", "rooms": [room]}), "", &["Ada"]);
    let you = &party.view("Ada")["you"];
    assert_eq!(json!([you["hp"], you["max_hp"], you["armor"]]), json!([20, 20, 10]));
}

#[test]
fn each_mention_makes_a_new_object_or_monster() {
    let view = Keep::new().floor(&["sword"; 2]).hall(&["dwarf"; 2]).alone().view("Ada");
    for list in [&view["room"]["objects"], &view["room"]["monsters"]] {
        assert_ne!(list[0]["id"].as_str().unwrap(), list[1]["id"].as_str().unwrap());
    }
}

#[test]
fn a_monster_may_be_copied_from_a_stat_block() {
    let copied = Keep::new()
        .set("/monsters/0/hp", json!("7 (2d6)"))
        .set("/monsters/0/armor", json!("15 (natural armor)"))
        .set("/monsters/0/attack", json!("+4"))
        .set("/monsters/0/damage", json!("5 (1d6 + 2)"))
        .set("/backpack", json!("12"));
    let table = copied.alone().table;
    let setup = &table.records()[0].record.events[0].data["setup"];
    let figures = ["hp", "armor", "attack", "damage"].map(|field| &setup["monsters"][0][field]);
    assert_eq!(json!(figures), json!([7, 15, 4, 5]));
    assert_eq!(setup["backpack"], 12);
}
