//! Durations that count the turns of the fallen and the removed.

use skald_testkit::spectator;

use super::*;

/// Ada is up, and is blinded until this edge of the ogre's `rounds`th turn.
fn blinded(edge: &str, rounds: i64) -> Table {
    let mut table = skirmish();
    pass(&mut table, 1);
    let until = json!({"turn_of": "ogre", "edge": edge, "rounds": rounds});
    afflict(&mut table, "ada", "blinded", json!({"until": until}));
    table
}

#[test]
fn a_duration_ends_at_the_place_of_one_who_fell_or_was_removed() {
    for leaving in [dose("damage", "ogre", 100), on("ogre", "remove_combatant", json!({}))] {
        for (edge, rounds, by) in [("start", 1, "1 bo"), ("end", 1, "1 bo"), ("end", 3, "3 bo")] {
            let mut table = blinded(edge, rounds);
            table.ok(&gm(), leaving.clone());
            assert_eq!(ends_by(&mut table), by, "{leaving} {edge}");
            run(&mut table, "undo");
            assert_eq!(ends_by(&mut table), by, "{leaving} {edge}, undone");
        }
    }
}

#[test]
fn a_place_that_was_passed_in_this_round_counts_in_the_next() {
    for turns_passed in [1, 2] {
        let mut table = blinded("start", 2);
        pass(&mut table, turns_passed);
        remove(&mut table, "ogre");
        assert_eq!(ends_by(&mut table), "2 bo");
    }
}

#[test]
fn the_last_place_counts_as_the_round_turns_and_the_first_before_the_first_turn() {
    for (gone, by) in [("bo", "2 ada"), ("hawk", "1 ada")] {
        let mut table = skirmish();
        add(&mut table, json!({"id": "hawk", "name": "Hawk", "initiative": 30}));
        afflict(&mut table, "ada", "blinded", until("end", gone));
        remove(&mut table, "hawk");
        remove(&mut table, "bo");
        assert_eq!(ends_by(&mut table), by);
    }
}

#[test]
fn a_newcomer_with_the_same_id_does_not_take_over_the_count() {
    let mut table = blinded("start", 1);
    remove(&mut table, "ogre");
    add(&mut table, json!({"id": "ogre", "name": "Troll", "initiative": 15}));
    assert_eq!(ends_by(&mut table), "1 bo");
}

#[test]
fn a_skipped_turn_is_told_to_the_gm_alone_and_only_when_it_counts() {
    let mut table = blinded("start", 1);
    hurt(&mut table, "ogre", 100);
    let lines = run(&mut table, "next_turn").lines();
    assert_eq!(lines, "Round 1: Ogre is skipped. Ada is no longer blinded. Round 1: Bo is up.");
    assert!(!table.history(&spectator()).types().contains(&"TurnSkipped"));
    pass(&mut table, 1);
    assert_eq!(run(&mut table, "next_turn").types(), ["TurnStarted"]);
}

#[test]
fn one_healed_after_its_turn_was_skipped_waits_for_the_next_round() {
    let mut table = skirmish();
    hurt(&mut table, "ogre", 100);
    pass(&mut table, 2);
    heal(&mut table, "ogre", 5);
    assert_eq!(turns(&mut table, 2), ["2 ada", "2 ogre"]);
}

#[test]
fn players_cannot_tell_by_a_duration_whether_one_was_removed_or_hidden() {
    let (mut removed, mut hidden) = (blinded("start", 2), blinded("start", 2));
    remove(&mut removed, "ogre");
    update(&mut hidden, "ogre", json!({"hidden": true}));
    assert_eq!(known(&removed), known(&hidden));
}
