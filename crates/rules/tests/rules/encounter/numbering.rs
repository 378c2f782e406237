//! The numbers after names.

use super::*;

fn names(table: &Table) -> Vec<String> {
    column(table, &gm(), "name")
}

#[test]
fn a_later_one_takes_the_next_number_and_none_is_used_twice() {
    let mut table = encounter(json!([{"id": "gob", "name": "Goblin", "count": 3}]));
    remove(&mut table, "gob-3");
    update(&mut table, "gob-2", json!({"name": "Boss"}));
    add(&mut table, json!({"name": "goblin"}));
    assert_eq!(names(&table), ["Goblin 1", "Boss", "goblin 4"]);
}

#[test]
fn a_lone_combatant_keeps_its_name_and_counts_as_the_first() {
    let mut table = encounter(json!([{"id": "ogre", "name": "Ogre"}]));
    remove(&mut table, "ogre");
    add(&mut table, json!({"name": "Ogre"}));
    add(&mut table, json!({"name": "Ogre", "count": 2}));
    assert_eq!(names(&table), ["Ogre", "Ogre 2", "Ogre 3"]);
}

#[test]
fn a_typed_number_is_used_up_too() {
    let table = encounter(
        json!([{"name": "Orc 5"}, {"name": "Orc"}, {"name": "Orc 5"}, {"name": "Orc 1"}]),
    );
    assert_eq!(names(&table), ["Orc 5", "Orc 6", "Orc 7", "Orc 1"]);
}

#[test]
fn the_longest_name_gives_way_to_its_number() {
    let name = "🐉".repeat(100);
    let table = encounter(json!([{"name": name, "count": 9}, {"name": name}]));
    assert_eq!(names(&table)[8..], ["🐉".repeat(98) + " 9", "🐉".repeat(97) + " 10"]);
}

#[test]
fn the_last_number_is_not_passed() {
    let mut table = encounter(json!([{"name": format!("Orc {}", u64::MAX)}]));
    table.refused(&gm(), command("add_combatant", json!({"name": "Orc"})), "game_full");
}

#[test]
fn only_so_many_names_are_numbered() {
    let mut table = encounter(json!([{"id": "mimic", "name": "Mimic"}])).without_twin();
    for nth in 0..10_000 {
        update(&mut table, "mimic", json!({"name": format!("Shape{nth} 1")}));
    }
    table.refused(&gm(), on("mimic", "update_combatant", json!({"name": "Orc 1"})), "game_full");
    table.refused(&gm(), command("add_combatant", json!({"name": "Orc", "count": 2})), "game_full");
    add(&mut table, json!({"name": "Shape0"}));
    add(&mut table, json!({"name": "Orc"}));
    assert_eq!(names(&table), ["Shape9999 1", "Shape0 2", "Orc"]);
}
