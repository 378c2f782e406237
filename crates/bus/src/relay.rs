//! Keeps the stream up with the log, from one process at a time.

use std::time::Duration;

use skald_core::{Kinds, Position};
use skald_store::{Cursor, Store};
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::fault::{Fault, Result};
use crate::publisher::{PIPELINE, Publisher};
use crate::{Bus, erasure};

/// A pause once caught up, so that a busy log is read in pages and not event by event.
const PACE: Duration = Duration::from_millis(5);
/// The least time between two writes of the cursor.
const SAVE: Duration = Duration::from_millis(250);
/// How often an idle relay looks whether the stream is still whole.
const CHECK: Duration = Duration::from_secs(1);
/// The pause after a fault, and between attempts on the lease.
const RETRY: Duration = Duration::from_secs(1);
/// How long a relay that is told to stop may go on catching up.
const GRACE: Duration = Duration::from_secs(2);

impl Bus {
    /// Publishes every event of `store`, in order, through any outage, until `stop`. Then it
    /// finishes what is in the log, if two seconds are enough.
    pub async fn relay(self, store: Store, kinds: Kinds, stop: CancellationToken) {
        let out_of_time = async {
            stop.cancelled().await;
            sleep(GRACE).await;
        };
        let progress =
            Progress { position: Position::ZERO, saved: Position::ZERO, save_at: Instant::now() };
        let relay = Relay { bus: self, store, kinds, stop: stop.clone(), progress, reported: None };
        tokio::select! {
            () = relay.run() => {}
            () = out_of_time => tracing::warn!("the relay stops behind the log, and will catch up"),
        }
    }
}

struct Relay {
    bus: Bus,
    store: Store,
    kinds: Kinds,
    stop: CancellationToken,
    progress: Progress,
    /// The fault that was last logged, until it is over.
    reported: Option<String>,
}

/// How far the log is relayed, and what [`Cursor::Relay`] says of that.
struct Progress {
    position: Position,
    saved: Position,
    save_at: Instant,
}

impl Progress {
    /// Guarded, so that a relay that has been replaced cannot move its successor's cursor.
    async fn save(&mut self, store: &Store) -> Result<()> {
        if self.position != self.saved {
            let advance = Cursor::Relay.advance(self.saved, self.position);
            let is_ours = store.transact(vec![advance]).await?;
            (self.saved, self.save_at) = (self.position, Instant::now() + SAVE);
            if !is_ours {
                return Err(Fault::Moved);
            }
        }
        Ok(())
    }
}

impl Relay {
    async fn run(mut self) {
        let mut link = self.bus.link.clone();
        loop {
            link.mark_unchanged();
            // The lease goes with the connection, so a node that can reach NATS takes over.
            if self.bus.is_connected() {
                let outcome = tokio::select! {
                    outcome = self.lead() => outcome,
                    Ok(()) = link.changed() => continue,
                };
                if let Err(fault) = outcome {
                    self.report(&fault);
                }
            }
            if let Err(fault @ Fault::Store(_)) = self.progress.save(&self.store).await {
                self.report(&fault);
            }
            if self.stop.is_cancelled() {
                return;
            }
            tokio::select! {
                () = sleep(RETRY) => {}
                Ok(()) = link.changed() => {}
                () = self.stop.cancelled() => {}
            }
        }
    }

    fn report(&mut self, fault: &Fault) {
        let cause = fault.to_string();
        if self.reported.as_ref() != Some(&cause) {
            tracing::error!(%cause, "the relay is held up, and keeps trying");
            self.reported = Some(cause);
        }
    }

    /// Relays for as long as this process has the lease.
    async fn lead(&mut self) -> Result<()> {
        let Some(lease) = self.store.lease("relay").await? else { return Ok(()) };
        let relaying = async {
            loop {
                match self.follow_log().await {
                    Err(Fault::Moved) => sleep(PACE).await,
                    outcome => return outcome,
                }
            }
        };
        tokio::select! {
            outcome = relaying => outcome,
            () = lease.lost() => Ok(()),
        }
    }

    async fn resume(&mut self) -> Result<Publisher> {
        self.progress.save(&self.store).await?;
        let cursor = self.store.cursor(Cursor::Relay).await?;
        let (publisher, position) = Publisher::resume(&self.bus, &self.store, cursor).await?;
        if position < cursor {
            tracing::info!(after = %position, "the stream ends early, and is refilled from the log");
        }
        // Before any refill: a cursor left ahead would later vouch for events that were lost.
        (self.progress.position, self.progress.saved) = (position, cursor);
        self.progress.save(&self.store).await?;
        Ok(publisher)
    }

    /// Publishes from where the stream ends, until told to stop and caught up.
    async fn follow_log(&mut self) -> Result<()> {
        let publisher = self.resume().await?;
        // Only now does the cursor say what the stream holds, which erasure relies on.
        let erasing = erasure::run(self.bus.clone(), self.store.clone());
        tokio::select! {
            outcome = self.keep_up(publisher) => outcome,
            never = erasing => match never {},
        }
    }

    async fn keep_up(&mut self, mut publisher: Publisher) -> Result<()> {
        let mut head = self.store.watch_head();
        loop {
            let stopping = self.stop.is_cancelled();
            let until = if stopping { self.store.head().await? } else { *head.borrow_and_update() };
            self.catch_up(&mut publisher, until).await?;
            if stopping {
                return self.progress.save(&self.store).await;
            }
            sleep(PACE).await;
            let unsaved = self.progress.position != self.progress.saved;
            tokio::select! {
                Ok(()) = head.changed() => {}
                () = self.stop.cancelled() => {}
                () = sleep_until(self.progress.save_at), if unsaved => {
                    self.progress.save(&self.store).await?;
                }
                () = sleep(CHECK) => {
                    publisher.check().await?;
                    self.recovered();
                }
            }
        }
    }

    async fn catch_up(&mut self, publisher: &mut Publisher, until: Position) -> Result<()> {
        while self.progress.position < until {
            // A whole page even for a small window, so that an erased stretch is crossed quickly.
            let mut page = self.store.feed(self.progress.position, PIPELINE).await?;
            if page.events.len() > publisher.window() {
                page.events.truncate(publisher.window());
                page.next = page.events.last().map_or(page.next, |last| last.position);
            }
            let told = page.events.iter_mut().try_for_each(|event| self.kinds.tell(event));
            told.map_err(skald_store::Error::from)?;
            publisher.publish(page.events).await?;
            self.recovered();
            // A page that scans nothing: all up to the head was erased.
            self.progress.position =
                if page.next > self.progress.position { page.next } else { until };
            if Instant::now() >= self.progress.save_at {
                self.progress.save(&self.store).await?;
            }
        }
        Ok(())
    }

    fn recovered(&mut self) {
        if self.reported.take().is_some() {
            tracing::info!("the relay is running again");
        }
    }
}
