//! Events that come from an outside feed, which may fail in any way.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use async_trait::async_trait;
use serde_json::json;
use skald_core::{Event, FeedEvent, GameId, LifecycleEvent, Position};
use skald_projections::Feed;
use skald_store::{Cursor, Store};

use crate::location::{Location, tamper};
use crate::world::{assert_settles, events, expected, play_round, project, settled, world};

on_both!(
    rows_are_the_same_wherever_batches_are_cut,
    the_log_makes_up_for_gaps_repeats_and_silence,
    a_feed_that_hangs_is_not_waited_for_on_every_batch,
    a_position_past_the_head_is_not_believed,
    an_erased_game_loses_its_rows,
);

struct Scripted<F>(F);

#[async_trait]
impl<F: FnMut(usize) -> Option<Vec<FeedEvent>> + Send> Feed for Scripted<F> {
    async fn next(&mut self, after: Position) -> Option<Vec<FeedEvent>> {
        self.0(after.get() as usize)
    }
}

/// Projects from the start, with a feed that answers by `script`, and checks the rows.
async fn assert_projects(
    store: &Store,
    script: impl FnMut(usize) -> Option<Vec<FeedEvent>> + Send + 'static,
) {
    for table in ["games", "fights", "difficulty"] {
        let clear = skald_store::sql::Statement::new(format!("DELETE FROM {table}"), Vec::new());
        store.transact(vec![Cursor::Projections.set(Position::ZERO), clear]).await.unwrap();
    }
    let _running = project(store, Some(Box::new(Scripted(script))));
    assert_settles(store).await;
}

async fn rows_are_the_same_wherever_batches_are_cut(location: &Location) {
    let store = location.open().await;
    world(&store, 3).await;
    for cut in [1, 7, 50] {
        let (all, batches) = (events(&store).await, Arc::new(AtomicUsize::new(0)));
        let (counted, needed) = (Arc::clone(&batches), all.len().div_ceil(cut));
        assert_projects(&store, move |after| {
            counted.fetch_add(1, Ordering::Relaxed);
            // A repeat ends a batch.
            Some(all[after..].iter().take(cut).chain(&all[..1]).cloned().collect())
        })
        .await;
        assert_eq!(batches.load(Ordering::Relaxed), needed);
    }
}

async fn the_log_makes_up_for_gaps_repeats_and_silence(location: &Location) {
    let store = location.open().await;
    world(&store, 1).await;
    let all = events(&store).await;
    let (mut gap, mut repeat) = (all.clone(), all.clone());
    gap.remove(10);
    repeat.insert(10, all[9].clone());
    for given in [Some(gap), Some(repeat), Some(all[..10].to_vec()), Some(Vec::new()), None] {
        assert_projects(&store, move |_| given.clone()).await;
    }
}

async fn a_feed_that_hangs_is_not_waited_for_on_every_batch(location: &Location) {
    struct Hanging(Arc<AtomicUsize>);

    #[async_trait]
    impl Feed for Hanging {
        async fn next(&mut self, _: Position) -> Option<Vec<FeedEvent>> {
            self.0.fetch_add(1, Ordering::Relaxed);
            std::future::pending().await
        }
    }

    let (store, asked) = (location.open().await, Arc::new(AtomicUsize::new(0)));
    let mut bots = world(&store, 0).await;
    let _running = project(&store, Some(Box::new(Hanging(Arc::clone(&asked)))));
    for _ in 0..8 {
        bots[1].play(3).await;
        assert_settles(&store).await;
    }
    assert!((1..=4).contains(&asked.load(Ordering::Relaxed)));
}

async fn a_position_past_the_head_is_not_believed(location: &Location) {
    let (store, longer) = (location.open().await, Location::sqlite());
    let longer = longer.open().await;
    world(&store, 1).await;
    world(&longer, 2).await;
    let more = events(&longer).await;
    assert_projects(&store, move |after| Some(more[after..].to_vec())).await;
}

async fn an_erased_game_loses_its_rows(location: &Location) {
    let store = location.open().await;
    let mut bots = world(&store, 1).await;
    let (mut all, game) = (events(&store).await, GameId::from_bits(4));
    let last = all.iter().rfind(|event| event.game == game).unwrap().clone();
    let event = Event { name: LifecycleEvent::ERASED.into(), data: json!({}) };
    let before = all.len();
    let erased = FeedEvent {
        position: Position::new(before as u64 + 1),
        version: last.version.next(),
        event,
        ..last
    };
    let feed =
        Scripted(move |after| Some(Vec::from_iter((after == before).then(|| erased.clone()))));
    let first = project(&store, None);
    assert_settles(&store).await;
    drop(first);

    tamper(&store, "UPDATE log_head SET position = position + 1").await;
    let _running = project(&store, Some(Box::new(feed)));
    settled(&store).await;
    play_round(&mut bots[..3]).await;
    all = events(&store).await;
    all.retain(|event| event.game != game);
    assert_eq!(settled(&store).await, expected(&all));
}
