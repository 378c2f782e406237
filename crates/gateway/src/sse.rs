//! A game's events as server-sent events.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use futures_util::{Stream, StreamExt, stream};
use skald_core::Problem;
use skald_handlers::{StreamEvent, Subscription};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::answer::{EVENT_STREAM, respond};
use crate::metrics::OpenStream;

/// Well within the minute after which proxies drop a silent answer.
const HEARTBEAT: Duration = Duration::from_secs(15);

/// An answer that lasts until `subscription` fails or the server stops.
pub(crate) fn follow(subscription: Subscription, stop: CancellationToken) -> Response {
    let batches =
        stream::unfold((subscription, OpenStream::sse()), async |(mut subscription, open)| {
            Some((subscription.next().await, (subscription, open)))
        });
    let chunks = chunks(batches).take_until(stop.cancelled_owned());
    let body = Body::from_stream(chunks.map(Ok::<_, Problem>));
    let mut response = respond(StatusCode::OK, EVENT_STREAM, body);
    // Or nginx would hold events back until its buffer is full.
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    response
}

fn chunks(
    batches: impl Stream<Item = Result<Vec<Arc<StreamEvent>>, Problem>>,
) -> impl Stream<Item = String> {
    let rest = stream::unfold(Some(Box::pin(batches)), async |batches| {
        let mut batches = batches?;
        let Ok(batch) = timeout(HEARTBEAT, batches.next()).await else {
            return Some((": heartbeat\n\n".into(), Some(batches)));
        };
        Some(match batch?.map(|events| events.iter().map(|event| message(event)).collect()) {
            Ok(messages) => (messages, Some(batches)),
            // A comment, because clients take every `data` for an event. One that reconnects is
            // told the whole problem.
            Err(problem) => (format!(": closed: {}\n\n", problem.code), None),
        })
    });
    // Some clients and proxies pass the headers on only with the first byte of the body.
    stream::iter([": open\n\n".into()]).chain(rest)
}

fn message(event: &StreamEvent) -> String {
    format!("id: {}\ndata: {}\n\n", event.version, event.json())
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use skald_core::{Code, Seen, Timestamp, Version};

    use super::*;

    #[tokio::test]
    async fn an_event_is_one_data_line_and_a_failure_ends_the_stream() {
        let (at, line) = (Timestamp::from_unix_ms(0), "a\n\ndata: b\r".into());
        let event =
            Seen { version: Version::new(7), name: "Said".into(), at, data: json!({}), line };
        let event = Arc::new(StreamEvent::new(event).unwrap());
        let revoked = Problem::new(Code::Unauthorized, "The token is revoked.");
        let batches = stream::iter([Ok(vec![event.clone()]), Err(revoked), Ok(vec![event])]);
        let sent: String = chunks(batches).collect().await;
        let lines: Vec<_> = sent.split(['\n', '\r']).filter(|line| !line.is_empty()).collect();
        let data = r#"data: {"version":7,"type":"Said","at":"1970-01-01T00:00:00.000Z","data":{},"line":"a\n\ndata: b\r"}"#;
        assert_eq!(lines, [": open", "id: 7", data, ": closed: unauthorized"]);
    }

    #[tokio::test(start_paused = true)]
    async fn a_quiet_game_gets_heartbeats() {
        let sent: String = chunks(stream::pending()).take(3).collect().await;
        assert_eq!(sent, ": open\n\n: heartbeat\n\n: heartbeat\n\n");
    }
}
