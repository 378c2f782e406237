//! Deletes erased games' messages from the stream, beside the relay.
//!
//! They go one by one, by sequence, which has the server overwrite each. A purge by subject leaves
//! the bytes on disk, and on NATS 2.9 makes consumers that lag miss other games' messages.

use std::convert::Infallible;
use std::time::Duration;

use skald_core::LifecycleEvent;
use skald_store::{Cursor, Store};
use tokio::time::sleep;

use crate::Bus;
use crate::fault::{Fault, Result};
use crate::stream::Stream;

const GAMES_AT_ONCE: usize = 256;
/// The least time between two looks at the store.
const PACE: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_secs(1);

/// Finishes every erasure, now and as they come. It has no state but the store's list of them, so
/// it may be dropped at any point. Its faults are its own: they never stop the relay.
pub(crate) async fn run(bus: Bus, store: Store) -> Infallible {
    let (mut head, mut reported) = (store.watch_head(), None);
    loop {
        head.mark_unchanged();
        match finish_all(&bus, &store).await {
            Ok(()) => {
                reported = None;
                // `store` holds the sender, so this cannot fail.
                let _ = head.changed().await;
                sleep(PACE).await;
            }
            Err(fault) => {
                let cause = fault.to_string();
                if reported.as_ref() != Some(&cause) {
                    tracing::error!(%cause, "erasure from NATS is held up, and keeps trying");
                }
                reported = Some(cause);
                sleep(RETRY).await;
            }
        }
    }
}

async fn finish_all(bus: &Bus, store: &Store) -> Result<()> {
    loop {
        let games = store.erased_but_relayed(GAMES_AT_ONCE).await?;
        if games.is_empty() {
            return Ok(());
        }
        // Past this head each `GameErased` is published, and no older event is still on its way.
        // So the stream's last message, from which the relay resumes, is never one that is deleted.
        let head = store.head().await?;
        while store.cursor(Cursor::Relay).await? < head {
            sleep(PACE).await;
        }
        let stream = Stream::open(bus).await?;
        for game in games {
            delete_messages(&stream, &bus.config.prefix.events_of(game)).await?;
            store.finish_erasure(game).await?;
        }
    }
}

/// Deletes all messages on a game's `subjects` but its `GameErased`.
async fn delete_messages(stream: &Stream, subjects: &str) -> Result<()> {
    let mut from = 1;
    while let Some(message) = stream.message_on(subjects, from).await? {
        if message.subject.rsplit('.').next() != Some(LifecycleEvent::ERASED)
            && !stream.0.delete_message(message.sequence).await.map_err(Fault::nats)?
        {
            return Err(Fault::nats(format!("the stream keeps message {}", message.sequence)));
        }
        from = message.sequence + 1;
    }
    Ok(())
}
