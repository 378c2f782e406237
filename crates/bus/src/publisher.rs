//! Appends events to the stream, in order and with no hole.
//!
//! Each message names the one that it must follow, so once one is refused or lost, so are all
//! behind it, and a relay that wakes from a stall can add nothing out of turn. It also means that
//! the answer to a pipeline's last message speaks for all of them, and no other needs one.

use std::time::Duration;

use async_nats::Client;
use async_nats::jetstream::ErrorCode;
use async_nats::jetstream::publish::PublishAck;
use async_nats::jetstream::response::Response;
use skald_core::{FeedEvent, Position};
use skald_store::Store;
use tokio::time::timeout;

use crate::fault::{Fault, Result};
use crate::message::{self, Outgoing, Tail};
use crate::stream::Stream;
use crate::{Bus, StreamSettings};

/// The most events in one pipeline. The store bounds their bytes.
pub(crate) const PIPELINE: usize = 1024;
const ACK_TIMEOUT: Duration = Duration::from_secs(5);

/// A place at the end of the stream. After any fault, drop it and resume.
pub(crate) struct Publisher {
    client: Client,
    settings: StreamSettings,
    stream: Stream,
    tail: Tail,
    has_skipped: bool,
}

impl Publisher {
    /// Finds the end of the stream, and the position up to which it has had the log's events.
    ///
    /// What the stream holds decides, so what it lost is sent again. Only where it dropped its last
    /// messages on purpose does the relay's own `cursor` count.
    pub(crate) async fn resume(
        bus: &Bus,
        store: &Store,
        cursor: Position,
    ) -> Result<(Self, Position)> {
        let (client, settings) = (bus.client.clone(), bus.settings);
        let stream = Stream::open_or_create(&client, settings).await?;
        let last = stream.last_event_of(store).await?;
        // Only now is the stream known to be this log's, and so Skald's to trim.
        if let Err(cause) = settings.apply(&client).await {
            tracing::error!(%cause, "the stream keeps its old replicas and age limit");
        }
        let (sequence, held) =
            last.map_or((0, Position::ZERO), |last| (last.sequence, last.event.position()));
        let position =
            if stream.has_dropped_past(sequence).await? { held.max(cursor) } else { held };
        let tail = Tail { sequence: stream.last_sequence(), id: None };
        Ok((Self { client, settings, stream, tail, has_skipped: false }, position))
    }

    /// How many events to publish next. The first goes alone: if it is what broke the last
    /// pipeline, its own answer says why.
    pub(crate) fn window(&self) -> usize {
        if self.tail.id.is_some() { PIPELINE } else { 1 }
    }

    /// Checks that the stream still ends where it did, and takes up any change of its limits.
    pub(crate) async fn check(&mut self) -> Result<()> {
        self.stream = Stream::open_or_create(&self.client, self.settings).await?;
        if self.stream.last_sequence() == self.tail.sequence { Ok(()) } else { Err(Fault::Moved) }
    }

    /// Has the stream store all of `events`. After a fault it holds some first part of them.
    pub(crate) async fn publish(&mut self, mut events: Vec<FeedEvent>) -> Result<()> {
        let Some(last) = events.pop() else { return Ok(()) };
        let (position, alone) = (last.position, events.is_empty());
        let answer = timeout(ACK_TIMEOUT, self.send(events, last)).await;
        match answer.map_err(|_| Fault::nats("the stream does not answer"))?? {
            Response::Ok(ack) if !ack.duplicate => {
                self.tail = Tail { sequence: ack.sequence, id: Some(position) };
                Ok(())
            }
            Response::Ok(ack) if alone => self.skip_duplicate(position, ack.sequence).await,
            Response::Ok(_) => Err(Fault::Moved),
            Response::Err { error } => Err(match error.error_code() {
                ErrorCode::STREAM_WRONG_LAST_SEQUENCE
                | ErrorCode::STREAM_WRONG_LAST_SEQUENCE_CONSTANT
                | ErrorCode::STREAM_WRONG_LAST_MESSAGE_ID => Fault::Moved,
                _ => Fault::nats(format!("the stream refuses position {position}: {error}")),
            }),
        }
    }

    async fn send(&self, leading: Vec<FeedEvent>, last: FeedEvent) -> Result<Response<PublishAck>> {
        let room = self.client.max_payload().min(self.stream.max_message_bytes());
        let mut tail = self.tail;
        for event in leading {
            let next = Tail { sequence: tail.sequence + 1, id: Some(event.position) };
            let Outgoing { subject, headers, payload } = Outgoing::new(event, tail, room)?;
            let sent = self.client.publish_with_headers(subject, headers, payload).await;
            sent.map_err(Fault::nats)?;
            tail = next;
        }
        let Outgoing { subject, headers, payload } = Outgoing::new(last, tail, room)?;
        let answer = self.client.request_with_headers(subject, headers, payload).await;
        serde_json::from_slice(&answer.map_err(Fault::nats)?.payload).map_err(Fault::nats)
    }

    /// The server looks for a duplicate before it checks the tail, and remembers the ids of
    /// messages that it has dropped. Only such a dropped one may be passed over.
    async fn skip_duplicate(&mut self, position: Position, sequence: u64) -> Result<()> {
        let found = self.stream.message_from(sequence).await?;
        if let Some(twin) = found.filter(|found| found.sequence == sequence) {
            return Err(match message::event(&twin.headers, &twin.payload) {
                Some(_) => Fault::Moved,
                None => Fault::nats(format!(
                    "the foreign message at sequence {sequence} has the id of position \
                     {position}, which must wait out the stream's duplicate window"
                )),
            });
        }
        if !std::mem::replace(&mut self.has_skipped, true) {
            tracing::warn!(from = %position, "not resending events that the stream had and dropped");
        }
        self.tail.id = None;
        Ok(())
    }
}
