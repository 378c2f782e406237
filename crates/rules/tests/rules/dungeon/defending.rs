use serde_json::Value;

use super::{keep::Keep, party::Party};

fn defender(equipping: &str) -> Party {
    let keep = Keep::new().carrying(&["sword", "shield", "bow", "coat"]);
    let mut party = keep.enter(&["Ada", "Bob"]);
    party.plays("Ada", equipping);
    party
}

fn armor_met(party: &mut Party) -> Value {
    party.now("Bob", "attack ada").data("Attacked")["armor"].clone()
}

#[test]
fn a_weapon_adds_4_and_a_shield_8() {
    for (equipping, armor) in [
        ("equip sword", 14),
        ("equip shield", 18),
        ("equip sword, equip shield", 18),
        ("equip coat, equip shield", 20),
    ] {
        let mut party = defender(equipping);
        assert_eq!(party.now("Ada", "defend").types(), ["Defended"]);
        assert_eq!(armor_met(&mut party), armor, "{equipping}");
    }
}

#[test]
fn bows_and_empty_hands_cannot_defend() {
    for equipping in ["equip bow", "equip coat"] {
        defender(equipping).cannot("Ada", "defend", "cannot_defend");
    }
}

#[test]
fn a_defence_lasts_to_the_end_of_the_next_turn() {
    let mut party = defender("equip shield");
    party.does("Ada", "defend");
    party.now("Ada", "say come on then");
    assert_eq!(armor_met(&mut party), 18);
    party.next_turn();
    assert_eq!(party.view("Ada")["you"]["armor"], 10);
    assert_eq!(armor_met(&mut party), 10);
}

#[test]
fn the_defenders_next_timed_action_ends_it() {
    let mut party = defender("equip shield");
    party.does("Ada", "defend");
    party.now("Ada", "attack bob");
    assert_eq!(armor_met(&mut party), 10);
}
