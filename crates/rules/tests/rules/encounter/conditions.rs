//! Conditions, and how long they last.

use super::*;

#[test]
fn an_untimed_condition_lasts_until_it_is_removed() {
    let mut table = skirmish();
    assert_eq!(afflict(&mut table, "ada", "prone", json!({})).types(), ["ConditionAdded"]);
    assert!(afflict(&mut table, "ada", "Prone", json!({})).0.is_empty());
    pass(&mut table, 7);
    let removal = on("ada", "remove_condition", json!({"condition": "PRONE"}));
    assert_eq!(table.ok(&gm(), removal.clone()).data("ConditionEnded")["cause"], "removed");
    assert!(table.ok(&gm(), removal).0.is_empty());
}

#[test]
fn a_condition_ends_on_the_named_creatures_turn_and_not_at_the_top_of_the_round() {
    for (turn_of, edge, rounds, by) in [
        ("bo", "start", 1, "1 bo"),
        ("bo", "end", 1, "2 ada"),
        ("ada", "end", 1, "2 ogre"),
        ("bo", "start", 3, "3 bo"),
        // The ogre's turn is under way, so it does not count.
        ("ogre", "start", 1, "2 ogre"),
        ("ogre", "end", 1, "2 bo"),
        ("ogre", "end", 2, "3 bo"),
    ] {
        let mut table = skirmish();
        pass(&mut table, 2);
        let until = json!({"turn_of": turn_of, "edge": edge, "rounds": rounds});
        afflict(&mut table, "ada", "blinded", json!({"until": until}));
        assert_eq!(ends_by(&mut table), by, "{until}");
    }
}

#[test]
fn undo_brings_an_expired_condition_back_with_its_time() {
    let mut table = skirmish();
    afflict(&mut table, "ada", "blinded", until("end", "ogre"));
    assert_eq!(ends_by(&mut table), "1 bo");
    for _ in 0..2 {
        run(&mut table, "undo");
        assert_eq!(conditions(&table, "ada"), ["blinded"]);
    }
    assert_eq!(ends_by(&mut table), "1 bo");
}

#[test]
fn a_condition_from_two_sources_lasts_until_the_later_ends() {
    let mut table = skirmish();
    afflict(&mut table, "ada", "blinded", until("start", "bo"));
    afflict(&mut table, "ada", "blinded", until("start", "ogre"));
    pass(&mut table, 2);
    assert_eq!(ends_by(&mut table), "1 bo");
}

#[test]
fn a_bad_condition_is_refused() {
    for (mut fields, code) in [
        (until("start", "nobody"), "no_such_combatant"),
        (json!({"concentration_of": "nobody"}), "no_such_combatant"),
        (until("middle", "bo"), "invalid"),
        (json!({"until": {"turn_of": "bo", "edge": "end", "rounds": 0}}), "invalid"),
    ] {
        fields["condition"] = "blinded".into();
        skirmish().refused(&gm(), on("ada", "add_condition", fields), code);
    }
}

#[test]
fn a_combatant_bears_at_most_50_conditions() {
    let mut table = skirmish().without_twin();
    for number in 0..50 {
        afflict(&mut table, "ada", &format!("curse {number}"), json!({}));
    }
    table.refused(&gm(), on("ada", "add_condition", json!({"condition": "prone"})), "game_full");
}
