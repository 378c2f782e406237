//! What the relay puts in the stream.

use async_nats::jetstream::stream::{Config, StorageType};
use futures_util::StreamExt;
use skald_core::{CloudEvent, Position};
use skald_store::{Cursor, Store};
use skald_testkit::{Nats, Postgres};

use crate::harness::{Harness, body};
use crate::log::{self, erase, pad, play};

#[tokio::test]
async fn events_arrive_in_order_as_cloud_events_with_their_headers() {
    let harness = Harness::new().await;
    play(&harness.store, 1500).await;
    let _relay = harness.relay().await;
    harness.caught_up().await;
    play(&harness.store, 3).await;
    harness.mirrors_the_log().await;

    assert_eq!(harness.stream().await.unwrap().cached_info().config.storage, StorageType::File);
    for (message, event) in harness.messages().await.iter().zip(log::events(&harness.store).await) {
        let header = |name| message.headers.as_ref().unwrap().get(name).unwrap().as_str();
        let subject = format!("skald.events.encounter.{}.{}", event.game, event.event.name);
        assert_eq!(message.subject.as_str(), subject);
        assert_eq!(header("Content-Type"), "application/cloudevents+json");
        assert_eq!(header("Nats-Msg-Id"), event.position.to_string());
        let mut event = event;
        skald_testkit::kinds().tell(&mut event).unwrap();
        assert!(event.line.is_some());
        assert_eq!(body(message), serde_json::to_value(CloudEvent::from(event)).unwrap());
    }
}

#[tokio::test]
async fn a_relay_that_is_stopped_finishes_the_log() {
    let harness = Harness::new().await;
    let relay = harness.relay().await;
    harness.holds(0).await;
    play(&harness.store, 20).await;
    relay.stop().await;
    assert_eq!(harness.positions().await, Vec::from_iter(1..=20));
    assert_eq!(harness.store.cursor(Cursor::Relay).await.unwrap(), 20);
}

#[tokio::test]
async fn erased_games_are_passed_over() {
    let harness = Harness::new().await;
    for _ in 0..4 {
        play(&harness.store, 3).await;
    }
    erase(&harness.store, 4).await;
    erase(&harness.store, 10).await;
    harness.relay_all().await;
    assert_eq!(harness.positions().await, [1, 2, 3, 7, 8, 9]);
}

/// The positions that went without data, each of which must point at itself.
async fn left_out(harness: &Harness) -> Vec<u64> {
    let bodies = (1..).zip(harness.messages().await.iter().map(body).collect::<Vec<_>>());
    let bare = bodies.filter(|(_, body)| body.get("data").is_none());
    bare.map(|(position, body)| {
        assert_eq!(body["dataref"], format!("/v1/events?after={}&limit=1", position - 1));
        position
    })
    .collect()
}

#[tokio::test]
async fn an_event_over_256_kib_goes_without_its_data() {
    let harness = Harness::new().await;
    for kib in [0, 255, 256, 2048, 0] {
        pad(&harness.store, kib * 1024).await;
    }
    let _relay = harness.relay().await;
    harness.mirrors_the_log().await;
    assert_eq!(left_out(&harness).await, [3, 4]);
}

#[tokio::test]
async fn no_size_near_the_limit_of_the_server_or_the_stream_stops_the_relay() {
    for (server, max_message_size) in [("max_payload: 2048", -1), ("", 2048)] {
        let harness = Harness::on(Nats::start_with(server)).await;
        harness.make_stream(Config { max_message_size, ..Default::default() }).await;
        // Steps smaller than any header, so that a header left out of the count shows.
        for bytes in (1000..1700).step_by(10) {
            pad(&harness.store, bytes).await;
        }
        let _relay = harness.relay().await;
        harness.mirrors_the_log().await;
        let bare = left_out(&harness).await;
        assert!(!bare.contains(&1) && bare.contains(&70), "{bare:?}");
        assert_eq!(harness.captured_log.times("held up"), 0);
    }
}

#[tokio::test]
async fn foreign_messages_in_the_middle_of_a_pipeline_leave_no_hole() {
    let harness = Harness::new().await;
    harness.make_stream(Config::default()).await;
    let client = harness.client().await;
    client.request("skald.events.other", "first".into()).await.unwrap();
    let mut events = client.subscribe("skald.events.encounter.>").await.unwrap().chunks(100);
    client.flush().await.unwrap();
    play(&harness.store, 2000).await;
    let relay = harness.relay().await;
    for _ in 0..15 {
        // A copy of a real event, but for its headers.
        let copy = events.next().await.unwrap().remove(0).payload;
        client.publish("skald.events.other", copy).await.unwrap();
    }
    harness.caught_up().await;
    relay.stop().await;
    client.request("skald.events.other", "{".into()).await.unwrap();
    play(&harness.store, 5).await;
    harness.relay_all().await;

    let messages = harness.messages().await;
    let ids = messages.iter().filter_map(|held| held.headers.as_ref()?.get("Nats-Msg-Id"));
    let ids: Vec<u64> = ids.map(|id| id.as_str().parse().unwrap()).collect();
    assert_eq!(ids, Vec::from_iter(1..=2005));
}

#[tokio::test]
async fn another_logs_stream_is_reported_and_left_alone_until_it_is_deleted() {
    for own_events in [2, 9] {
        let (other, harness) = (tempfile::tempdir().unwrap(), Harness::new().await);
        let other = Store::sqlite(other.path()).await.unwrap();
        play(&other, 5).await;
        let others = harness.relay_of(&other).await;
        harness.holds(5).await;
        others.stop().await;

        play(&harness.store, own_events).await;
        let _relay = harness.relay().await;
        harness
            .until("the report", async || harness.captured_log.times("another log's events") == 1)
            .await;
        assert_eq!(harness.positions().await.len(), 5);
        assert_eq!(harness.store.cursor(Cursor::Relay).await.unwrap(), 0);
        assert_eq!(
            harness
                .bus()
                .await
                .reader()
                .checked_against(harness.store.clone())
                .next(Position::ZERO)
                .await,
            None
        );

        harness.delete_stream().await;
        harness.mirrors_the_log().await;
    }
}

#[tokio::test]
async fn of_two_relays_on_one_postgres_the_second_takes_over() {
    let (url, mut harness) = (Postgres::shared_database(), Harness::new().await);
    harness.store = Store::postgres(&url).await.unwrap();
    let first = harness.relay_of(&Store::postgres(&url).await.unwrap()).await;
    play(&harness.store, 10).await;
    harness.caught_up().await;
    let _second = harness.relay_of(&Store::postgres(&url).await.unwrap()).await;
    play(&harness.store, 300).await;
    first.stop().await;
    play(&harness.store, 300).await;
    harness.mirrors_the_log().await;
}

#[tokio::test]
async fn two_relays_that_both_think_they_lead_double_nothing() {
    let harness = Harness::new().await;
    // The shortest window there is, where the expected tail keeps them apart.
    let is_guarded = harness.client().await.is_server_compatible(2, 10, 27);
    let duplicate_window = std::time::Duration::from_millis(if is_guarded { 100 } else { 120_000 });
    harness.make_stream(Config { duplicate_window, ..Default::default() }).await;
    // SQLite grants every lease within its one process.
    let _relays = (harness.relay().await, harness.relay().await);
    for _ in 0..10 {
        play(&harness.store, 100).await;
    }
    harness.mirrors_the_log().await;
}
