//! The relay when NATS goes away, or the stream loses messages.

use async_nats::jetstream::stream::Config;
use futures_util::StreamExt;
use skald_store::Cursor;

use crate::log::play;
use crate::rig::Rig;

/// A relay that has published ten events, and is idle.
async fn idle() -> (Rig, crate::rig::Relay) {
    let rig = Rig::new().await;
    play(&rig.store, 10).await;
    let relay = rig.relay().await;
    rig.mirrors_the_log().await;
    (rig, relay)
}

#[tokio::test]
async fn with_nats_down_at_start_it_says_so_once_and_catches_up() {
    let mut rig = Rig::new().await;
    rig.nats.kill();
    let _relay = rig.relay().await;
    play(&rig.store, 10).await;
    rig.until("a few attempts", async || rig.said.times("event: client error") > 2).await;
    rig.nats.restart();
    rig.mirrors_the_log().await;
    assert_eq!(rig.said.times("NATS is away"), 1);
}

#[tokio::test]
async fn with_nats_down_it_stops_when_told() {
    let (mut rig, relay) = idle().await;
    rig.nats.kill();
    play(&rig.store, 1).await;
    relay.stop().await;
    assert_eq!(rig.store.cursor(Cursor::Relay).await.unwrap(), 10);
}

#[tokio::test]
async fn nats_killed_in_the_middle_of_a_pipeline_loses_and_doubles_nothing() {
    let mut rig = Rig::new().await;
    play(&rig.store, 3000).await;
    let client = rig.client().await;
    let events = client.subscribe("skald.events.>").await.unwrap();
    client.flush().await.unwrap();
    let _relay = rig.relay().await;
    events.skip(200).next().await.unwrap();
    rig.nats.restart();
    rig.mirrors_the_log().await;
}

#[tokio::test]
async fn a_server_wiped_while_idle_is_refilled() {
    let (mut rig, _relay) = idle().await;
    rig.nats.wipe();
    rig.mirrors_the_log().await;
}

#[tokio::test]
async fn a_stream_deleted_while_idle_is_refilled() {
    let (rig, _relay) = idle().await;
    rig.delete_stream().await;
    rig.mirrors_the_log().await;
}

#[tokio::test]
async fn a_lost_tail_is_refilled() {
    let (rig, relay) = idle().await;
    relay.stop().await;
    let messages = rig.messages().await;
    rig.delete_stream().await;
    rig.make_stream(Config::default()).await;
    let client = rig.client().await;
    for kept in messages.into_iter().take(6) {
        let headers = kept.headers.unwrap();
        client.request_with_headers(kept.subject, headers, kept.payload).await.unwrap();
    }
    let _relay = rig.relay().await;
    rig.mirrors_the_log().await;
}

#[tokio::test]
async fn a_purged_stream_is_not_refilled() {
    let (mut rig, relay) = idle().await;
    relay.stop().await;
    rig.stream().await.unwrap().purge().await.unwrap();
    // A restart makes the server forget the ids, so only the cursor can tell.
    rig.nats.restart();
    play(&rig.store, 2).await;
    rig.relay_all().await;
    assert_eq!(rig.positions().await, [11, 12]);
}

#[tokio::test]
async fn deleted_last_messages_are_not_refilled_even_if_the_cursor_lags() {
    for cursor in [10, 8] {
        let (rig, relay) = idle().await;
        relay.stop().await;
        for sequence in [3, 8, 9, 10] {
            rig.stream().await.unwrap().delete_message(sequence).await.unwrap();
        }
        rig.store.transact(vec![Cursor::Relay.set(cursor)]).await.unwrap();
        play(&rig.store, 2).await;
        rig.relay_all().await;
        assert_eq!(rig.positions().await, [1, 2, 4, 5, 6, 7, 11, 12]);
    }
}

#[tokio::test]
async fn a_stream_trimmed_by_its_limits_is_not_refilled() {
    let rig = Rig::new().await;
    rig.make_stream(Config { max_messages: 3, ..Default::default() }).await;
    for _ in 0..2 {
        play(&rig.store, 10).await;
        rig.relay_all().await;
    }
    assert_eq!(rig.positions().await, [18, 19, 20]);
    assert_eq!(rig.stream().await.unwrap().cached_info().state.last_sequence, 20);
}

#[tokio::test]
async fn a_full_stream_is_reported_and_loses_nothing() {
    let rig = Rig::new().await;
    let discard = async_nats::jetstream::stream::DiscardPolicy::New;
    rig.make_stream(Config { max_messages: 6, discard, ..Default::default() }).await;
    play(&rig.store, 10).await;
    let _relay = rig.relay().await;
    rig.until("the report", async || rig.said.times("refuses position 7") == 1).await;
    rig.stream().await.unwrap().purge().await.unwrap();
    rig.caught_up().await;
    assert_eq!(rig.positions().await, [7, 8, 9, 10]);
}
