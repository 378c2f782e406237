//! A command costs the same in an old game as in a young one.

use crate::fixture::{Fixture, toggle};
use crate::report::{Report, alternate};

pub(crate) fn run(report: &mut Report) {
    let fixture = Fixture::new();
    let (games, handlers) =
        ([10, 100_000].map(|events| fixture.encounter(events).0), fixture.handlers());
    let times = alternate(200, |case| fixture.send(&handlers, games[case], &toggle(), None));
    report.ratio("a durable command from version 10 and from 100,000", "µs", times, 1.5);
}
