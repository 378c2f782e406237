//! The levels of exhaustion.

use super::*;

fn tire(table: &mut Table, id: &str, levels: usize) {
    for _ in 0..levels {
        afflict(table, id, "Exhaustion", json!({}));
    }
}

fn levels(table: &Table, id: &str) -> Value {
    let row = row(table, &gm(), id);
    row["conditions"].as_array().unwrap().iter().map(|held| held["level"].clone()).collect()
}

#[test]
fn each_adding_is_a_level_and_each_removal_takes_one() {
    let mut table = skirmish();
    tire(&mut table, "ada", 1);
    let told = afflict(&mut table, "ada", "exhausted", json!({}));
    assert_eq!(told.lines(), "Ada is at exhaustion level 2.");
    for left in [json!([1]), json!([]), json!([])] {
        table.ok(&gm(), on("ada", "remove_condition", json!({"condition": "exhaustion"})));
        assert_eq!(levels(&table, "ada"), left);
    }
}

#[test]
fn a_timed_level_adds_to_the_rest_and_ends_alone() {
    let mut table = skirmish();
    tire(&mut table, "ada", 2);
    afflict(&mut table, "ada", "exhaustion", until("start", "ada"));
    assert_eq!(levels(&table, "ada"), json!([2, 1]));
    pass(&mut table, 1);
    assert_eq!(levels(&table, "ada"), json!([2]));
}

#[test]
fn the_sixth_level_kills_anyone_and_revival_takes_one_off() {
    for id in ["ada", "ogre", "lair"] {
        let mut table = skirmish();
        add(&mut table, json!({"id": "lair", "name": "Lair"}));
        afflict(&mut table, "bo", "held", json!({"concentration_of": id}));
        tire(&mut table, id, 5);
        assert_eq!(row(&table, &gm(), id)["health"], "healthy");
        let told = afflict(&mut table, id, "exhaustion", json!({}));
        assert_eq!(told.types(), ["ExhaustionChanged", "DiedOfExhaustion", "ConditionEnded"]);
        assert!(afflict(&mut table, id, "exhaustion", json!({})).0.is_empty());
        update(&mut table, id, json!({"max_hp": 30}));
        assert!(heal(&mut table, id, 5).0.is_empty());
        assert_holds(&row(&table, &gm(), id), json!({"health": "dead", "hp": 0}));
        table.ok(&gm(), on(id, "revive", json!({})));
        assert_eq!(levels(&table, id), json!([5]));
    }
}
