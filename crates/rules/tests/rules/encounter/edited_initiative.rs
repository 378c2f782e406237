//! One turn each in a round, whatever is edited; decimals; and ties.

use std::collections::BTreeMap;

use skald_testkit::{bots, player, spectator};

use super::*;

fn set(table: &mut Table, id: &str, initiative: impl Into<Value>) -> SeenEvents {
    update(table, id, json!({"initiative": initiative.into()}))
}

fn moving(id: &str, before: &str) -> Value {
    on(id, "move_combatant", json!({"before": before}))
}

/// `a`, `b` and `c`, who tie and are in that order by their bonuses.
fn tie() -> Table {
    encounter(Value::from_iter([("a", 3), ("b", 2), ("c", 1)].map(
        |(id, bonus)| json!({"id": id, "name": id, "initiative": 12, "initiative_bonus": bonus}),
    )))
}

#[test]
fn one_raised_above_whoever_is_up_still_acts_in_this_round() {
    let mut table = skirmish();
    pass(&mut table, 1);
    set(&mut table, "bo", 25);
    assert_eq!(turns(&mut table, 4), ["1 bo", "1 ogre", "2 bo", "2 ada"]);
}

#[test]
fn lowering_whoever_is_up_neither_skips_the_others_nor_gives_a_second_turn() {
    let mut table = skirmish();
    pass(&mut table, 1);
    set(&mut table, "ada", 1);
    assert_eq!(turns(&mut table, 5), ["1 ogre", "1 bo", "2 ogre", "2 bo", "2 ada"]);
}

#[test]
fn raising_whoever_is_up_gives_nobody_a_second_turn() {
    let mut table = skirmish();
    pass(&mut table, 2);
    set(&mut table, "ogre", 30);
    assert_eq!(turns(&mut table, 2), ["1 bo", "2 ogre"]);
}

#[test]
fn a_newcomer_is_placed_by_its_first_initiative() {
    let mut table = skirmish();
    pass(&mut table, 2);
    add(&mut table, json!({"id": "hawk", "name": "Hawk", "initiative_bonus": 30}));
    add(&mut table, json!({"id": "slug", "name": "Slug", "initiative_bonus": -30}));
    run(&mut table, "roll_initiative");
    set(&mut table, "hawk", 7);
    assert_eq!(turns(&mut table, 3), ["1 bo", "1 slug", "2 ada"]);
}

#[test]
fn whatever_is_edited_moved_or_undone_everyone_has_one_turn_a_round() {
    const IDS: [&str; 3] = ["a", "b", "c"];
    for seed in 0..10 {
        let (mut table, dice) = (tie().without_twin(), bots::dice(seed));
        let anyone = || IDS[dice.roll(3) as usize - 1];
        let mut taken = BTreeMap::<i64, Vec<String>>::new();
        while taken.len() < 12 {
            match dice.roll(6) {
                1 => drop(set(&mut table, anyone(), dice.roll(3))),
                2 => drop(update(&mut table, anyone(), json!({"initiative_bonus": dice.roll(3)}))),
                3 => drop(table.send(&gm(), moving(anyone(), anyone()))),
                4 => ["next_turn", "undo"].into_iter().for_each(|name| drop(run(&mut table, name))),
                _ => {
                    let turn = run(&mut table, "next_turn").data("TurnStarted").clone();
                    let round = taken.entry(turn["round"].as_i64().unwrap()).or_default();
                    round.push(turn["combatant"].as_str().unwrap().into());
                    round.sort();
                }
            }
        }
        taken.pop_last();
        assert!(taken.values().all(|round| *round == IDS), "seed {seed}: {taken:?}");
    }
}

#[test]
fn an_initiative_has_two_decimals_in_the_view_and_none_in_the_log() {
    for (typed, shown, whole, hundredths) in [
        (json!(15.5), "15.5", 15, 50),
        (json!("15,5"), "15.5", 15, 50),
        (json!(" 10.07 "), "10.07", 10, 7),
        (json!(-0.25), "-0.25", -1, 75),
    ] {
        let mut table = skirmish();
        let told = set(&mut table, "bo", typed);
        assert_eq!(told.lines(), format!("Bo: initiative {shown}."));
        let logged = json!({"initiative": whole, "initiative_hundredths": hundredths});
        assert_holds(&told.data("CombatantUpdated")["after"], logged);
        assert_eq!(table.records().last().unwrap().record.command["initiative"], shown);
        assert_eq!(row(&table, &spectator(), "bo")["initiative"].to_string(), shown);
    }
}

#[test]
fn a_fraction_orders_and_a_whole_number_stays_whole() {
    let mut table = tie();
    set(&mut table, "c", 12.01);
    assert!(set(&mut table, "a", "12.0").0.is_empty());
    assert_eq!(column(&table, &gm(), "id"), ["c", "a", "b"]);
    for bad in [json!(1.234), json!("1,000"), json!("."), json!("1e3"), json!(1_000_000.5)] {
        let edit = on("a", "update_combatant", json!({"initiative": bad}));
        let detail = table.refused(&gm(), edit, "invalid").detail;
        assert!(detail.contains("`initiative`") && detail.contains(&bad.to_string()), "{detail}");
    }
}

#[test]
fn the_gm_orders_those_who_tie_whatever_their_bonuses() {
    let mut table = tie();
    for (id, before, order) in [
        ("c", "a", "cab"),
        ("b", "a", "cba"),
        ("c", "a", "bca"),
        ("a", "b", "abc"),
        ("c", "b", "acb"),
    ] {
        assert_eq!(
            table.ok(&gm(), moving(id, before)).lines(),
            format!("{id} goes before {before}.")
        );
        assert_eq!(column(&table, &spectator(), "id").concat(), order);
    }
    for (id, before) in [("a", "c"), ("a", "a")] {
        assert!(table.ok(&gm(), moving(id, before)).0.is_empty());
    }
    run(&mut table, "undo");
    assert_eq!(table.history(&spectator()).data("Undone")["reordered"], true);
    assert_eq!(column(&table, &spectator(), "id").concat(), "abc");
}

#[test]
fn only_a_gm_moves_and_only_among_those_who_tie() {
    let mut table = skirmish();
    table.refused(&gm(), moving("bo", "ada"), "not_tied");
    table.refused(&gm(), moving("bo", "nobody"), "no_such_combatant");
    table.refused(&player("bo"), moving("bo", "ada"), "forbidden");
}
