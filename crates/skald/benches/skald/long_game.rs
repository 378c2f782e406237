//! A game of a million events is as quick to open, read and retry as one of a hundred thousand.

use skald_core::{Key, Version};
use skald_handlers::{Caller, ReadGame};
use skald_testkit::bots;

use crate::fixture::{Fixture, toggle};
use crate::report::{Report, alternate};

const SIZES: [u32; 2] = [100_000, 1_000_000];

pub(crate) fn run(report: &mut Report) {
    let fixtures = SIZES.map(|_| Fixture::new());
    let games = [0, 1].map(|case| fixtures[case].encounter(SIZES[case].into()));
    (0..2).for_each(|case| fixtures[case].align(games[case].0));
    let dice = bots::dice(1);
    let any_version = |case: usize| u64::from(dice.roll(SIZES[case] - 10) + 9);
    let read_cold = |case: usize, at| {
        let (handlers, query) = (fixtures[case].handlers(), ReadGame { at, actor: None });
        fixtures[case]
            .runtime
            .block_on(handlers.read(&Caller::ADMIN, games[case].0, query))
            .unwrap();
    };
    let what = "opening a game of 100,000 and of 1,000,000 events";
    report.ratio(what, "µs", alternate(100, |case| read_cold(case, None)), 2.0);
    let times = alternate(300, |case| read_cold(case, Some(Version::new(any_version(case)))));
    report.ratio("a read at any version", "µs", times, 2.0);

    let (handlers, body) = (fixtures.each_ref().map(Fixture::handlers), toggle().to_string());
    let times = alternate(300, |case| {
        let ((game, token), version) = (&games[case], any_version(case));
        let answer = fixtures[case].runtime.block_on(async {
            let (gm, key) = (
                handlers[case].authenticate(Some(token)).await?,
                Key::fitted(&version.to_string()),
            );
            handlers[case]
                .command(
                    &gm,
                    *game,
                    body.as_bytes(),
                    skald_handlers::CommandOptions { key: Some(key), ..Default::default() },
                )
                .await
        });
        assert_eq!(answer.unwrap().version, version + 1);
    });
    report.ratio("a retry of an old key", "µs", times, 2.0);

    drop(handlers);
    report.rebuild(fixtures.map(Fixture::close).each_ref().map(|folder| folder.path()));
}
