use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{
    keep::Keep,
    party::{Party, act, sender_for},
};

/// Ada's blows, one a turn.
fn blows(party: &mut Party, sentence: &str, count: usize) -> Vec<Value> {
    (0..count).map(|_| party.does("Ada", sentence).data("Attacked").clone()).collect()
}

fn damage_of_hits(party: &mut Party, sentence: &str) -> Vec<i64> {
    let blows = blows(party, sentence, 25);
    let hits = blows.iter().filter(|blow| blow["hit"] == true);
    hits.map(|hit| hit["damage"].as_i64().unwrap()).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_blow_hits_when_roll_and_attack_reach_the_armor_but_1_misses_and_20_hits() {
    for (armor, needed) in [(10, 8), (0, 2), (100, 20)] {
        let keep = Keep::new().carrying(&["sword"]).hall(&["dwarf"]);
        let mut party = keep.set("/monsters/0/armor", json!(armor)).alone();
        party.now("Ada", "equip sword");
        let (mut hp, mut rolls) = (500, BTreeSet::new());
        for blow in blows(&mut party, "attack dwarf", 90) {
            let roll = blow["roll"].as_i64().unwrap();
            let damage = if roll >= needed { 5 } else { 0 };
            hp -= damage;
            let told = json!([blow["hit"], blow["damage"], blow["hp"], blow["armor"]]);
            assert_eq!(told, json!([roll >= needed, damage, hp, armor]), "{blow}");
            rolls.insert(roll);
        }
        assert_eq!((rolls.first(), rolls.last()), (Some(&1), Some(&20)));
    }
}

#[test]
fn bare_hands_do_1d2() {
    let mut party = Keep::new().carrying(&["sword"]).hall(&["dwarf"]).alone();
    assert_eq!(damage_of_hits(&mut party, "attack dwarf"), [1, 2]);
}

#[test]
fn of_two_weapons_the_named_one_strikes_or_else_the_stronger() {
    for order in ["equip dagger, equip sword", "equip sword, equip dagger"] {
        let mut party = Keep::new().carrying(&["dagger", "sword"]).hall(&["dwarf"]).alone();
        party.plays("Ada", order);
        assert_eq!(damage_of_hits(&mut party, "attack dwarf"), [5]);
        assert_eq!(damage_of_hits(&mut party, "attack Grumpy Dwarf with Rusted Dagger"), [2]);
    }
}

#[test]
fn a_named_weapon_must_be_equipped() {
    let mut party = Keep::new().carrying(&["sword"]).floor(&["dagger"]).hall(&["dwarf"]).alone();
    party.cannot("Ada", "attack dwarf with sword", "not_equipped");
    party.cannot("Ada", "attack dwarf with dagger", "not_equipped");
}

#[test]
fn only_a_ranged_weapon_reaches_next_door() {
    let keep = Keep::new().carrying(&["sword", "bow"]).hall(&["dwarf"]).cave(&["goblin"]);
    let mut party = keep.alone();
    party.cannot("Ada", "attack goblin", "out_of_reach");
    party.now("Ada", "equip sword");
    party.cannot("Ada", "attack goblin", "out_of_reach");
    party.now("Ada", "equip bow");
    for sentence in ["attack dwarf", "attack goblin"] {
        assert_eq!(party.does("Ada", sentence).types(), ["Attacked"]);
    }
}

#[test]
fn no_shot_passes_a_closed_door_or_a_second_room() {
    let keep = Keep::new().carrying(&["bow"]).set("/rooms/3/monsters", json!(["dwarf"]));
    let mut party = keep.set("/rooms/4/monsters", json!(["goblin"])).alone();
    party.now("Ada", "equip bow");
    party.cannot("Ada", "attack goblin", "not_here");
    party.cannot("Ada", "attack dwarf", "not_here");
    party.plays("Ada", "open door, attack dwarf");
}

#[test]
fn any_character_but_oneself_can_be_attacked() {
    let mut party = Keep::new().enter(&["Ada", "Bob"]);
    assert!(party.table.send(&sender_for("Ada"), act("attack ada")).is_err());
    let told = party.now("Ada", "attack bob");
    assert_eq!(told.data("Attacked")["attacker"], party.id("Ada"));
    assert_eq!(told.data("Attacked")["target"], party.id("Bob"));
}

#[test]
fn whoever_is_hit_is_told_the_health_that_is_left() {
    let mut party = Keep::new().hall(&["wolf"]).enter(&["Ada", "Bob"]);
    (0..10).for_each(|_| drop(party.next_turn()));
    let left = format!("You have {} health left.", party.view("Ada")["you"]["hp"]);
    assert!(party.heard("Ada").contains(&left), "{}", party.heard("Ada"));
    assert!(!party.heard("Bob").contains("health left"));
}
