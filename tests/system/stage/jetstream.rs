//! What another service finds in the event stream.

use async_nats::HeaderMap;
use async_nats::jetstream::{self, stream::RawMessageErrorKind, stream::Stream};
use serde_json::Value;
use skald_testkit::{Nats, eventually};

pub(crate) struct Message {
    pub(crate) subject: String,
    pub(crate) headers: HeaderMap,
    pub(crate) event: Value,
}

/// Every message in the stream, once it holds at least `count`.
pub(crate) fn messages(nats: &Nats, count: usize) -> Vec<Message> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let link =
        runtime.block_on(async { jetstream::new(async_nats::connect(nats.url()).await.unwrap()) });
    let stream = eventually(&format!("{count} messages in SKALD_EVENTS"), || {
        let stream = runtime.block_on(link.get_stream("SKALD_EVENTS")).ok()?;
        (stream.cached_info().state.messages >= count as u64).then_some(stream)
    });
    runtime.block_on(read_all(&stream))
}

/// The CloudEvents of [`messages`].
pub(crate) fn cloud_events(nats: &Nats, count: usize) -> Vec<Value> {
    messages(nats, count).into_iter().map(|message| message.event).collect()
}

async fn read_all(stream: &Stream) -> Vec<Message> {
    let held = &stream.cached_info().state;
    let mut messages = Vec::new();
    for sequence in held.first_sequence..=held.last_sequence {
        let raw = match stream.get_raw_message(sequence).await {
            Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => continue,
            found => found.unwrap(),
        };
        let event = serde_json::from_slice(&raw.payload).unwrap();
        messages.push(Message { subject: raw.subject.to_string(), headers: raw.headers, event });
    }
    messages
}
