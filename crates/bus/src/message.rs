//! An event as a NATS message, and back.

use async_nats::HeaderMap;
use async_nats::header::{
    HeaderName, NATS_EXPECTED_LAST_MESSAGE_ID, NATS_EXPECTED_LAST_SEQUENCE, NATS_MESSAGE_ID,
};
use bytes::Bytes;
use skald_core::{CloudEvent, FeedEvent, Position, TraceContext, TraceParent};

use crate::Prefix;
use crate::fault::{Fault, Result};

/// The largest event that keeps its data, however much the server would take.
const MAX_EVENT_BYTES: usize = 256 * 1024;
const CONTENT_TYPE: HeaderName = HeaderName::from_static("Content-Type");

/// What the stream must end with for a message to be stored.
///
/// The sequence alone would not do in a pipeline: when a foreign message takes one event's
/// sequence, the next event finds just the number it expects, and leaves a hole.
#[derive(Clone, Copy)]
pub(crate) struct Tail {
    pub(crate) sequence: u64,
    /// The last message's id, when the relay has just written it.
    pub(crate) id: Option<Position>,
}

pub(crate) struct Outgoing {
    pub(crate) subject: String,
    pub(crate) headers: HeaderMap,
    pub(crate) payload: Bytes,
}

impl Outgoing {
    /// The message for `event`, without its data if it would take more than `room` bytes.
    pub(crate) fn new(
        event: FeedEvent,
        prefix: &Prefix,
        after: Option<Tail>,
        room: usize,
    ) -> Result<Self> {
        let mut headers = HeaderMap::new();
        headers.insert(CONTENT_TYPE, "application/cloudevents+json");
        headers.insert(NATS_MESSAGE_ID, event.position.to_string());
        if let Some(after) = after {
            headers.insert(NATS_EXPECTED_LAST_SEQUENCE, after.sequence.to_string());
        }
        if let Some(id) = after.and_then(|after| after.id) {
            headers.insert(NATS_EXPECTED_LAST_MESSAGE_ID, id.to_string());
        }
        if let Some(trace) = &event.trace {
            headers.insert(TraceParent::HEADER, trace.parent.to_string());
            trace
                .state
                .iter()
                .for_each(|state| headers.insert(TraceContext::STATE_HEADER, &**state));
        }
        let (subject, event) = (prefix.event(&event), CloudEvent::from(event));
        let mut payload = serde_json::to_vec(&event).map_err(Fault::nats)?;
        if payload.len() > room.saturating_sub(wire_bytes(&headers)).min(MAX_EVENT_BYTES) {
            payload = serde_json::to_vec(&event.without_data()).map_err(Fault::nats)?;
        }
        Ok(Self { subject, headers, payload: payload.into() })
    }
}

/// Headers count towards the server's limits.
fn wire_bytes(headers: &HeaderMap) -> usize {
    let lines = headers.iter().flat_map(|(name, values)| {
        let name: &str = name.as_ref();
        values.iter().map(|value| name.len() + ": \r\n".len() + value.as_str().len())
    });
    "NATS/1.0\r\n\r\n".len() + lines.sum::<usize>()
}

/// The event in a message, if a relay wrote it.
pub(crate) fn event(headers: &HeaderMap, payload: &[u8]) -> Option<CloudEvent> {
    let id: Position = headers.get(NATS_MESSAGE_ID)?.as_str().parse().ok()?;
    serde_json::from_slice(payload).ok().filter(|event: &CloudEvent| event.position() == id)
}
