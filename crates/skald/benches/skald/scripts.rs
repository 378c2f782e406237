//! Scripted games: an endless loop beside a quiet game, and the memory of many.

use std::fs;

use serde_json::json;
use skald_testkit::Skald;
use tempfile::TempDir;

use crate::fixture::toggle;
use crate::neighbours::Bench;
use crate::process::{PROGRAM, peak_mb};
use crate::report::Report;
use crate::streams::table;

const LIVE_GAMES: usize = 10_000;
const CLIENTS: usize = 16;
const TIC_TAC_TOE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tic-tac-toe.js");
const COUNTER: &str = r#"export default {
  kind: "counter",
  start: () => ({ n: 0 }),
  commands: { add: { decide: ({ emit }) => emit("Added") }, spin: { decide() { for (;;); } } },
  events: { Added: { evolve(state) { state.n++; } } },
};"#;

pub(crate) fn run(report: &mut Report) {
    let folder = TempDir::new().unwrap();
    let counter = folder.path().join("counter.js");
    fs::write(&counter, COUNTER).unwrap();
    let server = Skald::new(PROGRAM).flag("--rules", counter).serve();
    let [quiet, looping] = [(); 2].map(|()| server.admin().create(json!({"kind": "counter"})));
    let [add, spin] = ["add", "spin"].map(|name| json!({"type": name, "actor": "a"}));
    for (what, quiet, command) in
        [("a scripted", quiet, add), ("a built-in", table(&server), toggle())]
    {
        let what = format!("an endless loop, for {what} game");
        Bench { report, quiet, command }
            .beside(&what, 1, || || drop(looping.send(spin.clone()).problem(500, "rules_failed")));
    }

    let server = Skald::new(PROGRAM).flag("--rules", TIC_TAC_TOE).serve();
    let begin = || {
        let game = server.admin().create(json!({"kind": "tic-tac-toe"}));
        let x = game.player("x");
        x.ok(x.get("").ok()["moves"][0].take());
    };
    std::thread::scope(|scope| {
        for _ in 0..CLIENTS {
            scope.spawn(|| (0..LIVE_GAMES / CLIENTS).for_each(|_| begin()));
        }
    });
    assert!(
        server.admin().get("/metrics").text.contains(&format!("skald_live_games {LIVE_GAMES}"))
    );
    report.at_most(
        "peak memory with 10,000 live games",
        "MB",
        peak_mb(server.pid()).unwrap(),
        500.0,
    );
}
