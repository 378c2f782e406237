use serde_json::json;
use skald_script::{MAX_SCRIPT_BYTES, Source};
use skald_testkit::gm;

use crate::{act, load, noted, table_of, tally};

const GAME: &str = "{ kind: 'tally', start: () => ({}), commands: {}, events: {} }";

#[test]
fn every_way_of_exporting_loads() {
    for text in [
        format!("export default {GAME}"),
        format!("#!/usr/bin/env node\n'use strict';export default({GAME}) // The end"),
        format!("var game={GAME},b=1;export{{b,\ngame as default}};"),
        format!("export const game = {GAME}\nexport function f() {{}}\nexport default game"),
        format!(
            "const s = `export default ${{/export default/}}`; /* export */ export default\n{GAME};"
        ),
    ] {
        assert_eq!(load(&text).map(|kind| kind.name().to_owned()), Ok("tally".into()), "{text}");
    }
}

#[test]
fn counting_steps_changes_no_meaning() {
    let body =
        "let n = 0; a: for (;;) for (const i of [1, 2]) if (++n > 3) break a; else continue a;
        do n++; while (n < 6); for (const k in { a: 1 }); if (!n) while (n) n--; else n++;
        class A { #x = 1; static { n++; } get x() { return this.#x; } *all() { yield 2; } }
        class B extends A { constructor() { super(); } }
        class Foul extends Error { constructor() { super('no'); this.name = 'Foul'; } }
        try { throw new Foul(); } catch ({ name }) { n += name.length; } finally { n++; }
        const pair = (a) => (b) => ({ a, b }), counts = {}; counts.constructor = 1;
        note([n, new B().x, ...new B().all(), pair(1)(2), counts, 'é'.length]);";
    assert_eq!(noted(body), json!([13, 1, 2, {"a": 1, "b": 2}, {"constructor": 1}, 1]));
}

#[test]
fn a_comment_may_stand_where_a_semicolon_would() {
    let body =
        "let n = 0\n const add = (x) => (y) => { return x + y } // a\n const more = () => n++ // b
        for (const x of [1, 2]) more() // c\n while (n < 3) n++ /* d */\n note(add(n)(1)) // e\n";
    assert_eq!(noted(body), 4);
}

#[test]
fn what_does_not_load_is_placed_and_says_what_was_expected() {
    let with = |members: &str| format!("\nexport default {{ ...{GAME}, {members} }};");
    let command =
        |fields: &str| with(&format!("commands: {{ go: {{ decide() {{}}, fields: {fields} }} }}"));
    for (text, line, cause) in [
        (tally("", "", "let = = 1;"), 3, ""),
        (format!("\nimport a from './a.js';\nexport default {GAME}"), 2, "no imports"),
        (format!("\nexport * from './a.js';\nexport default {GAME}"), 2, "no imports"),
        (format!("module.exports = {GAME}"), 1, "export default"),
        ("\n\nexport default 7".into(), 3, "must be an object with kind"),
        (format!("\nnull.x;\nexport default {GAME}"), 2, "null"),
        (format!("\nfor (;;);\nexport default {GAME}"), 2, "budget"),
        (format!("\n__skaldStep = () => 0;\nexport default {GAME}"), 2, "Skald's"),
        (with("start: 1"), 2, "`start` must be a function, not 1"),
        (with("\nveiw() {}"), 3, "`veiw` is not known"),
        (with("kind: 'Tally'"), 2, "a-z"),
        (with("seats: ['X']"), 2, "`seats[0]` must be an id"),
        (with("seats: ['x', 'x']"), 2, "each once"),
        (with("deadline() {}"), 2, "need each other"),
        (with("commands: { go: {} }"), 2, "`commands.go.decide` must be a function"),
        (with("commands: {\ngo() {} }"), 3, "`commands.go` must be an object"),
        (with("commands: { tick: { decide() {} } }"), 2, "Skald uses"),
        (with("events: { 'a.>': { evolve() {} } }"), 2, "letters"),
        (with("events: { RulesUpgraded: { evolve() {} } }"), 2, "Skald uses"),
        (command("{ n: 'integer' }"), 2, "`commands.go.fields.n` must be a JSON Schema"),
        (command("{ n: { type: 'int' } }"), 2, "`commands.go.fields.n` must be a JSON Schema"),
        (command("{ n: { type: 'integer', default: 'x' } }"), 2, "default"),
        (command("{ n: { $ref: 'other.json' } }"), 2, "`$ref`"),
        (command("{ actor: {} }"), 2, "Skald uses"),
    ] {
        let error = load(&text).map(drop).expect_err(&text);
        assert!(
            error.starts_with(&format!("game.js:{line}: ")) && error.contains(cause),
            "{text}: {error}"
        );
    }
}

#[test]
fn a_script_may_have_a_mebibyte_and_no_more() {
    let game = tally("", "", "note(1);");
    let padded = |bytes: usize| format!("{game}//{}", "x".repeat(bytes - game.len() - 2));
    let mut table = table_of(&padded(MAX_SCRIPT_BYTES));
    act(&mut table).unwrap();
    assert_eq!(table.view(&gm())["note"], 1);
    assert!(load(&padded(MAX_SCRIPT_BYTES + 1)).unwrap_err().contains("at most 1 MiB"));
}

#[test]
fn line_ends_and_a_byte_order_mark_do_not_change_the_hash() {
    let hashes =
        ["a\nb\n", "a\r\nb\r\n", "\u{feff}a\rb\r"].map(|text| Source::new("a.js", text).hash);
    assert_eq!(hashes, [skald_core::Hash::of("a\nb\n"); 3]);
}
