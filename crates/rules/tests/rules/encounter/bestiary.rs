//! Adding a creature of the bestiary, and searching it.

use super::*;

fn search(request: Value) -> Vec<String> {
    let found = look_up("bestiary", request).unwrap();
    let monsters = found["monsters"].as_array().unwrap();
    monsters.iter().map(|monster| monster["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_monster_named_in_any_case_fills_in_its_numbers_and_the_event_holds_them() {
    let told = add(&mut encounter(json!([])), json!({"monster": "oGRE"}));
    let ogre = json!({
        "name": "Ogre", "cr": "2", "hp": 68, "max_hp": 68, "ac": 11, "initiative_bonus": -1,
    });
    assert_holds(&told.data("CombatantAdded")["combatant"], ogre);
}

#[test]
fn what_the_gm_gives_wins_over_the_entry() {
    let table = encounter(json!([{"monster": "Ogre", "name": "Grub", "max_hp": 90, "cr": 3}]));
    assert_holds(&rows(&table, &gm())[0], json!({"name": "Grub", "hp": 90, "cr": "3", "ac": 11}));
}

#[test]
fn a_pack_is_numbered_under_the_entrys_name() {
    let table = encounter(json!([{"monster": "wolf", "count": 2}, {"monster": "WOLF"}]));
    assert_eq!(column(&table, &gm(), "name"), ["Wolf 1", "Wolf 2", "Wolf 3"]);
}

#[test]
fn an_update_can_name_a_monster() {
    let mut table = encounter(json!([{"id": "x", "name": "Shape"}]));
    update(&mut table, "x", json!({"monster": "wolf"}));
    assert_holds(&row(&table, &gm(), "x"), json!({"cr": "1/4", "max_hp": 11, "ac": 12}));
}

#[test]
fn an_unknown_monster_is_refused_with_the_nearest_names() {
    for (typed, meant) in [("Orge", "Ogre"), ("goblins", "Goblin Warrior"), ("owl baer", "Owlbear")]
    {
        let adding = command("add_combatant", json!({"monster": typed}));
        let problem = skirmish().refused(&gm(), adding, "no_such_monster");
        assert!(problem.to_string().contains(meant), "{problem}");
    }
}

#[test]
fn a_search_finds_part_of_a_name_in_any_case_with_the_exact_match_first() {
    assert_eq!(search(json!({"q": "OGRE"})), ["Ogre", "Ogre Zombie"]);
    assert_eq!(search(json!({"q": "zombie"})), ["Zombie", "Ogre Zombie"]);
    assert_eq!(search(json!({"q": "red young"})), ["Young Red Dragon"]);
    assert!(search(json!({"q": "%"})).is_empty());
}

#[test]
fn every_creature_that_an_empty_search_lists_can_be_added() {
    let names = search(json!({}));
    assert!(names.len() > 300);
    assert_eq!(search(json!({"q": ""})), names);
    let mut table = encounter(json!([])).without_twin();
    for name in names {
        let told = add(&mut table, json!({"monster": name}));
        assert_eq!(told.data("CombatantAdded")["combatant"]["name"], name);
    }
}

#[test]
fn a_retry_is_the_same_command_though_the_bestiary_has_changed() {
    let kind = skald_testkit::kind("encounter");
    let sent = json!({"type": "add_combatant", "monster": "Wolf"});
    let command = skald_core::Command::receive(&kind, sent, &skald_testkit::gm()).unwrap();
    let mut logged = command.json().clone();
    logged["bestiary"]["entry"]["hp"] = 1.into();
    assert!(command.repeats(&logged, &kind));
    logged["monster"] = "Dire Wolf".into();
    assert!(!command.repeats(&logged, &kind));
}

#[test]
fn a_monster_is_found_with_or_without_its_hyphens() {
    for (typed, name) in [
        ("halfdragon", "Half-Dragon"),
        ("half dragon", "Half-Dragon"),
        ("sabertoothed tiger", "Saber-Toothed Tiger"),
        ("willowisp", "Will-o"),
        ("owl-bear", "Owlbear"),
    ] {
        let table = encounter(json!([{"monster": typed}]));
        let added = rows(&table, &gm())[0]["name"].as_str().unwrap().to_owned();
        assert!(added.starts_with(name), "{typed}: {added}");
        assert_eq!(search(json!({"q": typed}))[0], added);
    }
}

#[test]
fn a_saved_monster_its_attack_and_a_condition_need_no_hyphens_either() {
    let mut table = skirmish();
    let attack = json!({"name": "Tail-Swipe", "bonus": 4, "damage": []});
    let block = json!({"name": "Bog-Newt", "max_hp": 9, "ac": 10, "attacks": [attack]});
    table.ok(&gm(), command("save_monster", block));
    add(&mut table, json!({"id": "newt", "monster": "bognewt"}));
    let swipe = on("newt", "attack", json!({"target": "newt", "attack": "tailswipe"}));
    assert_eq!(table.ok(&gm(), swipe).types(), ["Attacked"]);
    afflict(&mut table, "newt", "Spell-Bound", json!({}));
    let removal = on("newt", "remove_condition", json!({"condition": "spellbound"}));
    assert_eq!(table.ok(&gm(), removal).types(), ["ConditionEnded"]);
}
