//! One game's part of the feed costs the same among any number of other events.

use serde_json::json;
use skald_core::GameId;
use skald_handlers::Caller;
use skald_store::cells;
use skald_store::sql::Statement;

use crate::fixture::{Fixture, line_up, toggle};
use crate::report::{Report, alternate};

const TOGGLES: u64 = 100;

/// Gives the next `$1` positions to a thousand other games. They get no records, which only a
/// reader of those games would look for.
const OTHERS: [&str; 2] = [
    "WITH RECURSIVE other (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM other WHERE n < $1)
     INSERT INTO log_feed (position, game, version, events, bytes, imported)
     SELECT position + n, printf('%08x-0000-7000-8000-000000000000', (position + n) % 1000 * 4294967), 1, 1, 400, 0
     FROM other, log_head",
    "UPDATE log_head SET position = position + $1",
];

/// A game whose events are spread evenly among so many `others`.
fn fill(others: u64) -> (Fixture, GameId) {
    let fixture = Fixture::new();
    let handlers = fixture.handlers();
    let created = handlers.create(&Caller::ADMIN, br#"{"kind": "encounter"}"#, None);
    let game = fixture.runtime.block_on(created).unwrap().id;
    line_up().for_each(|add| fixture.send(&handlers, game, &add, None));
    for _ in 0..TOGGLES {
        let statements = OTHERS.map(|sql| Statement::new(sql, cells![others / TOGGLES]));
        assert!(fixture.runtime.block_on(fixture.store.transact(statements.into())).unwrap());
        fixture.send(&handlers, game, &toggle(), None);
    }
    fixture.runtime.block_on(fixture.store.index_feed()).unwrap();
    (fixture, game)
}

pub(crate) fn run(report: &mut Report) {
    let stores = [1000, 1_000_000].map(fill);
    let handlers = stores.each_ref().map(|(fixture, _)| fixture.handlers());
    let times = alternate(200, |case| {
        let (fixture, game) = &stores[case];
        let query = serde_json::from_value(json!({"game": game, "limit": 1000})).unwrap();
        let page = fixture.runtime.block_on(handlers[case].feed(query)).unwrap();
        assert_eq!(page.events.len(), 109);
    });
    report.ratio("one game's 109 events among a thousand and a million others", "µs", times, 3.0);
}
