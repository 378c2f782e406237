//! A throwaway consumer, pulled a batch at a time.

use std::collections::VecDeque;
use std::time::Duration;

use async_nats::jetstream::consumer::pull::{self, BatchConfig};
use async_nats::jetstream::consumer::{AckPolicy, DeliverPolicy, PullConsumer};
use async_nats::{Client, StatusCode, Subject, Subscriber};
use futures_util::StreamExt;
use skald_core::{FeedEvent, Position};
use tokio::time::Instant;

use crate::fault::{Fault, Result};
use crate::message;
use crate::stream::Stream;

/// The most messages in a batch.
pub(crate) const BATCH: usize = 1024;
const BATCH_BYTES: usize = 2 * 1024 * 1024;
/// How long the server waits for a batch's first message.
pub(crate) const WAIT: Duration = Duration::from_millis(100);
/// How long the server keeps a consumer that nobody pulls from.
const KEPT: Duration = Duration::from_secs(60);

pub(crate) struct Pull {
    stream: Stream,
    consumer: PullConsumer,
    inbox: Subject,
    messages: Subscriber,
    /// How many messages the request in flight may yet bring.
    awaited: usize,
    asked_at: Instant,
    /// What has arrived and was not taken yet. None: an event whose data was left out.
    pub(crate) events: VecDeque<(Position, Option<FeedEvent>)>,
}

impl Pull {
    /// Begins at the first message that can be an event past `after`.
    pub(crate) async fn seek(client: &Client, stream: Stream, after: Position) -> Result<Self> {
        let before = stream.last_event_up_to(after).await?;
        let start_sequence = before.map_or(1, |held| held.sequence + 1);
        let config = pull::Config {
            deliver_policy: DeliverPolicy::ByStartSequence { start_sequence },
            ack_policy: AckPolicy::None,
            inactive_threshold: KEPT,
            memory_storage: true,
            num_replicas: 1,
            ..Default::default()
        };
        let consumer = stream.0.create_consumer(config).await.map_err(Fault::nats)?;
        let inbox = Subject::from(client.new_inbox());
        let messages = client.subscribe(inbox.clone()).await.map_err(Fault::nats)?;
        let (asked_at, events) = (Instant::now(), VecDeque::new());
        Ok(Self { stream, consumer, inbox, messages, awaited: 0, asked_at, events })
    }

    /// Whether the server may be about to drop the consumer.
    pub(crate) fn is_stale(&self) -> bool {
        self.asked_at.elapsed() > KEPT / 2
    }

    /// Frees the consumer now. If that fails, the server does it later.
    pub(crate) async fn close(self) {
        drop(self.stream.0.delete_consumer(&self.consumer.cached_info().name).await);
    }

    /// Adds one batch to `events`. If cancelled, the next call goes on with the same batch.
    pub(crate) async fn fetch(&mut self) -> Result<()> {
        if self.awaited == 0 {
            // With both `no_wait` and `expires`, the server waits for a first message, but not for
            // a full batch.
            let batch = BatchConfig {
                batch: BATCH,
                max_bytes: BATCH_BYTES,
                no_wait: true,
                expires: Some(WAIT),
                ..Default::default()
            };
            self.consumer.request_batch(batch, self.inbox.clone()).await.map_err(Fault::nats)?;
            (self.awaited, self.asked_at) = (BATCH, Instant::now());
        }
        while self.awaited > 0 {
            let message = self.messages.next().await.ok_or_else(|| Fault::nats("closed"))?;
            let Some(status) = message.status else {
                self.awaited -= 1;
                let event = message.headers.and_then(|all| message::event(&all, &message.payload));
                self.events.extend(event.map(|event| (event.position(), event.into_feed_event())));
                continue;
            };
            let why = message.description.unwrap_or_default();
            // From 2.10 on this follows a batch's last message, and so is of the batch before.
            if why.contains("Batch Completed") {
                continue;
            }
            let is_full = why.contains("MaxBytes") && self.awaited < BATCH;
            if !(is_full || status == StatusCode::TIMEOUT || status == StatusCode::NOT_FOUND) {
                return Err(Fault::nats(format!("{status} {why}")));
            }
            self.awaited = 0;
        }
        Ok(())
    }
}
