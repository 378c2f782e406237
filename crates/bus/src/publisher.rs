//! Appends events to the stream, in order and with no hole.
//!
//! The [`Ordering`] sees to it that once a message is refused or lost, so are all behind it. So the
//! answer to a pipeline's last message speaks for all of them, and no other needs one.

use std::time::Duration;

use async_nats::jetstream::ErrorCode;
use async_nats::jetstream::publish::PublishAck;
use async_nats::jetstream::response::Response;
use skald_core::{FeedEvent, Position};
use skald_store::Store;
use tokio::time::timeout;

use crate::Bus;
use crate::fault::{Fault, Result};
use crate::message::{self, Outgoing, Tail};
use crate::ordering::{Ordering, SingleUse};
use crate::stream::Stream;

/// The most events in one pipeline. The store bounds their bytes.
pub(crate) const PIPELINE: usize = 1024;
const ACK_TIMEOUT: Duration = Duration::from_secs(5);

/// A place at the end of the stream. After any fault, drop it and resume.
pub(crate) struct Publisher {
    bus: Bus,
    ordering: Ordering,
    own_connection: Option<SingleUse>,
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
        let stream = Stream::open_or_create(bus).await?;
        let last = stream.last_event_of(store).await?;
        // Only now is the stream known to be this log's, and so Skald's to trim.
        if let Err(cause) = Stream::apply_settings(bus).await {
            tracing::error!(%cause, "the stream keeps its old replicas and age limit");
        }
        let (sequence, held) =
            last.map_or((0, Position::ZERO), |last| (last.sequence, last.event.position()));
        let position =
            if stream.has_dropped_past(sequence).await? { held.max(cursor) } else { held };
        let tail = Tail { sequence: stream.last_sequence(), id: None };
        let ordering = Ordering::suiting(bus, &stream);
        let own_connection = match ordering {
            Ordering::OneConnection => Some(SingleUse::connect(bus).await?),
            Ordering::Guarded | Ordering::OneAtATime => None,
        };
        Ok((
            Self { bus: bus.clone(), ordering, own_connection, stream, tail, has_skipped: false },
            position,
        ))
    }

    /// How many events to publish next. The first goes alone: if it is what broke the last
    /// pipeline, its own answer says why.
    pub(crate) fn window(&self) -> usize {
        if self.tail.id.is_some() { PIPELINE } else { 1 }
    }

    /// Checks that the stream still ends where it did, and takes up any change of its limits.
    pub(crate) async fn check(&mut self) -> Result<()> {
        self.stream = Stream::open_or_create(&self.bus).await?;
        let is_suited = Ordering::suiting(&self.bus, &self.stream) == self.ordering;
        if is_suited && self.stream.last_sequence() == self.tail.sequence {
            Ok(())
        } else {
            Err(Fault::Moved)
        }
    }

    /// Has the stream store all of `events`. After a fault it holds some first part of them.
    pub(crate) async fn publish(&mut self, events: Vec<FeedEvent>) -> Result<()> {
        if self.ordering != Ordering::OneAtATime {
            return self.pipeline(events).await;
        }
        for event in events {
            self.pipeline(vec![event]).await?;
        }
        Ok(())
    }

    async fn pipeline(&mut self, mut events: Vec<FeedEvent>) -> Result<()> {
        let expected = self.tail.sequence + events.len() as u64;
        let Some(last) = events.pop() else { return Ok(()) };
        let (position, alone) = (last.position, events.is_empty());
        let answer = timeout(ACK_TIMEOUT, self.send(events, last)).await;
        match answer.map_err(|_| Fault::nats("the stream does not answer"))?? {
            Response::Ok(ack) if ack.duplicate && alone => {
                self.skip_duplicate(position, ack.sequence).await
            }
            Response::Ok(ack) if !ack.duplicate && ack.sequence == expected => {
                self.tail = Tail { sequence: ack.sequence, id: Some(position) };
                Ok(())
            }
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
        let client = self.own_connection.as_ref().map_or(&self.bus.client, |own| &own.client);
        let room = client.max_payload().min(self.stream.max_message_bytes());
        let message = |event, tail| {
            let after = (self.ordering == Ordering::Guarded).then_some(tail);
            Outgoing::new(event, &self.bus.config.prefix, after, room)
        };
        let mut tail = self.tail;
        for event in leading {
            let next = Tail { sequence: tail.sequence + 1, id: Some(event.position) };
            let Outgoing { subject, headers, payload } = message(event, tail)?;
            client.publish_with_headers(subject, headers, payload).await.map_err(Fault::nats)?;
            tail = next;
        }
        let Outgoing { subject, headers, payload } = message(last, tail)?;
        let answer = client.request_with_headers(subject, headers, payload).await;
        serde_json::from_slice(&answer.map_err(Fault::nats)?.payload).map_err(Fault::nats)
    }

    /// The server remembers the ids of messages that it has dropped, and only such a one may be
    /// passed over. A replicated stream may also remember one that it never stored, with the
    /// sequence 0 or one that it has not reached.
    async fn skip_duplicate(&mut self, position: Position, sequence: u64) -> Result<()> {
        let must_wait = |why: &str| {
            Fault::nats(format!(
                "{why} the id of position {position}, which must wait out the stream's duplicate window"
            ))
        };
        if !(1..=Stream::open(&self.bus).await?.last_sequence()).contains(&sequence) {
            return Err(must_wait("the stream has stored nothing under, yet remembers,"));
        }
        let found = self.stream.message_from(sequence).await?;
        if let Some(twin) = found.filter(|found| found.sequence == sequence) {
            return Err(match message::event(&twin.headers, &twin.payload) {
                Some(event) if event.position() == position => Fault::Moved,
                _ => must_wait(&format!("the foreign message at sequence {sequence} has")),
            });
        }
        if !std::mem::replace(&mut self.has_skipped, true) {
            tracing::warn!(from = %position, "not resending events that the stream had and dropped");
        }
        self.tail.id = None;
        Ok(())
    }
}
