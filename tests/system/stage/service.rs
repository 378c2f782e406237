//! Another service, on NATS.

use async_nats::{Client, HeaderMap, jetstream};
use serde_json::{Value, json};
use skald_testkit::{Nats, Seat, eventually};
use tokio::runtime::{Builder, Runtime};

pub(crate) struct Service {
    pub(crate) client: Client,
    pub(crate) runtime: Runtime,
}

impl Service {
    pub(crate) fn on(nats: &Nats) -> Self {
        Self::with(nats, async_nats::ConnectOptions::new())
    }

    pub(crate) fn with(nats: &Nats, options: async_nats::ConnectOptions) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        Self { client: runtime.block_on(options.connect(nats.url())).unwrap(), runtime }
    }

    /// The answer, unless nobody gives one.
    pub(crate) fn ask(&self, subject: &str, headers: &[(&str, &str)], body: &str) -> Option<Value> {
        let mut map = HeaderMap::new();
        headers.iter().for_each(|(name, value)| map.append(*name, *value));
        let asked =
            self.client.request_with_headers(subject.to_owned(), map, body.to_owned().into());
        Some(serde_json::from_slice(&self.runtime.block_on(asked).ok()?.payload).unwrap())
    }

    pub(crate) fn send(&self, seat: &Seat, frame: &Value) -> Option<Value> {
        let bearer = format!("Bearer {}", seat.client.token());
        let subject = format!("skald.commands.{}", seat.game);
        self.ask(&subject, &[("Authorization", &bearer)], &frame.to_string())
    }

    /// What JetStream says of the event stream, once that passes `test`.
    #[track_caller]
    pub(crate) fn stream_when(&self, test: impl Fn(&Value) -> bool) -> Value {
        eventually("the stream to be as expected", || {
            Some(self.on_stream("INFO", &json!({}))).filter(&test)
        })
    }

    /// Null if JetStream does not answer.
    pub(crate) fn on_stream(&self, verb: &str, body: &Value) -> Value {
        let subject = format!("STREAM.{verb}.SKALD_EVENTS");
        let ask = async { jetstream::new(self.client.clone()).request(subject, body).await };
        self.runtime.block_on(ask).unwrap_or_default()
    }
}
