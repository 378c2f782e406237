//! Reading the stream back.

use futures_util::{FutureExt, StreamExt};
use skald_bus::Reader;
use skald_core::FeedEvent;

use crate::log::{self, pad, play};
use crate::rig::Rig;

async fn batch(rig: &Rig, reader: &mut Reader, after: u64) -> Vec<FeedEvent> {
    let mut events = None;
    rig.until("a batch", async || {
        events = reader.next(after).await;
        events.is_some()
    })
    .await;
    events.unwrap()
}

async fn positions(rig: &Rig, reader: &mut Reader, after: u64) -> Vec<u64> {
    batch(rig, reader, after).await.iter().map(|event| event.position).collect()
}

#[tokio::test]
async fn it_gives_the_log_in_bounded_batches_and_then_follows_it() {
    let rig = Rig::new().await;
    play(&rig.store, 1100).await;
    for _ in 0..12 {
        pad(&rig.store, 200 * 1024).await;
    }
    let _relay = rig.relay().await;
    rig.caught_up().await;
    let (mut reader, mut read) = (rig.bus().await.reader(), Vec::new());
    while read.len() < 1112 {
        let events = batch(&rig, &mut reader, read.len() as u64).await;
        assert!(events.len() <= 1024);
        assert!(events.iter().filter(|event| event.position > 1100).count() < 12);
        read.extend(events);
    }
    assert!(read == log::events(&rig.store).await);
    assert_eq!(reader.next(1112).await, None);
    assert_eq!(reader.next(1112).now_or_never(), None);
    play(&rig.store, 1).await;
    assert_eq!(positions(&rig, &mut reader, 1112).await, [1113]);
    assert_eq!(rig.stream().await.unwrap().cached_info().state.consumer_count, 1);
}

#[tokio::test]
async fn it_seeks_both_ways_in_a_few_requests() {
    let rig = Rig::new().await;
    let client = rig.client().await;
    play(&rig.store, 1500).await;
    rig.relay_all().await;
    // From here on, sequences and positions differ.
    client.request("skald.events.other", "foreign".into()).await.unwrap();
    play(&rig.store, 1500).await;
    rig.relay_all().await;
    rig.stream().await.unwrap().delete_message(750).await.unwrap();

    let mut lookups = client.subscribe("$JS.API.STREAM.MSG.GET.*").await.unwrap();
    client.flush().await.unwrap();
    let mut reader = rig.bus().await.reader();
    for after in [2990, 0, 2500, 1500, 1499, 750, 2999] {
        let read = positions(&rig, &mut reader, after).await;
        assert!(read.iter().copied().eq((after + 1..).take(read.len())), "{after}: {read:?}");
    }
    client.flush().await.unwrap();
    let lookups = std::iter::from_fn(|| lookups.next().now_or_never()).count();
    assert!((1..7 * 25).contains(&lookups), "{lookups}");
}

#[tokio::test]
async fn it_stops_short_of_an_event_that_is_missing_or_has_no_data() {
    let rig = Rig::new().await;
    play(&rig.store, 4).await;
    pad(&rig.store, 300 * 1024).await;
    play(&rig.store, 2).await;
    rig.relay_all().await;
    rig.stream().await.unwrap().delete_message(3).await.unwrap();

    let mut reader = rig.bus().await.reader().checked_against(rig.store.clone());
    assert_eq!(positions(&rig, &mut reader, 0).await, [1, 2]);
    assert_eq!(reader.next(2).await, None);
    assert_eq!(positions(&rig, &mut reader, 3).await, [4]);
    assert_eq!(reader.next(4).await, None);
    assert_eq!(positions(&rig, &mut reader, 5).await, [6, 7]);
}

#[tokio::test]
async fn it_gives_nothing_while_nats_is_away_and_goes_on_in_a_new_stream() {
    let mut rig = Rig::new().await;
    let (_relay, mut reader) = (rig.relay().await, rig.bus().await.reader());
    play(&rig.store, 1).await;
    assert_eq!(positions(&rig, &mut reader, 0).await, [1]);
    rig.nats.kill();
    play(&rig.store, 1).await;
    assert_eq!(reader.next(1).await, None);
    rig.nats.wipe();
    assert_eq!(positions(&rig, &mut reader, 1).await, [2]);
    rig.delete_stream().await;
    play(&rig.store, 1).await;
    assert_eq!(positions(&rig, &mut reader, 2).await, [3]);
}
