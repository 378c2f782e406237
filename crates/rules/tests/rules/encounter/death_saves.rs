//! PCs at 0 hit points.

use super::*;

/// Ada has dropped to 0 HP and made these saves.
fn dying(rolls: &[i64]) -> Table {
    let mut table = skirmish();
    hurt(&mut table, "ada", 20);
    for roll in rolls {
        table.ok(&gm(), on("ada", "death_save", json!({"roll": roll})));
    }
    table
}

#[track_caller]
fn assert_ada(table: &Table, health: &str, successes: i64, failures: i64) {
    let saves = json!({"successes": successes, "failures": failures});
    assert_holds(&row(table, &gm(), "ada"), json!({"health": health, "death_saves": saves}));
}

#[test]
fn ten_succeeds_nine_fails_and_one_fails_twice() {
    assert_ada(&dying(&[10]), "down", 1, 0);
    assert_ada(&dying(&[9]), "down", 0, 1);
    assert_ada(&dying(&[1]), "down", 0, 2);
}

#[test]
fn three_successes_make_stable_and_three_failures_kill() {
    assert_ada(&dying(&[10, 1, 19, 12]), "stable", 0, 0);
    assert_ada(&dying(&[2, 15, 9, 1]), "dead", 1, 3);
}

#[test]
fn twenty_gives_1_hp_and_like_any_healing_resets_the_counts() {
    let lucky = dying(&[10, 1, 20]);
    assert_ada(&lucky, "bloodied", 0, 0);
    assert_eq!(row(&lucky, &gm(), "ada")["hp"], 1);
    let mut healed = dying(&[10, 1]);
    heal(&mut healed, "ada", 2);
    hurt(&mut healed, "ada", 2);
    assert_ada(&healed, "down", 0, 0);
}

#[test]
fn damage_at_0_hp_is_a_failure_two_if_critical_and_ends_stable() {
    let mut table = dying(&[10, 10, 10]);
    hurt(&mut table, "ada", 1);
    assert_ada(&table, "down", 0, 1);
    table.ok(
        &gm(),
        command("damage", json!({"combatants": ["ada"], "amount": 1, "critical": true})),
    );
    assert_ada(&table, "dead", 0, 3);
}

#[test]
fn what_is_left_after_0_kills_if_it_is_max_hp_or_more() {
    for (blows, health) in
        [([5, 34], "down"), ([5, 35], "dead"), ([20, 19], "down"), ([20, 20], "dead")]
    {
        let mut table = skirmish();
        for amount in blows {
            hurt(&mut table, "ada", amount);
        }
        assert_eq!(row(&table, &gm(), "ada")["health"], health, "{blows:?}");
    }
}

#[test]
fn a_save_without_a_roll_is_rolled() {
    let mut table = dying(&[]);
    let told = table.ok(&gm(), on("ada", "death_save", json!({})));
    let roll = told.data("DeathSaveRolled")["roll"].as_i64().unwrap();
    assert_eq!(table.view(&gm()), dying(&[roll]).view(&gm()));
}

#[test]
fn only_a_dying_pc_saves_and_only_with_a_d20() {
    for rolls in [[10, 10, 10], [2, 2, 2], [2, 2, 20]] {
        let mut table = dying(&rolls);
        hurt(&mut table, "ogre", 100);
        for id in ["ada", "ogre"] {
            table.refused(&gm(), on(id, "death_save", json!({})), "not_dying");
        }
    }
    for roll in [0, 21] {
        dying(&[]).refused(&gm(), on("ada", "death_save", json!({"roll": roll})), "invalid");
    }
}
