use serde_json::json;

use crate::{assert_fails, failure_in, noted, tally};

#[test]
fn steps_are_counted_exactly() {
    // `decide`, `note` and `evolve` are a step each.
    let turns = |count: u32| format!("for (let i = 0; i < {count}; i++); note(1);");
    assert_eq!(noted(&turns(1_999_997)), 1);
    assert!(failure_in(&tally("", "", &turns(1_999_998))).contains("budget"));
}

#[test]
fn a_spent_budget_cannot_be_caught() {
    assert_fails("try { for (;;); } catch {}", "budget");
}

#[test]
fn a_regular_expression_is_bounded() {
    assert_fails("/^(a+)+$/.test('a'.repeat(60) + 'b');", "budget");
}

#[test]
fn so_is_one_long_call_of_a_built_in() {
    assert_fails("'a'.repeat(2e7).includes('a'.repeat(1e5) + 'b');", "budget");
    assert_fails("Array(2 ** 32 - 1).join('');", "budget");
}

#[test]
fn big_integers_are_bounded() {
    assert_fails("for (let n = 3n; ; ) n *= n;", "too large");
    assert_fails("const n = 3n ** 100000n; for (;;) n * n;", "budget");
}

#[test]
fn running_out_of_stack_cannot_be_caught_or_measured() {
    assert_eq!(noted("const down = (n) => (n ? down(n - 1) + 1 : 0); note(down(500));"), 500);
    for body in [
        "const down = () => down(); down();",
        "const down = (n) => { try { return down(n + 1); } catch { return n; } }; note(down(0));",
        "const down = (n) => { try { down(n + 1); } finally { return n; } }; note(down(0));",
    ] {
        assert_fails(body, "stack");
    }
}

#[test]
fn running_out_of_memory_cannot_be_caught() {
    let hoard = "const all = []; for (;;) all.push(new Uint8Array(1 << 20));";
    assert_fails(hoard, "out of memory");
    assert_fails(&format!("try {{ {hoard} }} catch {{}}"), "out of memory");
}

#[test]
fn a_decision_may_have_a_thousand_events_and_a_state_a_mebibyte() {
    let events = |count: u32| format!("for (let n = 1; n <= {count}; n++) note(n);");
    assert_eq!(noted(&events(1000)), 1000);
    assert_fails(&events(1001), "at most 1000 events");
    let text = |bytes: usize| {
        format!("note('x'.repeat({}));", bytes - json!({"n": 0, "note": ""}).to_string().len())
    };
    assert!(noted(&text(1 << 20)).is_string());
    assert!(failure_in(&tally("", "", &text((1 << 20) + 1))).contains("may have 1 MiB"));
    assert_fails("let a = []; for (let n = 0; n < 28; n++) a = [a, a]; note(a);", "too large");
}
