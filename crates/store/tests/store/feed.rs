//! The one order of all events.

use futures_util::future::join_all;
use skald_core::{FeedEvent, Position};
use skald_store::{Store, sql::PAGE_BYTES};
use skald_testkit::TEST_TIMEOUT;

use crate::location::{Location, tamper};
use crate::tally::Played;

on_both!(
    a_page_may_begin_and_end_anywhere,
    large_records_come_in_short_pages,
    the_feed_passes_over_holes_and_unreadable_records,
    a_tailing_reader_misses_no_concurrent_append,
);

async fn everything(store: &Store, limit: usize) -> Vec<FeedEvent> {
    let (mut events, mut after) = (Vec::new(), 0);
    while after < store.head().await.unwrap().get() {
        let page = store.feed(Position::new(after), limit).await.unwrap();
        assert!(page.next > Position::new(after) && page.events.len() <= limit);
        after = page.next.get();
        events.extend(page.events);
    }
    events
}

async fn a_page_may_begin_and_end_anywhere(location: &Location) {
    let store = location.open().await;
    let mut games = [Played::new(&store, 1).await, Played::new(&store, 2).await];
    for (game, times) in [(0, &[3][..]), (1, &[0]), (1, &[1, 0, 2, 0]), (0, &[0, 1]), (1, &[4])] {
        games[game].count(times, 0).await;
    }
    let all = everything(&store, 100).await;
    let order: Vec<_> =
        all.iter().map(|e| (u8::from(e.game == games[1].game.id), e.version.get())).collect();
    let expected = [(0, 1..=1), (1, 1..=1), (0, 2..=4), (1, 2..=4), (0, 5..=5), (1, 5..=8)];
    let expected = expected.into_iter().flat_map(|(game, run)| run.map(move |n| (game, n)));
    assert_eq!(order, expected.collect::<Vec<_>>());
    assert!(all.iter().map(|event| event.position).eq(1..=13));
    assert_eq!(
        (&*all[2].kind, &*all[2].sender, &*all[2].event.name),
        ("tally", "admin", "Counted")
    );

    for after in 0..=all.len() {
        for limit in 0..=all.len() + 1 {
            let page = store.feed(Position::new(after as u64), limit).await.unwrap();
            let end = all.len().min(after + limit);
            assert_eq!((&page.events[..], page.next.get()), (&all[after..end], end as u64));
        }
    }
    assert_eq!(store.feed(Position::new(u64::MAX), usize::MAX).await.unwrap().events, []);
    let ends = [(5, games[0].game.id, 4), (8, games[1].game.id, 4)];
    let ends = ends
        .map(|(at, game, version)| (Position::new(at), game, skald_core::Version::new(version)));
    assert_eq!(store.changes(Position::new(3), 2).await.unwrap(), ends);
}

async fn large_records_come_in_short_pages(location: &Location) {
    let store = location.open().await;
    let mut played = Played::new(&store, 1).await;
    played.count(&[1, 3, 1, 1], PAGE_BYTES / 2).await;
    played.count(&[1], 0).await;
    assert!(store.feed(Position::ZERO, 100).await.unwrap().events.len() < 8);
    for limit in [2, 100] {
        assert!(everything(&store, limit).await.iter().map(|event| event.position).eq(1..=8));
    }
}

async fn the_feed_passes_over_holes_and_unreadable_records(location: &Location) {
    let store = location.open().await;
    for number in 1..=3 {
        Played::new(&store, number).await.count(&[number as u32], 0).await;
    }
    tamper(&store, "DELETE FROM log_games WHERE version = 2").await;
    tamper(&store, "UPDATE log_records SET body = 'x' WHERE events = 2").await;
    for limit in [1, 2, 100] {
        let positions: Vec<_> =
            everything(&store, limit).await.iter().map(|e| e.position).collect();
        assert_eq!(positions, [3, 6, 7, 8, 9]);
    }
}

async fn a_tailing_reader_misses_no_concurrent_append(location: &Location) {
    let store = location.open().await;
    tail_while_writing(&store, &[&store]).await;
}

#[tokio::test]
async fn nodes_that_start_together_share_one_order() {
    let location = Location::postgres();
    let (reader, one, two) = tokio::join!(location.open(), location.open(), location.open());
    tail_while_writing(&reader, &[&one, &two]).await;
}

async fn tail_while_writing(reader: &Store, writers: &[&Store]) {
    const GAMES: u64 = 16;
    const ROUNDS: u64 = 12;
    let writing = (0..GAMES).zip(writers.iter().cycle()).map(|(number, store)| async move {
        let mut played = Played::new(store, number.into()).await;
        for _ in 0..ROUNDS {
            played.count(&[2, 0, 1], 0).await;
        }
    });
    let tailing = async {
        let (mut head, mut after) = (reader.watch_head(), 0);
        while after < GAMES * (1 + 3 * ROUNDS) {
            head.wait_for(|head| *head > Position::new(after)).await.unwrap();
            let page = reader.feed(Position::new(after), 7).await.unwrap();
            assert!(page.next > Position::new(after));
            assert!(page.events.iter().map(|event| event.position).eq(after + 1..=page.next.get()));
            after = page.next.get();
        }
    };
    let both = async { tokio::join!(join_all(writing), tailing) };
    tokio::time::timeout(TEST_TIMEOUT, both).await.unwrap();
}
