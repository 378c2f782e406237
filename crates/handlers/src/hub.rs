//! Tells this process's subscriptions that their games have moved on.
//!
//! The hub is a doorbell, not a queue: a subscription follows the log by its own cursor, so a slow
//! one costs nothing and loses nothing. The latest records ride along to save most of the reads.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use skald_core::{EngineCommand, GameId, HashedRecord, Position, Seq, Version};
use skald_store::{Offset, Store};
use tokio::sync::watch;
use tokio::time::sleep;

use crate::fan_out::FanOut;
use crate::live_view::Views;
use crate::lock;
use crate::tail::{SharedRecord, Tail};

/// How often the watched games are checked for what the feed does not tell: a revoked token.
const POLL: Duration = Duration::from_millis(750);
/// The least time between two looks at what other nodes wrote.
const MIN_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Default)]
pub(crate) struct Hub {
    channels: Mutex<HashMap<GameId, Weak<Channel>>>,
    /// Each subscription that wants events or views holds a receiver. With none, the feed is not read.
    pub(crate) readers: watch::Sender<()>,
}

/// What the subscriptions to one game share. It lasts as long as they do.
pub(crate) struct Channel {
    pub(crate) tail: Mutex<Tail>,
    pub(crate) fan_out: FanOut,
    /// Each subscription that wants events or views holds a clone.
    pub(crate) watchers: Arc<()>,
    /// The game's epoch; [`u64::MAX`] once the game is gone.
    pub(crate) epoch: watch::Sender<u64>,
    /// Held while reading the store, so that many subscriptions make one read.
    pub(crate) reading: tokio::sync::Mutex<()>,
    pub(crate) views: Views,
    hub: Arc<Hub>,
    id: GameId,
}

fn raise<N: Copy + Ord>(value: &mut N, to: N) -> bool {
    to > std::mem::replace(value, to.max(*value))
}

impl Channel {
    pub(crate) fn reach(&self, version: Version, epoch: u64) {
        if raise(&mut lock(&self.tail).version, version) {
            self.note_change();
        }
        self.epoch.send_if_modified(|known| raise(known, epoch));
    }

    fn note_change(&self) {
        lock(&self.tail).changes += 1;
        self.fan_out.wake();
    }

    /// Of a record that another node wrote, it is not known whether it moved a manual clock.
    fn reach_record(&self, seq: Seq) {
        if raise(&mut lock(&self.tail).seq, seq) {
            self.note_change();
        }
    }

    pub(crate) fn changes(&self) -> u64 {
        lock(&self.tail).changes
    }

    pub(crate) async fn changed_since(&self, changes: u64) {
        loop {
            let change = {
                let tail = lock(&self.tail);
                if tail.changes > changes {
                    return;
                }
                self.fan_out.next_change()
            };
            // This is the channel, so the sender lasts.
            let _ = change.await;
        }
    }

    pub(crate) fn watcher_count(&self) -> usize {
        Arc::strong_count(&self.watchers) - 1
    }

    /// Keeps `records` at hand, if they are the latest.
    pub(crate) fn share(&self, records: impl IntoIterator<Item = Arc<SharedRecord>>) {
        let (mut tail, watchers) = (lock(&self.tail), self.watcher_count());
        records.into_iter().for_each(|record| tail.add(record, watchers));
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        let mut channels = lock(&self.hub.channels);
        if channels.get(&self.id).is_some_and(|channel| channel.strong_count() == 0) {
            channels.remove(&self.id);
        }
    }
}

impl Hub {
    pub(crate) fn join(self: &Arc<Self>, id: GameId) -> Arc<Channel> {
        let mut channels = lock(&self.channels);
        channels.get(&id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let (tail, fan_out, watchers, epoch, reading, views) = Default::default();
            let channel = Arc::new(Channel {
                tail,
                fan_out,
                watchers,
                epoch,
                reading,
                views,
                hub: Arc::clone(self),
                id,
            });
            channels.insert(id, Arc::downgrade(&channel));
            channel
        })
    }

    fn channel(&self, id: GameId) -> Option<Arc<Channel>> {
        lock(&self.channels).get(&id)?.upgrade()
    }

    /// Passes on records that this process has just stored.
    pub(crate) fn publish(&self, id: GameId, records: &[HashedRecord]) {
        if let Some(channel) = self.channel(id).filter(|channel| channel.watcher_count() > 0) {
            let eventful = records.iter().filter(|hashed| !hashed.record.events.is_empty());
            channel.share(eventful.map(|hashed| SharedRecord::new(hashed.into())));
            channel.reach(records.last().map_or(Version::ZERO, |last| last.version), 0);
            let advance =
                records.last().filter(|last| last.record.command_name() == EngineCommand::ADVANCE);
            advance.inspect(|own| channel.reach_record(own.record.seq));
        }
    }

    /// Passes on what the store now says of these games.
    pub(crate) async fn refresh(&self, store: &Store, ids: &[GameId]) -> skald_store::Result<()> {
        let games = store.games(ids).await?;
        let stored: HashMap<_, _> = games.iter().map(|g| (g.id, (g.end, g.epoch))).collect();
        for id in ids {
            let (end, epoch) = stored.get(id).copied().unwrap_or((Offset::default(), u64::MAX));
            if let Some(channel) = self.channel(*id) {
                channel.reach(end.version, epoch);
                channel.reach_record(end.seq);
            }
        }
        Ok(())
    }

    /// Passes on what other processes do to a shared store.
    pub(crate) async fn follow(self: Arc<Self>, store: Store) {
        let poll = async {
            loop {
                sleep(POLL).await;
                let watched: Vec<_> = lock(&self.channels).keys().copied().collect();
                // While the store is away nothing changes in it; the next poll makes up for this.
                let _ = self.refresh(&store, &watched).await;
            }
        };
        let tail = async {
            let mut heads = store.watch_head();
            let mut cursor = *heads.borrow();
            while heads.changed().await.is_ok() {
                let head = *heads.borrow_and_update();
                let _ = self.tail(&store, cursor, head).await;
                cursor = head;
                sleep(MIN_INTERVAL).await;
            }
        };
        tokio::join!(poll, tail);
    }

    async fn tail(
        &self,
        store: &Store,
        mut cursor: Position,
        head: Position,
    ) -> skald_store::Result<()> {
        while cursor < head && self.readers.receiver_count() > 0 {
            let changes = store.changes(cursor, 1000).await?;
            cursor = changes.last().map_or(head, |(position, ..)| *position);
            for (_, id, version) in changes {
                self.channel(id).inspect(|channel| channel.reach(version, 0));
            }
        }
        Ok(())
    }
}
