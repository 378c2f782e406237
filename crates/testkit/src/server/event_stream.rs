//! Reading server-sent events.

use std::io::{BufRead, BufReader, Lines};

use serde_json::Value;
use ureq::http::Response;
use ureq::{Body, BodyReader};

/// A game's events as they arrive. It ends when the server ends the stream, and fails the test if
/// the stream breaks off or outlasts [`TEST_TIMEOUT`](crate::TEST_TIMEOUT).
pub struct EventStream {
    lines: Lines<BufReader<BodyReader<'static>>>,
}

impl EventStream {
    pub(crate) fn new(response: Response<Body>) -> Self {
        assert_eq!(response.body().mime_type(), Some("text/event-stream"));
        Self { lines: BufReader::new(response.into_body().into_reader()).lines() }
    }
}

impl Iterator for EventStream {
    type Item = Value;

    /// The next message that a browser's `onmessage` would get. Its `id` must be its version.
    fn next(&mut self) -> Option<Value> {
        let (mut id, mut data, mut named) = (String::new(), String::new(), false);
        loop {
            let line = self.lines.next()?.expect("the event stream broke off");
            if line.is_empty() && !named && !data.is_empty() {
                let event: Value = serde_json::from_str(&data).unwrap();
                assert_eq!(id, event["version"].to_string(), "the id of {event}");
                return Some(event);
            }
            match line.split_once(':') {
                Some(("id", value)) => id = value.trim().to_owned(),
                Some(("data", value)) => data.push_str(value),
                Some(("event", value)) => named = value.trim() != "message",
                Some(_) => {}
                None => (data, named) = (String::new(), false),
            }
        }
    }
}
