//! HTTP requests to a server.

use serde_json::Value;
use ureq::http::{self, Response};
use ureq::{Agent, Body};

use crate::{Answer, EventStream, Socket, TEST_TIMEOUT};

/// One server as the holder of one token, or of none, reaches it. Clones share connections.
#[derive(Clone)]
pub struct Client {
    agent: Agent,
    url: String,
    token: Option<String>,
}

impl Client {
    /// A client of the server at `url`, with no token.
    pub fn new(url: &str) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            // A server does long work at a low priority, so beside other tests it gets little time.
            .timeout_global(Some(TEST_TIMEOUT * 5));
        Self { agent: config.build().into(), url: url.to_owned(), token: None }
    }

    /// This client with `token` as its bearer token.
    #[must_use]
    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.to_owned()), ..self.clone() }
    }

    /// Its bearer token.
    pub fn token(&self) -> &str {
        self.token.as_deref().expect("this client has no token")
    }

    /// A request to fill in. `path` may have a query.
    pub fn request(&self, method: &str, path: &str) -> Request {
        let head = http::Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = Request { agent: self.agent.clone(), head, body: None };
        match &self.token {
            Some(token) => request.header("Authorization", &format!("Bearer {token}")),
            None => request,
        }
    }

    /// `GET path`.
    #[track_caller]
    pub fn get(&self, path: &str) -> Answer {
        self.request("GET", path).send()
    }

    /// `POST path`, with `body`.
    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.request("POST", path).json(&body).send()
    }

    /// Every event of a paged list that is read with `after`.
    #[track_caller]
    pub fn all_events(&self, path: &str) -> Vec<Value> {
        let (mut events, mut after) = (Vec::new(), 0);
        loop {
            let mut page = self.get(&format!("{path}?after={after}&limit=1000")).ok();
            events.append(page["events"].as_array_mut().unwrap());
            match page["next"].as_u64() {
                Some(next) if next > after => after = next,
                _ => return events,
            }
        }
    }
}

/// A request that is not yet sent.
#[must_use]
pub struct Request {
    agent: Agent,
    head: http::request::Builder,
    body: Option<Vec<u8>>,
}

impl Request {
    /// With one more header.
    pub fn header(self, name: &str, value: &str) -> Self {
        Self { head: self.head.header(name, value), ..self }
    }

    /// With an idempotency key.
    pub fn key(self, key: &str) -> Self {
        self.header("Idempotency-Key", key)
    }

    /// With a JSON body.
    pub fn json(self, body: &Value) -> Self {
        self.raw_json(body.to_string())
    }

    /// With a body that is said to be JSON, whatever it is.
    pub fn raw_json(self, body: impl Into<Vec<u8>>) -> Self {
        self.body("application/json", body)
    }

    /// With a body of any type.
    pub fn body(self, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { body: Some(body.into()), ..self.header("Content-Type", content_type) }
    }

    /// Sends it. Any status is an answer; none fails the test.
    #[track_caller]
    pub fn send(self) -> Answer {
        self.try_send().expect("the server gave no answer")
    }

    /// Sends it to a server that may be gone.
    pub fn try_send(self) -> Result<Answer, ureq::Error> {
        Answer::read(self.run()?)
    }

    /// Opens it as server-sent events, or gives the answer that came instead.
    #[track_caller]
    pub fn event_stream(self) -> Result<EventStream, Box<Answer>> {
        let response = self.header("Accept", "text/event-stream").run().unwrap();
        match response.status().as_u16() {
            200 => Ok(EventStream::new(response)),
            _ => Err(Answer::read(response).unwrap().into()),
        }
    }

    /// Opens it as a WebSocket, or gives the status that came instead.
    #[track_caller]
    pub fn socket(self) -> Result<Socket, u16> {
        Socket::open(&self.head.body(()).unwrap())
    }

    fn run(self) -> Result<Response<Body>, ureq::Error> {
        match self.body {
            Some(body) => self.agent.run(self.head.body(body)?),
            None => self.agent.run(self.head.body(())?),
        }
    }
}
