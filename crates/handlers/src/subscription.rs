//! A live stream of one game's events: history first, then each new one, with none lost between.

use std::sync::Arc;
use std::time::Duration;

use skald_core::{Code, GameError, GameId, Kind, Problem, Version, Viewer};
use skald_store::reserve_memory;
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

use crate::history::check_cursor;
use crate::hub::Channel;
use crate::live::log_if_broken;
use crate::presence::Attendance;
use crate::stream_quota::StreamPermit;
use crate::tail::{SharedRecord, StreamEvent};
use crate::{Caller, Handlers, lock};

/// How many records are read at a time. A stream that has stalled holds no more than that.
const PAGE: usize = 32;
/// More than this of records that no stream has rendered yet is rendered in the background.
const INLINE_BYTES: usize = 16 * 1024;
/// The pause between tries while the store is away.
const RETRY: Duration = Duration::from_millis(500);

/// The events of one game, as one caller may see them.
pub struct Subscription {
    context: Arc<StreamContext>,
    epoch: watch::Receiver<u64>,
    cursor: Option<Cursor>,
    /// Work that may wait. It is a task of its own, so that it survives a cancelled `next`.
    reading: Option<AbortOnDropHandle<Result<Batch, Problem>>>,
    _permit: StreamPermit,
    _attendance: Option<Attendance>,
}

struct StreamContext {
    handlers: Handlers,
    caller: Caller,
    viewer: Viewer,
    channel: Arc<Channel>,
    id: GameId,
    kind: Kind,
}

struct Cursor {
    after: Version,
    _counted: (Arc<()>, watch::Receiver<()>),
}

/// What a viewer may see of the events up to a version.
#[derive(Default)]
struct Batch {
    events: Vec<Arc<StreamEvent>>,
    until: Version,
}

impl Handlers {
    /// Keeps streams to their shares of a server that takes so many `connections`.
    pub fn limit_streams(&self, connections: u32) {
        self.0.streams.set_connections(connections as usize);
    }

    /// Follows a game from version `after`. Without one, it only watches the caller's right to.
    pub async fn subscribe(
        &self,
        caller: &Caller,
        id: GameId,
        after: Option<Version>,
    ) -> Result<Subscription, Problem> {
        caller.enter(id)?;
        let _permit = self.0.streams.open(id, caller.token_id())?;
        // Listen first and read second, so that nothing can happen in between.
        let (hub, channel) = (&self.0.hub, self.0.hub.join(id));
        let listen = |after| Cursor {
            after,
            _counted: (Arc::clone(&channel.watchers), hub.readers.subscribe()),
        };
        let (cursor, epoch) = (after.map(listen), channel.epoch.subscribe());
        let stored = self.stored(caller, id).await?;
        check_cursor(after.unwrap_or_default().get(), stored.end.version.get())?;
        channel.reach(stored.end.version, stored.epoch);
        let (kind, viewer) = (self.kind(&stored)?, caller.sender().viewer());
        let _attendance =
            caller.sender().actor.as_ref().map(|actor| self.0.presence.attend(id, actor));
        let (handlers, caller) = (self.clone(), caller.clone());
        let context = Arc::new(StreamContext { handlers, caller, viewer, channel, id, kind });
        Ok(Subscription { context, epoch, cursor, reading: None, _permit, _attendance })
    }
}

impl Subscription {
    /// The next events, at least one. It fails for good once the token lapses or the game is
    /// erased, and waits out an outage of the store. Cancelling it loses nothing.
    pub async fn next(&mut self) -> Result<Vec<Arc<StreamEvent>>, Problem> {
        let context = Arc::clone(&self.context);
        loop {
            context.caller.check_live()?;
            let Batch { events, until } = tokio::select! {
                biased;
                batch = self.next_batch() => batch?,
                lapsed = context.caller.lapse() => return Err(lapsed),
            };
            if let Some(Cursor { after, .. }) = &mut self.cursor {
                *after = until.max(*after);
            }
            if !events.is_empty() {
                return Ok(events);
            }
        }
    }

