//! A game's events, as server-sent events.

use reqwest::{Method, header};
use skald_core::Seen;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

use super::client::{Client, MAX_JSON_BYTES};
use super::error::Error;

pub(crate) struct EventStream<R>(R);

impl Client {
    /// The events at `path` past version `after`.
    pub(crate) async fn subscribe(
        &self,
        path: &str,
        after: skald_core::Version,
    ) -> Result<EventStream<impl AsyncBufRead + Unpin + use<>>, Error> {
        let request = self.request(Method::GET, path).header(header::ACCEPT, "text/event-stream");
        Ok(EventStream(self.body(self.send(request.header("last-event-id", after.get())).await?)))
    }
}

impl<R: AsyncBufRead + Unpin> EventStream<R> {
    /// Ends at the first event that is not whole, so that resuming fetches it again.
    pub(crate) async fn next(&mut self) -> Option<Seen> {
        loop {
            let mut line = String::new();
            (&mut self.0).take(MAX_JSON_BYTES).read_line(&mut line).await.ok()?;
            if let Some(data) = line.strip_suffix('\n')?.strip_prefix("data:") {
                return serde_json::from_str(data).ok();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_stream_that_breaks_off_gives_its_whole_events() {
        let data =
            r#"{"version":7,"type":"Said","at":"1970-01-01T00:00:00.000Z","data":{},"line":"Hi"}"#;
        let stream =
            format!(": open\n\nid: 7\ndata: {data}\n\n: heartbeat\n\nid: 8\ndata: {{\"ver");
        let mut events = EventStream(stream.as_bytes());
        assert_eq!(events.next().await.unwrap().version, 7);
        assert!(events.next().await.is_none());
    }
}
