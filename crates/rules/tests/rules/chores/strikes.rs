use serde_json::json;

use super::household::*;

#[test]
fn defending_halves_a_strike_and_three_classes_quarter_it() {
    for (class, attack, damage) in [
        (None, 11, 5),
        (Some("Berserker"), 11, 5),
        (Some("Warrior"), 11, 2),
        (Some("knight"), 11, 2),
        (Some("PALADIN"), 11, 2),
        (Some("Knight"), 3, 1),
        (None, 1, 1),
    ] {
        let mut ada = Household::facing(json!({"attack": attack}), json!({"class": class}));
        assert_eq!(ada.ok(bare("defend")).types(), ["Defended", "BeastStruck"]);
        assert_eq!(ada.sheet()["hp"], 200 - damage, "{class:?} against {attack}");
    }
}

#[test]
fn a_strike_taken_or_skipped_refills_the_fuse_and_never_shortens_it() {
    for (answer, stunned) in
        [("defend", false), ("defend", true), ("run_away", false), ("run_away", true)]
    {
        let mut ada = Household::facing(json!({"escape_percent": 0}), json!({}));
        for (frosts, left) in [(0, 10), (1, 16)] {
            ada.wait(4);
            (0..frosts).for_each(|_| drop(ada.ok(power("slow"))));
            stunned.then(|| ada.ok(power("overclock")));
            let told = ada.ok(bare(answer));
            assert_eq!(told.types()[1], if stunned { "StrikeSkipped" } else { "BeastStruck" });
            assert_eq!(ada.clock(), (true, left, 0));
        }
        assert_eq!(ada.sheet()["hp"] == 200, stunned);
    }
}

#[test]
fn a_failed_escape_costs_a_full_strike_whatever_the_class() {
    let mut ada = Household::facing(json!({"escape_percent": 0}), json!({"class": "Knight"}));
    assert_eq!(ada.ok(bare("run_away")).types(), ["EscapeFailed", "BeastStruck"]);
    assert_eq!(ada.sheet()["hp"], 190);
}

#[test]
fn a_hero_gets_away_on_a_roll_under_the_escape_percent() {
    // Every table has the same seed, so the same command rolls the same number.
    let run = |percent| {
        Household::facing(json!({"escape_percent": percent}), json!({})).ok(bare("run_away"))
    };
    let roll = run(100).data("FightFled")["roll"].as_i64().unwrap();
    assert_eq!(run(roll).types(), ["EscapeFailed", "BeastStruck"]);
    assert_eq!(run(roll + 1).types(), ["FightFled"]);
}

#[test]
fn stuns_stack_and_the_clock_runs_on() {
    let mut ada = Household::fighting(json!({}));
    ada.ok(item("Thor's Hammer"));
    ada.ok(power("Overclock"));
    assert_eq!(ada.fight()["stuns"], 2);
    assert_eq!(ada.wait(29).types(), ["StrikeSkipped", "StrikeSkipped"]);
    assert_eq!((ada.clock(), ada.fight()["stuns"].take()), ((true, 1, 0), json!(0)));
    assert_eq!(ada.wait(1).types(), ["BeastStruck"]);
}

#[test]
fn at_no_hp_the_fight_is_lost_and_the_hero_is_left_with_one() {
    let mut ada = Household::fighting(json!({"hp": 11}));
    assert_eq!(ada.wait(10).types(), ["BeastStruck"]);
    let told = ada.ok(bare("defend"));
    assert_eq!(told.types(), ["Defended", "BeastStruck", "FightLost"]);
    assert_eq!(told.data("BeastStruck")["hp"], 0);
    assert_eq!((&ada.sheet()["hp"], &ada.fight()["status"]), (&json!(1), &json!("lost")));
    assert_eq!(
        Household::fighting(json!({"hp": 10})).wait(10).types(),
        ["BeastStruck", "FightLost"]
    );
}
