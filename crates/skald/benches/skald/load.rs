//! Sixty-four games at full speed, on SQLite, and on Postgres with the relay and the projections.

use std::time::{Duration, Instant};

use serde_json::json;
use skald_testkit::{Nats, Postgres, Server, Skald};

use crate::fixture::{line_up, toggle};
use crate::process::{PROGRAM, peak_mb};
use crate::report::{Report, median};

const GAMES: usize = 64;
const ROUND: Duration = Duration::from_secs(4);

/// The milliseconds of every command in one round, in order of size. Each game has one in flight.
fn play(server: &Server) -> Vec<f64> {
    let sockets = Vec::from_iter((0..GAMES).map(|_| {
        let seat = server.admin().create(json!({"kind": "encounter"}));
        line_up().for_each(|add| drop(seat.ok(add)));
        seat.gm().socket("")
    }));
    let (frame, end) = (json!({"command": toggle()}).to_string(), Instant::now() + ROUND);
    let mut times: Vec<f64> = std::thread::scope(|scope| {
        let players = Vec::from_iter(sockets.into_iter().map(|mut socket| {
            let frame = &frame;
            let timed = move || {
                let sent = Some(Instant::now()).filter(|now| *now < end)?;
                assert!(socket.ask(frame)["version"].is_u64());
                Some(sent.elapsed().as_secs_f64() * 1e3)
            };
            scope.spawn(move || Vec::from_iter(std::iter::from_fn(timed)))
        }));
        players.into_iter().flat_map(|player| player.join().unwrap()).collect()
    });
    times.sort_by(f64::total_cmp);
    times
}

/// How many events the slowest reader of the log is behind.
fn lag(server: &Server) -> f64 {
    let progress = server.admin().get("/v1/projections").ok();
    let readers = progress["projections"].as_array().unwrap().iter();
    let slowest =
        readers.map(|reader| reader["position"].as_f64().unwrap()).fold(f64::MAX, f64::min);
    progress["head"].as_f64().unwrap() - slowest
}

pub(crate) fn run(report: &mut Report) {
    let (mut rates, mut lags, mut tails, mut peaks) = ([vec![], vec![]], vec![], vec![], vec![]);
    for _ in 0..3 {
        let alone = Skald::new(PROGRAM).serve();
        let times = play(&alone);
        rates[0].push(times.len() as f64 / ROUND.as_secs_f64());
        tails.push(times[times.len() * 99 / 100] / times[times.len() / 2]);
        peaks.push(peak_mb(alone.pid()).unwrap());
        drop(alone);

        let (postgres, nats) = (Postgres::start(), Nats::start());
        let node =
            Skald::new(PROGRAM).on_postgres(&postgres.url()).flag("--nats", nats.url()).serve();
        let rate = play(&node).len() as f64 / ROUND.as_secs_f64();
        rates[1].push(rate);
        lags.push(lag(&node) / rate);
    }
    let [sqlite, postgres] = rates.map(median);
    report.ratio(
        "commands on Postgres with NATS, and on SQLite",
        "a second",
        [postgres, sqlite],
        2.5,
    );
    report.at_most("the relay and the projections trail by", "s", median(lags), 1.0);
    report.at_most("on SQLite, p99 over p50", "times", median(tails), 6.0);
    report.at_most("on SQLite, peak memory", "MB", median(peaks), 60.0);
}
