use serde_json::json;

use super::{
    keep::Keep,
    party::{Party, join, sender_for},
};

fn after_bobs_death() -> Party {
    let mut party = Keep::new().carrying(&["doom"]).enter(&["Ada", "Bob"]);
    party.does("Ada", "use doom on bob");
    party
}

#[test]
fn before_joining_there_is_nothing_to_see_or_do() {
    let mut party = Keep::new().alone();
    let view = party.view("Bob");
    assert_eq!((view.get("you"), view.get("room")), (Some(&json!(null)), Some(&json!(null))));
    party.cannot("Bob", "look", "not_joined");
    party.table.refused(&sender_for("Bob"), json!({"type": "leave"}), "not_joined");
    assert_eq!(party.table.ok(&sender_for("Bob"), join("Bob")).types(), ["CharacterJoined"]);
    assert_eq!(party.room("Bob"), "hall");
}

#[test]
fn a_name_has_one_character_and_so_has_an_actor() {
    let mut party = Keep::new().alone();
    party.table.refused(&sender_for("Bob"), join("Ada"), "name_taken");
    party.table.refused(&sender_for("Bob"), join("ADA"), "name_taken");
    party.table.refused(&sender_for("Ada"), join("Eve"), "already_joined");
}

#[test]
fn a_character_leaves_with_what_it_carries_and_comes_back_as_it_was() {
    let keep = Keep::new().carrying(&["wand"]).floor(&["sword"]);
    let mut party = keep.enter(&["Ada", "Bob"]);
    party.does("Bob", "use wand on ada");
    party.does("Ada", "equip sword");
    let before = party.view("Ada")["you"].clone();
    party.table.ok(&sender_for("Ada"), json!({"type": "leave"}));
    party.cannot("Ada", "look", "not_joined");
    party.cannot("Bob", "attack ada", "not_here");
    party.now("Bob", "say good riddance");
    party.table.ok(&sender_for("Ada"), join("Ada"));
    assert_eq!(party.view("Ada")["you"], before);
    assert!(!party.heard("Ada").contains("riddance"));
}

#[test]
fn leaving_buys_no_second_action_in_a_turn() {
    let mut party = Keep::new().alone();
    party.now("Ada", "open door");
    party.table.ok(&sender_for("Ada"), json!({"type": "leave"}));
    party.table.ok(&sender_for("Ada"), join("Ada"));
    party.cannot("Ada", "close door", "too_early");
}

#[test]
fn the_dead_cannot_act_or_leave_but_keep_their_view() {
    let mut party = after_bobs_death();
    party.table.refused(&sender_for("Bob"), json!({"type": "leave"}), "dead");
    party.cannot("Bob", "look", "dead");
    party.now("Ada", "loot bob");
    party.cannot("Bob", "say ouch", "dead");
    let view = party.view("Bob");
    assert_eq!(json!([view["you"]["alive"], view["you"]["hp"]]), json!([false, 0]));
    assert_eq!(view["room"]["id"], "hall");
}

#[test]
fn the_dead_join_afresh_and_may_loot_their_own_corpse() {
    let mut party = after_bobs_death();
    party.table.ok(&sender_for("Bob"), join("Bob"));
    assert_eq!(party.view("Bob")["you"]["hp"], 100);
    party.now("Bob", "loot bob");
    assert_eq!(party.list("Bob", "backpack"), ["Doom", "Doom"]);
    assert_eq!(party.view("Bob")["you"]["alive"], true);
}
