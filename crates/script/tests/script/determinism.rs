//! After every command, a table checks that the log folds to the live state.

use serde_json::json;
use skald_testkit::gm;

use crate::{act, assert_fails, failure_in, noted, table_of, tally};

#[test]
fn what_a_module_keeps_is_gone_by_the_next_call() {
    let module = "let calls = 0; const seen = [], next = (() => { let n = 0; return () => ++n; })(), word = /a/g;";
    let body = "note([++calls, seen.push(1), next(), word.test('a'), game.n = (game.n ?? 0) + 1]);";
    let mut table = table_of(&tally(module, "", body));
    for _ in 0..3 {
        assert_eq!(act(&mut table).unwrap().data("Noted")["note"], json!([1, 1, 1, true, 1]));
    }
}

#[test]
fn a_decision_tells_evolve_nothing_but_by_its_events() {
    let text = tally(
        "let bonus = 0;",
        "",
        "bonus = 5; move.emit('Added', { by: 1 }); move.emit('Added', { by: 1 });",
    );
    let mut table = table_of(&text.replace("state.n += by;", "state.n += by + bonus++;"));
    act(&mut table).unwrap();
    assert_eq!(table.view(&gm())["n"], 2);
}

#[test]
fn no_built_in_can_hold_a_value() {
    for holder in [
        "globalThis",
        "Object.prototype",
        "Array.prototype.map",
        "Math",
        "console.log",
        "Error",
        "Function",
        "({}).toString",
        "Object.getPrototypeOf([].values())",
        "Object.getPrototypeOf(function* () {}).prototype",
        "Object.getPrototypeOf(Uint8Array)",
        "Object.getOwnPropertyDescriptor(Map.prototype, 'size').get",
    ] {
        assert_fails(&format!("{holder}.kept = 1;"), "not extensible");
    }
}

#[test]
fn a_change_outside_evolve_never_lasts() {
    let members = "view(state) { state.n += 10; return state; }, outcome(state) { state.n = 7; return null; },";
    let mut table =
        table_of(&tally("", members, "move.state.n = 99; move.emit('Added', { by: 1 });"));
    act(&mut table).unwrap();
    assert_eq!([table.view(&gm()), table.view(&gm())], [json!({"n": 11}), json!({"n": 11})]);
}

#[test]
fn shared_parts_and_the_order_of_keys_are_the_same_live_and_folded() {
    let evolve = "state.a ??= state.b = []; state.a.push(Object.keys(note).join());";
    let text = tally("", "", "note({ z: 1, a: 2 }); note({ y: 1, b: 2 });")
        .replace("state.note = note;", evolve);
    let mut table = table_of(&text);
    act(&mut table).unwrap();
    assert_eq!(table.view(&gm()), json!({"n": 0, "a": ["a,z", "b,y"], "b": ["a,z"]}));
}

#[test]
fn a_decision_sees_the_state_that_its_events_fold_to() {
    let evolve = "if (note.z) state.a = state.b = Object.keys(note); else state.a.push(note);";
    let body = "note({ z: 1, a: 2 }); note(7); move.emit('Added', { by: 0, seen: move.state });";
    let mut table = table_of(&tally("", "", body).replace("state.note = note;", evolve));
    let seen = act(&mut table).unwrap().data("Added")["seen"].clone();
    assert_eq!(
        [seen, table.view(&gm())],
        [(); 2].map(|()| json!({"n": 0, "a": ["a", "z", 7], "b": ["a", "z"]}))
    );
}

#[test]
fn every_way_to_a_power_gives_the_same_bits() {
    let body = "let n = 0; const o = { a: 2 }, square = (x) => x ** 2; o.a **= 3 ** 2 ** 0;
        for (let x = 1; x < 300; x++) { let y = x / 7; y **= 1.3; n += y !== Math.pow(x / 7, 1.3) || y !== (x / 7)**1.3; }
        note([n, o.a, square(3), -(2 ** 2)]);";
    assert_eq!(noted(body), json!([0, 8, 9, -4]));
}

#[test]
fn nothing_ambient_is_in_reach() {
    let absent = "Date, Math.random, setTimeout, performance, Intl, WeakRef, FinalizationRegistry, Atomics, \
        SharedArrayBuffer, Promise, eval, fetch, require, process, queueMicrotask, Error.prepareStackTrace";
    let types = Vec::from_iter(absent.split(", ").map(|name| format!("typeof {name}"))).join(",");
    assert_eq!(noted(&format!("note([...new Set([{types}])]);")), json!(["undefined"]));
    assert_fails("Date.now();", "the time as `now`");
    assert_fails("Math.random();", "use `roll`");
    assert_fails("structuredClone({ a: new Set() });", "value.a is a Set");
    assert_fails("(() => {}).constructor('for (;;);')();", "cannot compile");
    assert_fails("(async () => {})();", "cannot be async");
    assert!(failure_in(&tally("", "", "import('./a.js');")).contains("cannot import"));
    assert!(!noted("note(new Error().stack);").to_string().contains("game.js"));
}

#[test]
fn mathematics_is_there() {
    let body = "note([Math.hypot(2, 3, 6), Math.pow(2, 10), Math.round(Math.sin(1) * 1e15), Number(2n ** 40n)]);";
    assert_eq!(noted(body), json!([7, 1024, 841_470_984_807_897_i64, 1_i64 << 40]));
}

#[test]
fn what_is_not_json_with_whole_numbers_is_named_by_its_path() {
    for (value, fault) in [
        ("0.5", "data.note.a[0] is 0.5"),
        ("NaN", "data.note.a[0] is NaN"),
        ("2 ** 53", "within 2^53"),
        ("new Map()", "data.note.a[0] is a Map"),
        ("undefined", "data.note.a[0] is undefined"),
        ("1n", "is a BigInt"),
        ("{ '$serde_json::private::RawValue': '0.5' }", "cannot store"),
        ("{ toJSON() {} }", "data.note.a[0].toJSON is a function"),
        ("'\\ud800'", "surrogate"),
        ("((a) => (a.push(a), a))([])", "holds itself"),
    ] {
        assert_fails(&format!("note({{ a: [{value}] }});"), fault);
    }
    let halved = tally("", "", "move.emit('Added', { by: 1 });").replace("+= by", "+= by / 2");
    let cause = failure_in(&halved);
    assert!(cause.starts_with("game.js:5: in events.Added.evolve: state.n is 0.5"), "{cause}");
}
