//! A store and a nats-server, with a relay between them.

use std::time::{Duration, Instant};

use async_nats::jetstream::consumer::{AckPolicy, pull};
use async_nats::jetstream::{self, stream};
use async_nats::{Client, Message};
use futures_util::{StreamExt, TryStreamExt};
use serde_json::Value;
use skald_bus::{Bus, Config};
use skald_store::{Cursor, Store};
use skald_testkit::{Nats, TEST_TIMEOUT};
use tempfile::TempDir;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::captured_log::CapturedLog;
use crate::log;

const STREAM: &str = "SKALD_EVENTS";

pub(crate) struct Harness {
    pub(crate) nats: Nats,
    pub(crate) store: Store,
    pub(crate) captured_log: CapturedLog,
    _folder: TempDir,
}

pub(crate) struct Relay {
    stop: CancellationToken,
    task: JoinHandle<()>,
}

impl Relay {
    pub(crate) async fn stop(self) {
        self.stop.cancel();
        self.task.await.unwrap();
    }
}

impl Harness {
    pub(crate) async fn new() -> Self {
        Self::on(Nats::start()).await
    }

    pub(crate) async fn on(nats: Nats) -> Self {
        let (captured_log, folder) = (CapturedLog::listen(), TempDir::new().unwrap());
        Self {
            nats,
            store: Store::sqlite(folder.path()).await.unwrap(),
            captured_log,
            _folder: folder,
        }
    }

    pub(crate) async fn bus(&self) -> Bus {
        Bus::connect(Config { url: self.nats.url(), ..Config::default() }).await.unwrap()
    }

    pub(crate) async fn relay(&self) -> Relay {
        self.relay_of(&self.store).await
    }

    pub(crate) async fn relay_of(&self, store: &Store) -> Relay {
        let stop = CancellationToken::new();
        Relay {
            task: tokio::spawn(self.bus().await.relay(
                store.clone(),
                skald_testkit::kinds(),
                stop.clone(),
            )),
            stop,
        }
    }

    /// Runs a relay until it has caught up.
    pub(crate) async fn relay_all(&self) {
        let relay = self.relay().await;
        self.caught_up().await;
        relay.stop().await;
    }

    pub(crate) async fn client(&self) -> Client {
        async_nats::connect(self.nats.url()).await.unwrap()
    }

    pub(crate) async fn stream(&self) -> Option<stream::Stream> {
        jetstream::new(self.client().await).get_stream(STREAM).await.ok()
    }

    /// Makes the stream as an operator would, with `limits`.
    pub(crate) async fn make_stream(&self, limits: stream::Config) {
        let subjects = vec!["skald.events.>".into()];
        let config = stream::Config { name: STREAM.into(), subjects, ..limits };
        jetstream::new(self.client().await).create_stream(config).await.unwrap();
    }

    pub(crate) async fn delete_stream(&self) {
        jetstream::new(self.client().await).delete_stream(STREAM).await.unwrap();
    }

    pub(crate) async fn messages(&self) -> Vec<Message> {
        let stream = self.stream().await.unwrap();
        let count = usize::try_from(stream.cached_info().state.messages).unwrap();
        let config = pull::Config { ack_policy: AckPolicy::None, ..Default::default() };
        let all = stream.create_consumer(config).await.unwrap().messages().await.unwrap();
        all.take(count).map_ok(|held| held.message).try_collect().await.unwrap()
    }

    /// The positions in the stream, in its order.
    pub(crate) async fn positions(&self) -> Vec<u64> {
        let position = |message: &Message| body(message)["position"].as_str()?.parse().ok();
        self.messages().await.iter().filter_map(position).collect()
    }

    pub(crate) async fn until(&self, what: &str, mut holds: impl AsyncFnMut() -> bool) {
        let began = Instant::now();
        while !holds().await {
            assert!(
                began.elapsed() < TEST_TIMEOUT,
                "waited in vain for {what}\n{}",
                self.captured_log.text()
            );
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub(crate) async fn caught_up(&self) {
        let head = self.store.head().await.unwrap();
        let cursor = async || self.store.cursor(Cursor::Relay).await.unwrap();
        self.until("the relay's cursor", async || cursor().await == head).await;
    }

    pub(crate) async fn holds(&self, messages: usize) {
        let count = async || Some(self.stream().await?.cached_info().state.messages);
        self.until("messages", async || count().await >= Some(messages as u64)).await;
    }

    /// Waits until the stream holds each event of the log, once and in order.
    pub(crate) async fn mirrors_the_log(&self) {
        let logged: Vec<_> = log::events(&self.store).await.iter().map(|e| e.position).collect();
        self.holds(logged.len()).await;
        self.caught_up().await;
        assert_eq!(logged, self.positions().await);
    }
}

/// A message's JSON, or null.
pub(crate) fn body(message: &Message) -> Value {
    serde_json::from_slice(&message.payload).unwrap_or_default()
}