    async fn next_batch(&mut self) -> Result<Batch, Problem> {
        let reading = match &mut self.reading {
            Some(reading) => reading,
            None => {
                let context = &self.context;
                let after = tokio::select! {
                    biased;
                    _ = self.epoch.changed() => None,
                    after = context.passed(self.cursor.as_ref()) => Some(after),
                };
                if let Some(after) = after {
                    let records = context.cached(after);
                    let inline_bytes = if context.kind.is_scripted() { 0 } else { INLINE_BYTES };
                    if !records.is_empty() && context.unrendered_bytes(&records) <= inline_bytes {
                        return context.render(&records, after);
                    }
                }
                let read = Arc::clone(context).read_with_retries(after).in_current_span();
                self.reading.insert(AbortOnDropHandle::new(tokio::spawn(read)))
            }
        };
        let read = reading.await;
        self.reading = None;
        read.map_err(|_| Problem::new(Code::Unavailable, "The stream was cut off. Resume it."))?
    }
}

impl StreamContext {
    /// Waits until the game is past `cursor`, if there is one, and gives its version.
    async fn passed(&self, cursor: Option<&Cursor>) -> Version {
        let Some(Cursor { after, .. }) = cursor else { return std::future::pending().await };
        loop {
            let change = {
                let tail = lock(&self.channel.tail);
                if tail.version > *after {
                    return *after;
                }
                self.channel.fan_out.next_change()
            };
            // This holds the channel, so the sender lasts.
            let _ = change.await;
        }
    }

    fn cached(&self, after: Version) -> Vec<Arc<SharedRecord>> {
        lock(&self.channel.tail).since(after, PAGE)
    }

    fn unrendered_bytes(&self, records: &[Arc<SharedRecord>]) -> usize {
        let unrendered = records.iter().filter(|record| record.rendered(&self.viewer).is_none());
        unrendered.map(|record| record.stored.text.len()).sum()
    }

    fn render(&self, records: &[Arc<SharedRecord>], after: Version) -> Result<Batch, Problem> {
        let mut batch = Batch::default();
        for record in records {
            let rendering = record.render(&self.kind, &self.viewer);
            let rendering = rendering.map_err(|error| log_if_broken(self.id, error))?;
            batch.events.extend(rendering.iter().filter(|event| event.version > after).cloned());
            batch.until = record.stored.version;
        }
        Ok(batch)
    }

    async fn read_with_retries(self: Arc<Self>, after: Option<Version>) -> Result<Batch, Problem> {
        loop {
            match Arc::clone(&self).read(after).await {
                Err(problem) if problem.needs_newer_node() => return Err(problem),
                Err(problem) if problem.is(Code::Unavailable) || problem.is(Code::RateLimited) => {
                    tokio::time::sleep(RETRY).await;
                }
                read => return read,
            }
        }
    }

    /// Reads and renders the records past `after`; without one, checks the caller's right to them.
    async fn read(self: Arc<Self>, after: Option<Version>) -> Result<Batch, Problem> {
        let Some(after) = after else {
            return self.handlers.stored(&self.caller, self.id).await.map(|_| Batch::default());
        };
        {
            let _one_reader = self.channel.reading.lock().await;
            let records = self.fetch(after).await?;
            if self.unrendered_bytes(&records) <= INLINE_BYTES {
                let context = Arc::clone(&self);
                return self
                    .handlers
                    .with_rules(&self.kind, move || context.render(&records, after))
                    .await?;
            }
        }
        // The wait for the caller's turn holds neither the records nor the game's other streams.
        let context = Arc::clone(&self);
        let rendering = async move {
            // Of a game's streams only one at a time holds a large record; the rest find it rendered.
            let _one_reader = context.channel.reading.lock().await;
            let records = context.fetch(after).await?;
            let _memory = reserve_memory(context.unrendered_bytes(&records)).await;
            context.render(&records, after)
        };
        self.handlers.in_background(Some(&self.caller), rendering).await
    }

    async fn fetch(&self, after: Version) -> Result<Vec<Arc<SharedRecord>>, Problem> {
        let cached = self.cached(after);
        if !cached.is_empty() {
            return Ok(cached);
        }
        let stored = self.handlers.stored(&self.caller, self.id).await?;
        let records = self.handlers.0.store.eventful(stored.chain, after, PAGE).await?;
        if records.is_empty() {
            let damage = GameError::new("some of its records are gone");
            return Err(self.handlers.explain_missing(&stored, damage).await);
        }
        let records = Vec::from_iter(records.into_iter().map(SharedRecord::new));
        self.channel.share(records.iter().cloned());
        Ok(records)
    }
}
