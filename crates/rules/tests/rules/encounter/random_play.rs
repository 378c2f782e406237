//! What holds in any game that the bot plays.

use skald_testkit::bots;

#[test]
fn one_seed_gives_one_log() {
    let log = |seed| bots::play("encounter", seed, 60).records().to_vec();
    assert_eq!(log(1), log(1));
    assert_ne!(log(1), log(2));
}
