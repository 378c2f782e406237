use serde_json::json;

use super::household::*;

#[test]
fn the_bag_holds_the_fight_items_the_containers_and_other_equipment() {
    let sheet = json!({"class": "Mage", "mp": 40, "items": ["ice wand", "Goods", "Mop", "MOP"]});
    let ada = Household::fighting(sheet);
    let card = |name| fields(&ada.card("bag", name), ["role", "mp", "effect", "reason"]);
    assert_eq!(ada.sheet()["bag"].as_array().unwrap().len(), 10);
    assert_eq!(card("Ice Wand"), json!(["effect", 37, "+10 minutes on the clock", null]));
    assert_eq!(card("Fire Wand")[3], "Locked: ask your GM to grant Fire Wand.");
    assert_eq!(card("Bottles"), json!(["potions", 0, "Your potions", null]));
    assert_eq!(card("Goods"), card("Bottles"));
    assert_eq!(card("Book of Spells"), json!(["powers", 0, "Your Powers", null]));
    assert_eq!(card("Mop"), json!(["none", 0, null, "Can't use that in a fight."]));
}

#[test]
fn an_empty_list_of_items_locks_everything() {
    Household::fighting(json!({"items": []})).refused(item("Ice Wand"), "locked");
}

#[test]
fn an_item_works_held_or_not_and_whatever_is_held_has_a_card() {
    let mut ada = Household::fighting(json!({"hands": ["Mop", "Ice Wand"]}));
    ada.ok(item("Fire Wand"));
    assert_eq!(ada.card("bag", "Mop")["role"], "none");
}

#[test]
fn outside_a_fight_only_the_containers_have_no_reason() {
    let mut ada = Household::at_home(json!({}));
    assert_eq!(ada.card("bag", "Ice Wand")["reason"], ada.refused(item("Ice Wand"), "no_fight"));
    assert!(ada.card("bag", "Bottles")["reason"].is_null());
}
