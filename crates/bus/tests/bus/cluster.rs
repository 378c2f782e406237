//! Replicated streams, and streams that source from the relay's.

use std::time::Duration;

use async_nats::jetstream::{self, stream};
use futures_util::StreamExt;
use skald_bus::{Bus, Config, StreamSettings};
use skald_store::Cursor;
use skald_testkit::Nats;
use tokio_util::sync::CancellationToken;

use crate::harness::Harness;
use crate::log::play;

#[tokio::test]
async fn a_stream_that_sources_from_ours_gets_every_event() {
    let harness = Harness::new().await;
    play(&harness.store, 3).await;
    harness.relay_all().await;
    // Its sequences now differ from the copy's.
    harness.stream().await.unwrap().delete_message(1).await.unwrap();
    let sources = Some(vec![stream::Source { name: "SKALD_EVENTS".into(), ..Default::default() }]);
    let copy = stream::Config { name: "COPY".into(), sources, ..Default::default() };
    let mut copy = jetstream::new(harness.client().await).create_stream(copy).await.unwrap();
    play(&harness.store, 50).await;
    harness.relay_all().await;
    harness.until("the copy", async || copy.info().await.unwrap().state.messages == 52).await;
}

#[tokio::test]
async fn a_duplicate_that_was_never_stored_is_not_believed() {
    let harness = Harness::new().await;
    // A stream that hears nothing, and a stand-in that answers for it as a replicated one can.
    let deaf = stream::Config {
        name: "SKALD_EVENTS".into(),
        subjects: vec!["unused".into()],
        ..Default::default()
    };
    let client = harness.client().await;
    let streams = jetstream::new(client.clone());
    streams.create_stream(deaf.clone()).await.unwrap();
    let mut published = client.subscribe("skald.events.>").await.unwrap();
    client.flush().await.unwrap();
    play(&harness.store, 3).await;
    let _relay = harness.relay().await;
    for _ in 0..2 {
        let first = published.next().await.unwrap();
        assert_eq!(first.headers.unwrap().get("Nats-Msg-Id").unwrap().as_str(), "1");
        let answer = r#"{"stream": "SKALD_EVENTS", "seq": 0, "duplicate": true}"#;
        client.publish(first.reply.unwrap(), answer.into()).await.unwrap();
    }
    assert_eq!(harness.store.cursor(Cursor::Relay).await.unwrap(), 0);
    drop(published);
    streams
        .update_stream(stream::Config { subjects: vec!["skald.events.>".into()], ..deaf })
        .await
        .unwrap();
    harness.mirrors_the_log().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_killed_leader_loses_no_event() {
    let (servers, _ports) = Nats::cluster();
    let url = servers.each_ref().map(Nats::url).join(",");
    let [first, second, third] = servers;
    let (mut harness, mut others) = (Harness::on(first).await, [second, third]);
    let duplicate_window = Duration::from_secs(2);
    let subjects = vec!["skald.events.>".into()];
    let replicated = stream::Config {
        name: "SKALD_EVENTS".into(),
        subjects,
        num_replicas: 3,
        duplicate_window,
        ..Default::default()
    };
    let mut streams = jetstream::new(harness.client().await);
    streams.set_timeout(Duration::from_millis(500));
    harness
        .until("a cluster", async || streams.create_stream(replicated.clone()).await.is_ok())
        .await;
    let mut leader = None;
    let find_leader = async || {
        leader = harness.stream().await.and_then(|it| it.cached_info().cluster.clone()?.leader);
        leader.is_some()
    };
    harness.until("a leader", find_leader).await;

    play(&harness.store, 1500).await;
    let config = Config {
        url,
        stream: StreamSettings { replicas: Some(3), max_age: None },
        ..Config::default()
    };
    let mut arriving = harness.client().await.subscribe("skald.events.>").await.unwrap().skip(300);
    let stop = CancellationToken::new();
    tokio::spawn(Bus::connect(config).await.unwrap().relay(
        harness.store.clone(),
        skald_testkit::kinds(),
        stop.clone(),
    ));
    arriving.next().await.unwrap();
    drop(arriving);
    match leader.unwrap().as_str() {
        "n0" => std::mem::swap(&mut harness.nats, &mut others[0]),
        "n2" => others.swap(0, 1),
        _ => {}
    }
    others[0].kill();
    play(&harness.store, 100).await;
    harness.caught_up().await;
    harness.holds(1600).await;
    stop.cancel();
    let stream = harness.stream().await.unwrap();
    let mut positions = Vec::new();
    for sequence in 1..=stream.cached_info().state.last_sequence {
        let message = stream.get_raw_message(sequence).await.unwrap();
        positions
            .push(message.headers.get("Nats-Msg-Id").unwrap().as_str().parse::<u64>().unwrap());
    }
    positions.dedup();
    assert_eq!(positions, Vec::from_iter(1..=1600));
}
