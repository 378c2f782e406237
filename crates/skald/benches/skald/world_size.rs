//! A dungeon command costs the same in a large world as in a small one.

use std::hint::black_box;

use serde_json::{Value, json};
use skald_handlers::Caller;
use skald_testkit::worlds::corridor;
use skald_testkit::{Table, player};

use crate::fixture::Fixture;
use crate::report::{Report, alternate};

const ROOMS: [usize; 2] = [100, 10_000];
/// A round that leaves the world as it was, with a fight, a walk, a look and a whisper in it.
const ROUND: [&str; 8] = [
    "attack rat",
    "get stick",
    "drop stick",
    "north",
    "look south",
    "south",
    "look",
    "say rat hush",
];

/// Each sentence, and then the monsters' turn.
fn round() -> impl Iterator<Item = Value> {
    let act = |sentence| json!({"type": "act", "actor": "ada", "sentence": sentence});
    ROUND
        .into_iter()
        .flat_map(move |sentence| [act(sentence), json!({"type": "advance_clock", "ms": 2000})])
}

pub(crate) fn run(report: &mut Report) {
    let join = json!({"type": "join", "actor": "ada", "name": "Ada"});

    let mut tables = ROOMS.map(|rooms| Table::new("dungeon", corridor(rooms)).without_twin());
    for table in &mut tables {
        table.ok(&player("ada"), join.clone());
    }
    let times = alternate(200, |case| {
        round().for_each(|command| drop(tables[case].ok(&skald_testkit::gm(), command)));
        black_box(tables[case].view(&player("ada")));
    });
    report.ratio("8 turns and a view in 100 and in 10,000 rooms, in memory", "µs", times, 2.0);

    let fixture = Fixture::new();
    let handlers = fixture.handlers();
    let games = ROOMS.map(|rooms| {
        let request =
            json!({"kind": "dungeon", "clock": "manual", "setup": corridor(rooms)}).to_string();
        let created = handlers.create(&Caller::ADMIN, request.as_bytes(), None);
        let game = fixture.runtime.block_on(created).unwrap().id;
        fixture.send(&handlers, game, &join, None);
        game
    });
    let times = alternate(50, |case| {
        round().for_each(|command| fixture.send(&handlers, games[case], &command, None))
    });
    report.ratio("8 turns in 100 and in 10,000 rooms, durable", "µs", times, 2.0);
}
