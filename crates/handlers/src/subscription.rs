//! A live stream of one game's events: history first, then each new one, with none lost between.

use std::sync::Arc;
use std::time::Duration;

use skald_core::{Code, GameError, GameId, HashedRecord, Kind, Problem, Record, Seen, Version};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

use crate::history::reveal;
use crate::hub::{Channel, Tail};
use crate::live::log_if_broken;
use crate::{Caller, Handlers};

/// How many records are read at a time. A stream that has stalled holds no more than that.
const PAGE: usize = 32;
/// The pause between tries while the store is away.
const RETRY: Duration = Duration::from_millis(500);

/// The events of one game, as one caller may see them.
pub struct Subscription {
    context: Arc<StreamContext>,
    epoch: watch::Receiver<u64>,
    cursor: Option<Cursor>,
    /// A read of the store. It is a task of its own, so that it survives a cancelled `next`.
    reading: Option<AbortOnDropHandle<Result<Vec<HashedRecord>, Problem>>>,
}

struct StreamContext {
    handlers: Handlers,
    caller: Caller,
    channel: Arc<Channel>,
    id: GameId,
    kind: Kind,
}

struct Cursor {
    after: Version,
    tail: watch::Receiver<Tail>,
    _counted: watch::Receiver<()>,
}

impl Handlers {
    /// Follows a game from version `after`. Without one, it only watches the caller's right to.
    pub async fn subscribe(
        &self,
        caller: &Caller,
        id: GameId,
        after: Option<Version>,
    ) -> Result<Subscription, Problem> {
        caller.enter(id)?;
        // Listen first and read second, so that nothing can happen in between.
        let (hub, channel) = (&self.0.hub, self.0.hub.join(id));
        let listen = |after| Cursor {
            after,
            tail: channel.tail.subscribe(),
            _counted: hub.readers.subscribe(),
        };
        let (cursor, epoch) = (after.map(listen), channel.epoch.subscribe());
        let stored = self.stored(caller, id).await?;
        channel.reach(stored.end.version, stored.epoch);
        let kind = self.kind(&stored)?;
        let context =
            StreamContext { handlers: self.clone(), caller: caller.clone(), channel, id, kind };
        Ok(Subscription { context: Arc::new(context), epoch, cursor, reading: None })
    }
}

impl Subscription {
    /// The next events, at least one. It fails for good once the token is revoked or the game is
    /// erased, and waits out an outage of the store. Cancelling it loses nothing.
    pub async fn next(&mut self) -> Result<Vec<Seen>, Problem> {
        loop {
            let records = self.records().await?;
            let (StreamContext { id, kind, caller, .. }, mut seen) = (&*self.context, Vec::new());
            if let Some(Cursor { after, .. }) = &mut self.cursor {
                let viewer = caller.sender().viewer();
                for hashed in &records {
                    reveal(kind, hashed, *after, &viewer, &mut seen)
                        .map_err(|u| log_if_broken(*id, u))?;
                    *after = hashed.version.max(*after);
                }
            }
            if !seen.is_empty() {
                return Ok(seen);
            }
        }
    }

    async fn records(&mut self) -> Result<Vec<HashedRecord>, Problem> {
        let reading = match &mut self.reading {
            Some(reading) => reading,
            None => {
                let after = tokio::select! {
                    biased;
                    _ = self.epoch.changed() => None,
                    after = Cursor::behind(self.cursor.as_mut()) => Some(after),
                };
                if let Some(records) = after.and_then(|after| self.context.cached(after)) {
                    return Ok(records?);
                }
                let read = tokio::spawn(
                    Arc::clone(&self.context).read_with_retries(after).in_current_span(),
                );
                self.reading.insert(AbortOnDropHandle::new(read))
            }
        };
        let read = reading.await;
        self.reading = None;
        read.map_err(|_| Problem::new(Code::Unavailable, "The stream was cut off. Resume it."))?
    }
}

impl Cursor {
    /// Waits until the game is past the cursor, if there is one, and gives the cursor.
    async fn behind(cursor: Option<&mut Self>) -> Version {
        if let Some(Self { after, tail, .. }) = cursor
            && tail.wait_for(|tail| tail.version > *after).await.is_ok()
        {
            return *after;
        }
        std::future::pending().await
    }
}

impl StreamContext {
    fn cached(&self, after: Version) -> Option<Result<Vec<HashedRecord>, GameError>> {
        let recent = self.channel.tail.borrow().since(after)?;
        let parse = |(version, text): (Version, Arc<str>)| {
            Ok(HashedRecord { record: Record::parse(&text)?, text: text.to_string(), version })
        };
        Some(recent.into_iter().map(parse).collect())
    }

    async fn read_with_retries(
        self: Arc<Self>,
        after: Option<Version>,
    ) -> Result<Vec<HashedRecord>, Problem> {
        loop {
            match self.read(after).await {
                Err(problem) if problem.is(Code::Unavailable) => tokio::time::sleep(RETRY).await,
                read => return read,
            }
        }
    }

    /// Checks the caller's right to the game, and reads the records past `after`, if given.
    async fn read(&self, after: Option<Version>) -> Result<Vec<HashedRecord>, Problem> {
        let Self { handlers, caller, channel, id, .. } = self;
        let Some(after) = after else {
            return handlers.stored(caller, *id).await.map(|_| Vec::new());
        };
        let _one_reader = channel.reading.lock().await;
        if let Some(records) = self.cached(after) {
            return Ok(records?);
        }
        let stored = handlers.stored(caller, *id).await?;
        let records = handlers.0.store.eventful(stored.chain, after, PAGE).await?;
        if records.is_empty() {
            return Err(handlers
                .explain_missing(&stored, GameError::new("some of its records are gone"))
                .await);
        }
        channel.tail.send_if_modified(|tail| tail.add(&records));
        Ok(records)
    }
}
