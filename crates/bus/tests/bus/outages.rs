//! The relay when NATS goes away, or the stream loses messages.

use async_nats::jetstream::stream::Config;
use futures_util::StreamExt;
use skald_core::Position;
use skald_store::Cursor;

use crate::harness::Harness;
use crate::log::play;

/// A relay that has published ten events, and is idle.
async fn idle() -> (Harness, crate::harness::Relay) {
    let harness = Harness::new().await;
    play(&harness.store, 10).await;
    let relay = harness.relay().await;
    harness.mirrors_the_log().await;
    (harness, relay)
}

#[tokio::test]
async fn with_nats_down_at_start_it_says_so_once_and_catches_up() {
    let mut harness = Harness::new().await;
    harness.nats.kill();
    let _relay = harness.relay().await;
    play(&harness.store, 10).await;
    harness
        .until("a few attempts", async || harness.captured_log.times("event: client error") > 2)
        .await;
    harness.nats.restart();
    harness.mirrors_the_log().await;
    assert_eq!(harness.captured_log.times("NATS is away"), 1);
}

#[tokio::test]
async fn with_nats_down_it_stops_when_told() {
    let (mut harness, relay) = idle().await;
    harness.nats.kill();
    play(&harness.store, 1).await;
    relay.stop().await;
    assert_eq!(harness.store.cursor(Cursor::Relay).await.unwrap(), 10);
}

#[tokio::test]
async fn nats_killed_in_the_middle_of_a_pipeline_loses_and_doubles_nothing() {
    let mut harness = Harness::new().await;
    play(&harness.store, 3000).await;
    let client = harness.client().await;
    let events = client.subscribe("skald.events.>").await.unwrap();
    client.flush().await.unwrap();
    let _relay = harness.relay().await;
    events.skip(200).next().await.unwrap();
    harness.nats.restart();
    harness.mirrors_the_log().await;
}

#[tokio::test]
async fn a_server_wiped_while_idle_is_refilled() {
    let (mut harness, _relay) = idle().await;
    harness.nats.wipe();
    harness.mirrors_the_log().await;
}

#[tokio::test]
async fn a_stream_deleted_while_idle_is_refilled() {
    let (harness, _relay) = idle().await;
    harness.delete_stream().await;
    harness.mirrors_the_log().await;
}

#[tokio::test]
async fn a_lost_tail_is_refilled() {
    let (harness, relay) = idle().await;
    relay.stop().await;
    let messages = harness.messages().await;
    harness.delete_stream().await;
    harness.make_stream(Config::default()).await;
    let client = harness.client().await;
    for kept in messages.into_iter().take(6) {
        let headers = kept.headers.unwrap();
        client.request_with_headers(kept.subject, headers, kept.payload).await.unwrap();
    }
    let _relay = harness.relay().await;
    harness.mirrors_the_log().await;
}

#[tokio::test]
async fn a_purged_stream_is_not_refilled() {
    let (mut harness, relay) = idle().await;
    relay.stop().await;
    harness.stream().await.unwrap().purge().await.unwrap();
    // A restart makes the server forget the ids, so only the cursor can tell.
    harness.nats.restart();
    play(&harness.store, 2).await;
    harness.relay_all().await;
    assert_eq!(harness.positions().await, [11, 12]);
}

#[tokio::test]
async fn deleted_last_messages_are_not_refilled_even_if_the_cursor_lags() {
    for cursor in [10, 8] {
        let (harness, relay) = idle().await;
        relay.stop().await;
        for sequence in [3, 8, 9, 10] {
            harness.stream().await.unwrap().delete_message(sequence).await.unwrap();
        }
        harness.store.transact(vec![Cursor::Relay.set(Position::new(cursor))]).await.unwrap();
        play(&harness.store, 2).await;
        harness.relay_all().await;
        assert_eq!(harness.positions().await, [1, 2, 4, 5, 6, 7, 11, 12]);
    }
}

#[tokio::test]
async fn a_stream_trimmed_by_its_limits_is_not_refilled() {
    let harness = Harness::new().await;
    harness.make_stream(Config { max_messages: 3, ..Default::default() }).await;
    for _ in 0..2 {
        play(&harness.store, 10).await;
        harness.relay_all().await;
    }
    assert_eq!(harness.positions().await, [18, 19, 20]);
    assert_eq!(harness.stream().await.unwrap().cached_info().state.last_sequence, 20);
}

#[tokio::test]
async fn a_full_stream_is_reported_and_loses_nothing() {
    let harness = Harness::new().await;
    let discard = async_nats::jetstream::stream::DiscardPolicy::New;
    harness.make_stream(Config { max_messages: 6, discard, ..Default::default() }).await;
    play(&harness.store, 10).await;
    let _relay = harness.relay().await;
    harness
        .until("the report", async || harness.captured_log.times("refuses position 7") == 1)
        .await;
    harness.stream().await.unwrap().purge().await.unwrap();
    harness.caught_up().await;
    assert_eq!(harness.positions().await, [7, 8, 9, 10]);
}
