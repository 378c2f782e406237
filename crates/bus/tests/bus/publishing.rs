//! What the relay puts in the stream.

use async_nats::jetstream::stream::{Config, StorageType};
use futures_util::StreamExt;
use skald_core::CloudEvent;
use skald_store::{Cursor, Store};
use skald_testkit::{Nats, Postgres};

use crate::log::{self, erase, pad, play};
use crate::rig::{Rig, body};

#[tokio::test]
async fn events_arrive_in_order_as_cloud_events_with_their_headers() {
    let rig = Rig::new().await;
    play(&rig.store, 1500).await;
    let _relay = rig.relay().await;
    rig.caught_up().await;
    play(&rig.store, 3).await;
    rig.mirrors_the_log().await;

    assert_eq!(rig.stream().await.unwrap().cached_info().config.storage, StorageType::File);
    for (message, event) in rig.messages().await.iter().zip(log::events(&rig.store).await) {
        let header = |name| message.headers.as_ref().unwrap().get(name).unwrap().as_str();
        let subject = format!("skald.events.encounter.{}.{}", event.game, event.event.name);
        assert_eq!(message.subject.as_str(), subject);
        assert_eq!(header("Content-Type"), "application/cloudevents+json");
        assert_eq!(header("Nats-Msg-Id"), event.position.to_string());
        assert_eq!(body(message), serde_json::to_value(CloudEvent::from(event)).unwrap());
    }
}

#[tokio::test]
async fn a_relay_that_is_stopped_finishes_the_log() {
    let rig = Rig::new().await;
    let relay = rig.relay().await;
    rig.holds(0).await;
    play(&rig.store, 20).await;
    relay.stop().await;
    assert_eq!(rig.positions().await, Vec::from_iter(1..=20));
    assert_eq!(rig.store.cursor(Cursor::Relay).await.unwrap(), 20);
}

#[tokio::test]
async fn erased_games_are_passed_over() {
    let rig = Rig::new().await;
    for _ in 0..4 {
        play(&rig.store, 3).await;
    }
    erase(&rig.store, 4).await;
    erase(&rig.store, 10).await;
    rig.relay_all().await;
    assert_eq!(rig.positions().await, [1, 2, 3, 7, 8, 9]);
}

/// The positions that went without data, each of which must point at itself.
async fn left_out(rig: &Rig) -> Vec<u64> {
    let bodies = (1..).zip(rig.messages().await.iter().map(body).collect::<Vec<_>>());
    let bare = bodies.filter(|(_, body)| body.get("data").is_none());
    bare.map(|(position, body)| {
        assert_eq!(body["dataref"], format!("/v1/events?after={}&limit=1", position - 1));
        position
    })
    .collect()
}

#[tokio::test]
async fn an_event_over_256_kib_goes_without_its_data() {
    let rig = Rig::new().await;
    for kib in [0, 255, 256, 2048, 0] {
        pad(&rig.store, kib * 1024).await;
    }
    let _relay = rig.relay().await;
    rig.mirrors_the_log().await;
    assert_eq!(left_out(&rig).await, [3, 4]);
}

#[tokio::test]
async fn no_size_near_the_limit_of_the_server_or_the_stream_stops_the_relay() {
    for (server, max_message_size) in [("max_payload: 2048", -1), ("", 2048)] {
        let rig = Rig::on(Nats::start_with(server)).await;
        rig.make_stream(Config { max_message_size, ..Default::default() }).await;
        // Steps smaller than any header, so that a header left out of the count shows.
        for bytes in (1000..1700).step_by(10) {
            pad(&rig.store, bytes).await;
        }
        let _relay = rig.relay().await;
        rig.mirrors_the_log().await;
        let bare = left_out(&rig).await;
        assert!(!bare.contains(&1) && bare.contains(&70), "{bare:?}");
        assert_eq!(rig.said.times("held up"), 0);
    }
}

#[tokio::test]
async fn foreign_messages_in_the_middle_of_a_pipeline_leave_no_hole() {
    let rig = Rig::new().await;
    rig.make_stream(Config::default()).await;
    let client = rig.client().await;
    client.request("skald.events.other", "first".into()).await.unwrap();
    let mut events = client.subscribe("skald.events.encounter.>").await.unwrap().chunks(100);
    client.flush().await.unwrap();
    play(&rig.store, 2000).await;
    let relay = rig.relay().await;
    for _ in 0..15 {
        // A copy of a real event, but for its headers.
        let copy = events.next().await.unwrap().remove(0).payload;
        client.publish("skald.events.other", copy).await.unwrap();
    }
    rig.caught_up().await;
    relay.stop().await;
    client.request("skald.events.other", "{".into()).await.unwrap();
    play(&rig.store, 5).await;
    rig.relay_all().await;

    let messages = rig.messages().await;
    let ids = messages.iter().filter_map(|held| held.headers.as_ref()?.get("Nats-Msg-Id"));
    let ids: Vec<u64> = ids.map(|id| id.as_str().parse().unwrap()).collect();
    assert_eq!(ids, Vec::from_iter(1..=2005));
}

#[tokio::test]
async fn another_logs_stream_is_reported_and_left_alone_until_it_is_deleted() {
    for own_events in [2, 9] {
        let (other, rig) = (tempfile::tempdir().unwrap(), Rig::new().await);
        let other = Store::sqlite(other.path()).await.unwrap();
        play(&other, 5).await;
        let others = rig.relay_of(&other).await;
        rig.holds(5).await;
        others.stop().await;

        play(&rig.store, own_events).await;
        let _relay = rig.relay().await;
        rig.until("the report", async || rig.said.times("another log's events") == 1).await;
        assert_eq!(rig.positions().await.len(), 5);
        assert_eq!(rig.store.cursor(Cursor::Relay).await.unwrap(), 0);
        assert_eq!(rig.bus().await.reader().checked_against(rig.store.clone()).next(0).await, None);

        rig.delete_stream().await;
        rig.mirrors_the_log().await;
    }
}

#[tokio::test]
async fn of_two_relays_on_one_postgres_the_second_takes_over() {
    let (url, mut rig) = (Postgres::shared_database(), Rig::new().await);
    rig.store = Store::postgres(&url).await.unwrap();
    let first = rig.relay_of(&Store::postgres(&url).await.unwrap()).await;
    play(&rig.store, 10).await;
    rig.caught_up().await;
    let _second = rig.relay_of(&Store::postgres(&url).await.unwrap()).await;
    play(&rig.store, 300).await;
    first.stop().await;
    play(&rig.store, 300).await;
    rig.mirrors_the_log().await;
}

#[tokio::test]
async fn two_relays_that_both_think_they_lead_double_nothing() {
    let rig = Rig::new().await;
    // The shortest window there is, so that the expected tail has to keep them apart.
    let duplicate_window = std::time::Duration::from_millis(100);
    rig.make_stream(Config { duplicate_window, ..Default::default() }).await;
    // SQLite grants every lease within its one process.
    let _relays = (rig.relay().await, rig.relay().await);
    for _ in 0..10 {
        play(&rig.store, 100).await;
    }
    rig.mirrors_the_log().await;
}
