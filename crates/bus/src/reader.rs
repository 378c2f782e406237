//! The events of all games, read back from the stream.

use std::time::Duration;

use skald_core::{FeedEvent, Position};
use skald_store::Store;
use tokio::time::{Instant, timeout};

use crate::Bus;
use crate::fault::{Fault, Result};
use crate::pull::{BATCH, Pull, WAIT};
use crate::stream::Stream;

/// The longest that one read may take.
const READ_TIMEOUT: Duration = Duration::from_secs(2);
/// How long the stream is left alone after a fault.
const BACKOFF: Duration = Duration::from_secs(1);
/// The longest jump ahead that is read through; a longer one is a seek.
const NEAR: u64 = 2 * BATCH as u64;

/// Reads the stream from any position, for a caller that can fall back on the log.
pub struct Reader {
    bus: Bus,
    store: Option<Store>,
    pull: Option<Pull>,
    /// Events up to here have been given out or passed over.
    passed: Position,
    retry_at: Instant,
}

impl Bus {
    /// A reader with a place of its own in the stream.
    pub fn reader(&self) -> Reader {
        Reader {
            bus: self.clone(),
            store: None,
            pull: None,
            passed: Position::ZERO,
            retry_at: Instant::now(),
        }
    }
}

impl Reader {
    /// This reader, giving nothing from a stream that holds the events of another log than `store`.
    #[must_use]
    pub fn checked_against(self, store: Store) -> Self {
        Self { store: Some(store), ..self }
    }

    /// Up to 1,024 events, at the consecutive positions from `after + 1`. Safe to cancel.
    ///
    /// None: the stream cannot give that event. It did not come within 100 ms, it is missing or has
    /// no data, or NATS is away. Only the first of these waits.
    pub async fn next(&mut self, after: Position) -> Option<Vec<FeedEvent>> {
        // A server that was restarted has forgotten the consumer.
        if self.bus.link.has_changed().unwrap_or(true) {
            self.bus.link.mark_unchanged();
            self.pull = None;
        }
        if !self.bus.is_connected() || Instant::now() < self.retry_at {
            return None;
        }
        let read = timeout(READ_TIMEOUT, self.read(after)).await;
        match read.unwrap_or_else(|late| Err(Fault::nats(late))) {
            Ok(events) => {
                self.passed = events.last()?.position;
                Some(events)
            }
            Err(cause) => {
                tracing::debug!(%cause, "cannot read the stream");
                (self.pull, self.retry_at) = (None, Instant::now() + BACKOFF);
                None
            }
        }
    }

    async fn read(&mut self, after: Position) -> Result<Vec<FeedEvent>> {
        let pull = self.pull_at(after).await?;
        let deadline = Instant::now() + WAIT;
        loop {
            while pull.events.pop_front_if(|(position, _)| *position <= after).is_some() {}
            if !pull.events.is_empty() || Instant::now() >= deadline {
                break;
            }
            pull.fetch().await?;
        }
        let consecutive = (1..).map_while(|count| {
            pull.events
                .pop_front_if(|(position, event)| {
                    *position == after.plus(count) && event.is_some()
                })?
                .1
        });
        Ok(consecutive.collect())
    }

    /// A consumer that has not passed `after`, and is not far behind it.
    async fn pull_at(&mut self, after: Position) -> Result<&mut Pull> {
        let is_near = (self.passed..=self.passed.plus(NEAR)).contains(&after);
        let pull = match self.pull.take() {
            Some(pull) if is_near && !pull.is_stale() => pull,
            old => {
                if let Some(old) = old {
                    old.close().await;
                }
                let stream = Stream::open(&self.bus).await?;
                if let Some(store) = &self.store {
                    stream.last_event_of(store).await?;
                }
                Pull::seek(&self.bus.client, stream, after).await?
            }
        };
        self.passed = after;
        Ok(self.pull.insert(pull))
    }
}
