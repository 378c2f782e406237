//! Reading the stream back.

use futures_util::{FutureExt, StreamExt};
use skald_bus::Reader;
use skald_core::{FeedEvent, Position};

use crate::harness::Harness;
use crate::log::{self, pad, play};

async fn batch(harness: &Harness, reader: &mut Reader, after: u64) -> Vec<FeedEvent> {
    let mut events = None;
    harness
        .until("a batch", async || {
            events = reader.next(Position::new(after)).await;
            events.is_some()
        })
        .await;
    events.unwrap()
}

async fn positions(harness: &Harness, reader: &mut Reader, after: u64) -> Vec<u64> {
    batch(harness, reader, after).await.iter().map(|event| event.position.get()).collect()
}

#[tokio::test]
async fn it_gives_the_log_in_bounded_batches_and_then_follows_it() {
    let harness = Harness::new().await;
    play(&harness.store, 1100).await;
    for _ in 0..12 {
        pad(&harness.store, 200 * 1024).await;
    }
    let _relay = harness.relay().await;
    harness.caught_up().await;
    let (mut reader, mut read) = (harness.bus().await.reader(), Vec::new());
    while read.len() < 1112 {
        let events = batch(&harness, &mut reader, read.len() as u64).await;
        assert!(events.len() <= 1024);
        assert!(events.iter().filter(|event| event.position > Position::new(1100)).count() < 12);
        read.extend(events);
    }
    let (mut logged, kinds) = (log::events(&harness.store).await, skald_testkit::kinds());
    logged.iter_mut().for_each(|event| kinds.tell(event).unwrap());
    assert!(read == logged);
    assert_eq!(reader.next(Position::new(1112)).await, None);
    assert_eq!(reader.next(Position::new(1112)).now_or_never(), None);
    play(&harness.store, 1).await;
    assert_eq!(positions(&harness, &mut reader, 1112).await, [1113]);
    assert_eq!(harness.stream().await.unwrap().cached_info().state.consumer_count, 1);
}

#[tokio::test]
async fn it_seeks_both_ways_in_a_few_requests() {
    let harness = Harness::new().await;
    let client = harness.client().await;
    play(&harness.store, 1500).await;
    harness.relay_all().await;
    // From here on, sequences and positions differ.
    client.request("skald.events.other", "foreign".into()).await.unwrap();
    play(&harness.store, 1500).await;
    harness.relay_all().await;
    harness.stream().await.unwrap().delete_message(750).await.unwrap();

    let mut lookups = client.subscribe("$JS.API.STREAM.MSG.GET.*").await.unwrap();
    client.flush().await.unwrap();
    let mut reader = harness.bus().await.reader();
    for after in [2990, 0, 2500, 1500, 1499, 750, 2999] {
        let read = positions(&harness, &mut reader, after).await;
        assert!(read.iter().copied().eq((after + 1..).take(read.len())), "{after}: {read:?}");
    }
    client.flush().await.unwrap();
    let lookups = std::iter::from_fn(|| lookups.next().now_or_never()).count();
    assert!((1..7 * 25).contains(&lookups), "{lookups}");
}

#[tokio::test]
async fn it_stops_short_of_an_event_that_is_missing_or_has_no_data() {
    let harness = Harness::new().await;
    play(&harness.store, 4).await;
    pad(&harness.store, 300 * 1024).await;
    play(&harness.store, 2).await;
    harness.relay_all().await;
    harness.stream().await.unwrap().delete_message(3).await.unwrap();

    let mut reader = harness.bus().await.reader().checked_against(harness.store.clone());
    assert_eq!(positions(&harness, &mut reader, 0).await, [1, 2]);
    assert_eq!(reader.next(Position::new(2)).await, None);
    assert_eq!(positions(&harness, &mut reader, 3).await, [4]);
    assert_eq!(reader.next(Position::new(4)).await, None);
    assert_eq!(positions(&harness, &mut reader, 5).await, [6, 7]);
}

#[tokio::test]
async fn it_gives_nothing_while_nats_is_away_and_goes_on_in_a_new_stream() {
    let mut harness = Harness::new().await;
    let (_relay, mut reader) = (harness.relay().await, harness.bus().await.reader());
    play(&harness.store, 1).await;
    assert_eq!(positions(&harness, &mut reader, 0).await, [1]);
    harness.nats.kill();
    play(&harness.store, 1).await;
    assert_eq!(reader.next(Position::new(1)).await, None);
    harness.nats.wipe();
    assert_eq!(positions(&harness, &mut reader, 1).await, [2]);
    harness.delete_stream().await;
    play(&harness.store, 1).await;
    assert_eq!(positions(&harness, &mut reader, 2).await, [3]);
}
