//! What must hold when the faults are over.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::StreamExt;
use serde_json::Value;
use skald_testkit::{Nats, Postgres, Server, eventually};

use super::bot::Ledger;
use super::cluster::Cluster;
use crate::fixtures::log_files::{export, records, run_on};
use crate::fixtures::servers::skald;
use crate::fixtures::tables::all_rows;

pub(super) fn check(cluster: &Cluster, bots: &[Ledger]) {
    let (node, database) = (&cluster.nodes[0], cluster.postgres.url());
    let mut made = BTreeMap::new();
    for (key, game) in bots.iter().flat_map(|bot| &bot.games) {
        assert_eq!(*made.entry(key).or_insert(game), game, "one key made two games");
    }
    let (mut events, mut ticks) = (0, 0);
    // Monsters would fight on in real time, and the log would never stand still.
    let head = await_rest(node, &database);
    for game in made.values() {
        let log = export(&node.admin().for_game(game));
        let verified = run_on("verify", &log, &[]);
        assert_eq!(verified.code, Some(0), "{game}: {verified:?}");
        let records = records(&log);
        events += check_answers(game, &records, bots);
        ticks += records.iter().filter(|record| record["command"]["type"] == "tick").count();
    }
    assert_eq!(events, head, "the games' events are not the feed's");
    check_stream(&cluster.nats, &node.admin().all_events("/v1/events"), head);

    let live = all_rows(&database);
    assert_eq!(live[0].lines().count(), made.len(), "a game was made twice, or is not projected");
    assert_eq!(skald().on_postgres(&database).run(&["rebuild"]).code, Some(0));
    assert!(all_rows(&database) == live, "the projections differ from a rebuild");

    let answers: usize = bots.iter().map(|bot| bot.receipts.len()).sum();
    let retries: u64 = bots.iter().map(|bot| bot.retries).sum();
    let games = made.len();
    println!(
        "{games} games, {answers} answered commands, {retries} retries, {ticks} ticks, {events} events"
    );
}

/// Waits until no deadline is left and the relay and the projections are at the head, and gives it.
fn await_rest(node: &Server, database: &str) -> u64 {
    let mut last = Value::Null;
    loop {
        // A long refill may take longer than one wait, but it must keep moving.
        let progress = eventually("the relay and the projections to move", || {
            Postgres::sql(
                database,
                "UPDATE log_games SET deadline = NULL WHERE deadline IS NOT NULL",
            );
            let progress = node.admin().get("/v1/projections").ok();
            (progress != last || is_at_head(&progress)).then_some(progress)
        });
        if progress == last {
            return progress["head"].as_u64().unwrap();
        }
        last = progress;
    }
}

fn is_at_head(progress: &Value) -> bool {
    progress["projections"]
        .as_array()
        .unwrap()
        .iter()
        .all(|row| row["position"] == progress["head"])
}

/// The log has each answered command once, as it was answered, and no other. Gives its version.
fn check_answers(game: &str, records: &[Value], bots: &[Ledger]) -> u64 {
    let (mut version, mut logged) = (1, Vec::new());
    for record in &records[1..] {
        version += record["events"].as_array().unwrap().len() as u64;
        let outcome =
            record["refused"]["code"].as_str().map_or(Ok(version), |code| Err(code.to_owned()));
        logged.extend(record["key"].as_str().map(|key| (key, outcome)));
    }
    let receipts = bots.iter().flat_map(|bot| &bot.receipts).filter(|receipt| receipt.game == game);
    let told: BTreeSet<_> =
        receipts.map(|receipt| (receipt.key.as_str(), receipt.outcome.clone())).collect();
    let (count, logged) = (logged.len(), BTreeSet::from_iter(logged));
    assert_eq!(
        told.difference(&logged).next(),
        None,
        "{game}: an answered command is not in the log"
    );
    assert_eq!(logged.difference(&told).next(), None, "{game}: a command is in the log twice");
    assert_eq!(count, told.len(), "{game}: a command is in the log twice");
    version
}

/// NATS holds every event of the log, in order, and nothing else.
fn check_stream(nats: &Nats, feed: &[Value], head: u64) {
    let positions =
        feed.iter().map(|event| event["position"].as_str().unwrap().parse::<u64>().unwrap());
    assert!(positions.eq(1..=head), "the positions have a gap");
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let link = async_nats::jetstream::new(async_nats::connect(nats.url()).await.unwrap());
        let stream = link.get_stream("SKALD_EVENTS").await.unwrap();
        let everything = async_nats::jetstream::consumer::pull::OrderedConfig::default();
        let mut messages =
            stream.create_consumer(everything).await.unwrap().messages().await.unwrap();
        let mut last = 0;
        for expected in feed {
            let message = tokio::time::timeout(skald_testkit::TEST_TIMEOUT, messages.next()).await;
            let message = message.expect("NATS lacks an event").unwrap().unwrap();
            assert_eq!(serde_json::from_slice::<Value>(&message.payload).unwrap(), *expected);
            last = message.info().unwrap().stream_sequence;
        }
        assert_eq!(stream.get_info().await.unwrap().state.last_sequence, last, "NATS has more");
    });
}
