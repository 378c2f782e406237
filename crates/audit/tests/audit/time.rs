//! Deadlines, manual clocks, wakes and forks.

use serde_json::{Value, json};
use skald_core::{Millis, Timestamp};
use skald_testkit::{Table, bots};

use crate::log::{Forgery, assert_fault, assert_passes, export, fight, fork, go_on};

fn at(ms: i64) -> Value {
    json!(Timestamp::from_unix_ms(Table::START.unix_ms() + ms))
}

/// The fight up to its first tick, on line 7, as if on the server's clock.
fn on_a_real_clock() -> Forgery {
    Forgery::of(&fight().records()[..6]).with(2, |first| {
        first["command"]["clock"] = json!("real");
        first["events"][0]["data"]["clock"] = json!("real");
    })
}

#[track_caller]
fn assert_differs(forgery: Forgery, line: usize, says: &str) {
    assert_fault(forgery.resealed(), "ok differs ok", line, says);
}

#[test]
fn a_manual_clock_moves_only_as_its_records_say() {
    let log = Forgery::of(fight().records());
    assert_differs(log.with(6, |r| r["at"] = at(1)), 6, "only `advance_clock`");
    assert_differs(log.with(8, |r| r["command"]["ms"] = json!(30_000)), 8, "only `advance_clock`");
    assert_differs(log.with(7, |r| r["at"] = at(60_001)), 7, "on its deadline");
    assert_differs(log.with(10, |r| r["at"] = at(0)), 10, "`at` falls");
    assert_differs(log.without(7), 7, "passes the deadline");
}

#[test]
fn a_real_clock_ticks_only_when_due_and_no_command_gets_ahead_of_it() {
    let log = on_a_real_clock();
    assert_passes(log.with(6, |r| r["at"] = at(59_999)).resealed());
    assert_differs(log.with(6, |r| r["at"] = at(60_000)), 6, "passes the deadline");
    assert_differs(log.with(7, |r| r["at"] = at(59_999)), 7, "nothing is due");
    let advance = json!({"type": "advance_clock", "ms": 0});
    let moved = log.with(6, |r| (r["command"], r["by"]) = (advance, json!({"role": "gm"})));
    assert_differs(moved, 6, "moves a real clock");
}

#[test]
fn a_wake_needs_a_deadline_and_its_sleep_is_reported() {
    let wake = |record: &mut Value| {
        (record["command"], record["by"]) = (json!({"type": "wake"}), json!({"role": "clock"}));
        record["at"] = at(90_000);
        record["events"] = json!([{"type": "GameWoke", "data": {"slept_ms": 90_000}}]);
    };
    let log = on_a_real_clock();
    assert_eq!(assert_passes(log.with(7, wake).resealed()).slept, Millis::new(90_000));
    assert_differs(log.with(4, wake), 4, "no deadline");
}

#[test]
fn a_game_may_be_forked_or_imported_after_any_record() {
    let table = fight();
    for end in 1..=table.records().len() {
        let records = &table.records()[..end];
        assert_passes(export(&fork(records, 3)));
        assert_passes(export(&go_on(records.to_vec(), 3)));
    }
}

#[test]
fn a_game_may_be_forked_or_imported_between_the_ticks_of_one_advance() {
    let table = bots::play("chores", 12, 200);
    let ticks = Vec::from_iter(table.records().iter().map(|r| r.record.command_name() == "tick"));
    let end = 1 + ticks.windows(2).position(|pair| pair == [true; 2]).unwrap();
    assert_passes(export(&fork(&table.records()[..end], 3)));
    assert_passes(export(&go_on(table.records()[..end].to_vec(), 3)));
}

#[test]
fn a_fork_keeps_the_time_and_the_version() {
    let log = Forgery::of(&fork(&fight().records()[..3], 0));
    assert_differs(log.with(5, |r| r["at"] = at(1)), 5, "a fork keeps");
    assert_differs(log.with(5, |r| r["command"]["version"] = json!(1)), 5, "`command.version`");
}
