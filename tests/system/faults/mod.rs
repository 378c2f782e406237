//! Bots play every kind of game through two nodes while nodes, NATS and Postgres are killed.
//!
//! `FAULT_SECONDS` and `FAULT_SEED` choose a longer or another run. The seed fixes the order of the
//! faults and the bots' dice; how they interleave is the machine's.

mod bot;
mod cluster;
mod invariants;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use skald_testkit::bots;

use self::bot::{Bot, Endpoints};
use self::cluster::Cluster;

/// Each kind has so many tables, and each table two bots, so that the nodes race for its games.
const TABLES: u64 = 2;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a whole number"))
}

/// Stops the bots even if the faults end in a panic.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

#[test]
fn nothing_is_lost_or_doubled_whatever_is_killed() {
    let (seconds, seed) = (setting("FAULT_SECONDS", 10), setting("FAULT_SEED", 1));
    println!("FAULT_SECONDS={seconds} FAULT_SEED={seed}");
    let mut cluster = Cluster::start();
    let endpoints = Endpoints::to(&cluster.nodes);
    let (stop, end) = (AtomicBool::new(false), Instant::now() + Duration::from_secs(seconds));
    let tables =
        skald_testkit::bots::KINDS.into_iter().flat_map(|kind| (0..TABLES).map(move |n| (kind, n)));
    let seats = tables.flat_map(|(kind, table)| [(kind, table); 2]).zip(0..);

    let (faults, bots) = std::thread::scope(|scope| {
        let stop_on_drop = StopOnDrop(&stop);
        let play = |((kind, table), number)| {
            let bot = Bot::new(&endpoints, kind, table, number, bots::dice(seed * 1000 + number));
            scope.spawn(|| bot.play_until(&stop))
        };
        let playing: Vec<_> = seats.map(play).collect();
        let faults = cluster.suffer_until(end, &bots::dice(seed), &endpoints);
        drop(stop_on_drop);
        (faults, Vec::from_iter(playing.into_iter().map(|bot| bot.join().unwrap())))
    });
    println!("Faults: {faults:?}");
    invariants::check(&cluster, &bots);
}
