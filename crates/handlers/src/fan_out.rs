//! Wakes a game's watchers a few at a time, so that thousands of them delay no other request.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use tokio::sync::oneshot;

use crate::lock;

/// How many are woken before the other tasks of the thread have had their turn.
const BATCH: usize = 8;

/// Those who wait for the next change of something. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct FanOut(Arc<Mutex<Waiters>>);

#[derive(Default)]
struct Waiters {
    idle: Vec<oneshot::Sender<()>>,
    /// Those who are owed a wake-up. While there are any, one task is at work on them.
    due: VecDeque<oneshot::Sender<()>>,
}

impl FanOut {
    /// Resolves after the next [`Self::wake`], counted from this call.
    pub(crate) fn next_change(&self) -> oneshot::Receiver<()> {
        let (waker, woken) = oneshot::channel();
        let idle = &mut lock(&self.0).idle;
        // Before the list grows, it loses those who have left.
        if idle.len() == idle.capacity() {
            idle.retain(|waker| !waker.is_closed());
            idle.reserve(idle.len());
        }
        idle.push(waker);
        woken
    }

    pub(crate) fn wake(&self) {
        let waiters = &mut *lock(&self.0);
        let is_under_way = !waiters.due.is_empty();
        waiters.due.extend(waiters.idle.drain(..));
        if !is_under_way && waiters.wake_batch() {
            let rest = self.clone();
            tokio::spawn(async move {
                tokio::task::yield_now().await;
                while lock(&rest.0).wake_batch() {
                    tokio::task::yield_now().await;
                }
            });
        }
    }
}

impl Waiters {
    /// Says whether more are due.
    fn wake_batch(&mut self) -> bool {
        for waker in self.due.drain(..BATCH.min(self.due.len())) {
            // One who has left needs no word.
            let _ = waker.send(());
        }
        !self.due.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_crowd_is_woken_in_batches_and_all_of_it() {
        let fan_out = FanOut::default();
        let mut crowd = Vec::from_iter((0..100).map(|_| fan_out.next_change()));
        fan_out.wake();
        crowd.retain_mut(|woken| woken.try_recv().is_err());
        assert_eq!(crowd.len(), 100 - BATCH);
        crowd.push(fan_out.next_change());
        fan_out.wake();
        futures_util::future::try_join_all(crowd).await.unwrap();
    }

    #[test]
    fn those_who_left_a_quiet_game_do_not_pile_up() {
        let fan_out = FanOut::default();
        (0..10_000).for_each(|_| drop(fan_out.next_change()));
        assert!(lock(&fan_out.0).idle.len() < 10);
    }
}
