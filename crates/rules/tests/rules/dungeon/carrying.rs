use serde_json::json;

use super::keep::Keep;

#[test]
fn an_object_goes_from_floor_to_backpack_to_hand_and_back() {
    let mut party = Keep::new().floor(&["sword"]).alone();
    for (verb, event, place) in [
        ("stash", "Stashed", "backpack"),
        ("equip", "Equipped", "equipped"),
        ("stash", "Stashed", "backpack"),
        ("drop", "Dropped", "objects"),
        ("equip", "Equipped", "equipped"),
        ("drop", "Dropped", "objects"),
    ] {
        assert_eq!(party.now("Ada", &format!("{verb} sword")).types(), [event]);
        for list in ["objects", "backpack", "equipped"] {
            assert_eq!(party.list("Ada", list).len(), usize::from(list == place), "{verb}: {list}");
        }
    }
}

#[test]
fn a_third_object_displaces_the_one_equipped_longest() {
    let mut party = Keep::new().floor(&["sword", "dagger", "wand", "coat"]).alone();
    party.plays("Ada", "equip coat, equip sword, equip dagger, equip wand");
    assert_eq!(party.list("Ada", "equipped"), ["Coat", "Rusted Dagger", "Wand of Sparks"]);
    assert_eq!(party.list("Ada", "backpack"), ["Sword"]);
}

#[test]
fn a_second_shield_displaces_the_first_whatever_else_is_held() {
    let mut party = Keep::new().floor(&["sword", "shield", "targe"]).alone();
    party.plays("Ada", "equip shield, equip targe");
    assert_eq!(party.list("Ada", "equipped"), ["Targe"]);
    party.plays("Ada", "stash targe, equip sword, equip shield, equip targe");
    assert_eq!(party.list("Ada", "equipped"), ["Sword", "Targe"]);
}

#[test]
fn hammers_and_bows_take_both_hands() {
    for (word, name) in [("hammer", "Gold Hammer"), ("bow", "Short Bow")] {
        let mut party = Keep::new().floor(&["sword", "shield", word]).alone();
        party.plays("Ada", &format!("equip sword, equip shield, equip {word}"));
        assert_eq!(party.list("Ada", "equipped"), [name]);
        party.now("Ada", "equip sword");
        assert_eq!(party.list("Ada", "equipped"), ["Sword"]);
    }
}

#[test]
fn armor_counts_only_when_worn_and_one_suit_at_a_time() {
    let mut party = Keep::new().carrying(&["coat", "mail"]).alone();
    for (sentence, armor) in [("i", 10), ("wear coat", 12), ("wear mail", 15), ("stash mail", 10)] {
        party.now("Ada", sentence);
        assert_eq!(party.view("Ada")["you"]["armor"], armor, "{sentence}");
    }
}

#[test]
fn the_place_that_the_new_object_leaves_in_the_backpack_counts() {
    let mut party = Keep::new().backpack(1).carrying(&["hammer"]).floor(&["bow", "sword"]).alone();
    party.plays("Ada", "equip bow, equip hammer");
    assert_eq!(party.list("Ada", "backpack"), ["Short Bow"]);
    party.cannot("Ada", "equip sword", "backpack_full");
}

#[test]
fn nothing_moves_unless_all_that_is_displaced_fits() {
    let mut party = Keep::new().backpack(1).floor(&["sword", "shield", "hammer"]).alone();
    party.plays("Ada", "equip sword, equip shield");
    party.cannot("Ada", "equip hammer", "backpack_full");
}

#[test]
fn a_full_backpack_takes_nothing_from_hand_or_floor() {
    let mut party = Keep::new().backpack(1).carrying(&["tongue"]).floor(&["sword"]).alone();
    party.cannot("Ada", "stash sword", "backpack_full");
    party.now("Ada", "equip sword");
    party.cannot("Ada", "stash sword", "backpack_full");
}

#[test]
fn a_full_room_takes_nothing_until_a_place_is_freed() {
    let keep = Keep::new().carrying(&["tongue"]).floor(&["sword"]).hall(&["dwarf"]);
    let mut party = keep.set("/rooms/0/capacity", json!(1)).alone();
    party.cannot("Ada", "drop tongue", "room_full");
    party.plays("Ada", "take sword, drop tongue");
}

#[test]
fn a_fixed_thing_cannot_be_taken() {
    let mut party = Keep::new().floor(&["chest"]).alone();
    party.cannot("Ada", "stash chest", "fixed");
    party.cannot("Ada", "equip chest", "fixed");
}

#[test]
fn only_what_is_carried_can_be_dropped() {
    let mut party = Keep::new().floor(&["sword"]).enter(&["Ada", "Bob"]);
    party.cannot("Ada", "drop sword", "not_carried");
    party.now("Bob", "take sword");
    party.cannot("Ada", "take sword", "not_here");
}
