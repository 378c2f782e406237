//! Ticks the games whose deadlines are due. The deadlines are in the store, so they survive a
//! restart; and a tick is an append like any other, so of several nodes only one writes it.

use std::sync::atomic::{AtomicI64, Ordering::SeqCst};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use skald_core::{Code, GameId, Millis, Problem, Timestamp};
use skald_store::wall_clock;
use tokio::sync::Notify;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::Handlers;

const BATCH: usize = 256;
const AT_ONCE: usize = 64;
/// The longest sleep before a known deadline, in case the machine's clock jumps; and the pause
/// after a failure of the store.
const MAX_SLEEP: Duration = Duration::from_secs(1);
/// The least time between two looks at deadlines that other nodes may have set.
const MIN_INTERVAL: Duration = Duration::from_millis(50);
const SWEEP: Duration = Duration::from_secs(15);
/// How long a game that cannot be ticked is left alone.
const BROKEN_RETRY: Millis = Millis::minutes(1);

/// Wakes the ticker when this process sets a deadline earlier than the one that it waits for.
#[derive(Default)]
pub(crate) struct Alarm {
    awaited: AtomicI64,
    wake: Notify,
}

impl Alarm {
    pub(crate) fn set(&self, deadline: Option<Timestamp>) {
        if deadline.is_some_and(|deadline| deadline.unix_ms() < self.awaited.load(SeqCst)) {
            self.wake.notify_one();
        }
    }
}

impl Handlers {
    /// Does what no client asks for, until `stop`: ticks every game when it is due, and finishes
    /// the deletions that a crash or an outage cut short.
    pub async fn run_deadlines(self, stop: CancellationToken) {
        let sweep = async {
            loop {
                // What fails now is still there at the next sweep.
                let _ = self.0.store.sweep().await;
                sleep(SWEEP).await;
            }
        };
        tokio::select! {
            () = self.tick_until(&stop) => {}
            () = sweep => {}
        }
    }

    async fn tick_until(&self, stop: &CancellationToken) {
        let (store, alarm) = (&self.0.store, &self.0.alarm);
        let mut head = store.watch_head();
        while !stop.is_cancelled() {
            alarm.awaited.store(i64::MAX, SeqCst);
            head.mark_unchanged();
            let nap =
                match self.tick_due().await {
                    Ok(Some(next)) => {
                        alarm.awaited.store(next.unix_ms(), SeqCst);
                        Some(MAX_SLEEP.min(Duration::from_millis(
                            next.since(wall_clock()).get().unsigned_abs(),
                        )))
                    }
                    Ok(None) => store.is_shared().then_some(MAX_SLEEP),
                    Err(_) => Some(MAX_SLEEP),
                };
            tokio::select! {
                () = stop.cancelled() => {}
                () = alarm.wake.notified() => {}
                () = sleep(nap.unwrap_or_default()), if nap.is_some() => {}
                _ = async { sleep(MIN_INTERVAL).await; head.changed().await }, if store.is_shared() => {}
            }
        }
    }

    /// Ticks a batch of due games, and gives the earliest deadline that there was.
    async fn tick_due(&self) -> Result<Option<Timestamp>, Problem> {
        let mut deadlines = self.0.store.deadlines(BATCH).await?;
        let (earliest, wall) = (deadlines.first().map(|(_, due)| *due), wall_clock());
        deadlines.retain(|(_, due)| *due <= wall);
        let ticks = stream::iter(deadlines).map(|(id, due)| self.tick(id, due));
        let results: Vec<_> = ticks.buffer_unordered(AT_ONCE).collect().await;
        results.into_iter().collect::<Result<(), _>>().map(|()| earliest)
    }

    async fn tick(&self, id: GameId, due: Timestamp) -> Result<(), Problem> {
        let next = match self.tick_game(id).await {
            Ok(Ticked::Done) => return Ok(()),
            Ok(Ticked::NotDue(Some(next))) => next,
            Ok(Ticked::NotDue(None)) => wall_clock().plus(BROKEN_RETRY),
            Err(problem) if problem.is(Code::GameBroken) => wall_clock().plus(BROKEN_RETRY),
            Err(problem) if problem.is(Code::NotFound) => return Ok(()),
            Err(problem) => return Err(problem),
        };
        // This changes nothing if the stored deadline has moved since it was read.
        Ok(self.0.store.defer(id, due, next).await?)
    }

    async fn tick_game(&self, id: GameId) -> Result<Ticked, Problem> {
        let seen = self.fetch_if_shared(id).await?;
        let mut guard = self.0.cache.lock(id).await?;
        let alarm = self.open(&mut guard, seen.as_ref()).await?.journal.alarm();
        let wall = wall_clock();
        if alarm.is_none_or(|due| due > wall) {
            return Ok(Ticked::NotDue(alarm));
        }
        self.settle(&mut guard, wall).await.map(|_| Ticked::Done)
    }
}

enum Ticked {
    /// By this node, or else another wrote first.
    Done,
    /// The game's own deadline is this later one, or none.
    NotDue(Option<Timestamp>),
}
