//! Scripts on the engine alone.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

mod bots;
mod budgets;
mod deciding;
mod determinism;
mod fields;
mod loading;

use serde_json::{Value, json};
use skald_core::{Kind, Kinds, Problem};
use skald_script::Source;
use skald_testkit::{SeenEvents, Table, gm, player};

fn load(text: &str) -> Result<Kind, String> {
    skald_script::load(Source::new("game.js", text)).map_err(|error| error.to_string())
}

fn table_of(text: &str) -> Table {
    Table::among(&Kinds::new([load(text).unwrap()]).unwrap(), "tally", Value::Null, "seed").unwrap()
}

/// A game whose `Noted` sets `state.note`. `module` is on line 1, `members` on line 2, and `body`,
/// which the command `act` runs, on line 3.
fn tally(module: &str, members: &str, body: &str) -> String {
    format!(
        r#"{module}
        const game = {{ kind: "tally", start: () => ({{ n: 0 }}), {members}
        commands: {{ act: {{ decide(move) {{ const note = (note) => move.emit("Noted", {{ note }}); {body} }} }} }},
        events: {{
          Added: {{ evolve(state, {{ by }}) {{ state.n += by; }} }},
          Noted: {{ evolve(state, {{ note }}) {{ state.note = note; }} }},
        }} }};
        export default game;"#
    )
}

fn act(table: &mut Table) -> Result<SeenEvents, Problem> {
    table.send(&player("ada"), json!({"type": "act"}))
}

/// What `body` notes.
#[track_caller]
fn noted(body: &str) -> Value {
    let mut table = table_of(&tally("", "", body));
    act(&mut table).unwrap_or_else(|problem| panic!("{}", problem.cause()));
    table.view(&gm())["note"].take()
}

/// Why `act` fails in the game `text`.
#[track_caller]
fn failure_in(text: &str) -> String {
    let problem = act(&mut table_of(text)).expect_err(text);
    assert_eq!((problem.status, &*problem.code), (500, "rules_failed"), "{problem}");
    problem.cause().to_owned()
}

#[track_caller]
fn assert_fails(body: &str, cause: &str) {
    let found = failure_in(&tally("", "", body));
    assert!(found.starts_with("game.js:3: ") && found.contains(cause), "{body}: {found}");
}
