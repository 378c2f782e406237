//! Calls that fail with a [`Problem`], for a client that acts on the code and tries again.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Read};

use serde_json::Value;
use skald_core::{Code, Problem, Seen};
use ureq::Body;
use ureq::http::request::Builder;
use ureq::http::{Method, Request, Response, header};

use super::{Remote, json};

/// The most bytes of an answer, or of one event in a stream.
const MAX_BYTES: u64 = 16 * 1024 * 1024;

impl Remote {
    pub(crate) fn base(&self) -> &str {
        &self.base
    }

    pub(crate) fn get(&self, path: &str) -> Result<Value, Problem> {
        self.value(self.send(self.request(Method::GET, path), ())?)
    }

    pub(crate) fn post(
        &self,
        path: &str,
        body: &Value,
        key: Option<&str>,
    ) -> Result<Value, Problem> {
        let mut request = self.request(Method::POST, path);
        if let Some(key) = key {
            request = request.header("idempotency-key", key);
        }
        let request = request.header(header::CONTENT_TYPE, "application/json");
        self.value(self.send(request, body.to_string())?)
    }

    pub(crate) fn delete(&self, path: &str) -> Result<(), Problem> {
        self.send(self.request(Method::DELETE, path), ()).map(drop)
    }

    /// The server-sent events at `path` past version `after`, until the connection ends.
    pub(crate) fn follow(
        &self,
        path: &str,
        after: u64,
    ) -> Result<impl Iterator<Item = Seen> + use<>, Problem> {
        let request = self.request(Method::GET, path).header(header::ACCEPT, "text/event-stream");
        let answer = self.send(request.header("last-event-id", after), ())?;
        Ok(events(BufReader::new(answer.into_body().into_reader())))
    }

    fn request(&self, method: Method, path: &str) -> Builder {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.base));
        request.header(header::AUTHORIZATION, &self.authorization)
    }

    /// A successful answer. `Retry-After` becomes the problem's `retry_ms`.
    fn send(
        &self,
        request: Builder,
        body: impl ureq::AsSendBody,
    ) -> Result<Response<Body>, Problem> {
        let request = request.body(body).map_err(|error| Problem::invalid(error.to_string()))?;
        let answer = self.agent.run(request).map_err(|error| self.away(error.into_io()))?;
        let status = answer.status();
        if status.is_success() {
            return Ok(answer);
        }
        let seconds = answer.headers().get(header::RETRY_AFTER);
        let seconds = seconds.and_then(|text| text.to_str().ok()?.parse::<u64>().ok());
        let problem = match json(answer).map(serde_json::from_value::<Problem>) {
            Some(Ok(problem)) => problem,
            // A proxy speaks for a server that is restarting or busy.
            _ if status.is_server_error() || status == 429 => self.away(status),
            _ => self.unlike_skald(status),
        };
        Err(match seconds {
            Some(seconds) => problem.with("retry_ms", seconds.saturating_mul(1000)),
            None => problem,
        })
    }

    fn value(&self, answer: Response<Body>) -> Result<Value, Problem> {
        let body = answer.into_body().into_with_config().limit(MAX_BYTES).read_to_vec();
        let body = body.map_err(|error| self.away(error.into_io()))?;
        serde_json::from_slice(&body).map_err(|_| self.unlike_skald("with no JSON"))
    }

    fn away(&self, cause: impl Display) -> Problem {
        Problem::new(Code::Unavailable, format!("no answer from {}: {cause}", self.base))
    }

    fn unlike_skald(&self, answer: impl Display) -> Problem {
        Problem::not_found(format!("{} answered {answer}, and not as Skald does", self.base))
    }
}

/// Ends at the first event that is not whole, so that resuming fetches it again.
fn events(mut stream: impl BufRead) -> impl Iterator<Item = Seen> {
    std::iter::from_fn(move || {
        loop {
            let mut line = String::new();
            stream.by_ref().take(MAX_BYTES).read_line(&mut line).ok()?;
            if let Some(data) = line.strip_suffix('\n')?.strip_prefix("data:") {
                return serde_json::from_str(data).ok();
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_that_breaks_off_gives_its_whole_events() {
        let data =
            r#"{"version":7,"type":"Said","at":"1970-01-01T00:00:00.000Z","data":{},"line":"Hi"}"#;
        let stream =
            format!(": open\n\nid: 7\ndata: {data}\n\n: heartbeat\n\nid: 8\ndata: {{\"ver");
        assert_eq!(events(stream.as_bytes()).map(|event| event.version).collect::<Vec<_>>(), [7]);
    }
}
