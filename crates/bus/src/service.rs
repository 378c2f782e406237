//! Takes commands from other services, as a NATS service.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_nats::service::endpoint::Endpoint;
use async_nats::service::{Request, Service, ServiceExt};
use futures_util::StreamExt;
use serde_json::{Map, Value};
use skald_core::{Code, Problem};
use skald_handlers::{Handlers, Reply};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::Bus;
use crate::connection::ConnectionState;
use crate::request;

/// How many commands one process works on at once.
const AT_ONCE: usize = 1024;
/// How long a start or a stop waits for a server that is silent.
const ROUND_TRIP_TIMEOUT: Duration = Duration::from_secs(3);

impl Bus {
    /// Answers commands through any outage until `stop`, and then those that it has accepted.
    /// Sets `ready` once NATS has the subscription, or has turned out to be away.
    pub async fn serve_commands(
        self,
        handlers: Handlers,
        ready: Arc<AtomicBool>,
        stop: CancellationToken,
    ) {
        // The client makes every subscription again whenever it connects.
        let (service, mut requests) = match self.register().await {
            Ok(registered) => registered,
            Err(cause) => return tracing::error!(%cause, "cannot take commands from NATS"),
        };
        let dispatcher = Dispatcher {
            bus: self.clone(),
            handlers,
            permits: Arc::new(Semaphore::new(AT_ONCE)),
            accepted: TaskTracker::new(),
        };
        let announce = async {
            self.round_trip().await;
            ready.store(true, Ordering::Release);
            self.warn_of_stored_commands().await;
        };
        stop.run_until_cancelled(async { tokio::join!(announce, dispatcher.take(&mut requests)) })
            .await;

        if requests.stop().await.is_ok() {
            dispatcher.take(&mut requests).await;
        }
        drop(service.stop().await);
        dispatcher.accepted.close();
        dispatcher.accepted.wait().await;
        self.round_trip().await;
    }

    async fn register(&self) -> Result<(Service, Endpoint), async_nats::Error> {
        let builder = self.client.service_builder().description("Runs commands in Skald's games");
        let name = self.config.prefix.as_str();
        let service = builder.queue_group(name).start(name, env!("CARGO_PKG_VERSION")).await?;
        let subjects = self.config.prefix.all_commands();
        let requests = service.endpoint_builder().name("commands").add(subjects).await?;
        Ok((service, requests))
    }

    /// Looks, at each new connection, for a stream that would keep commands with their tokens.
    async fn warn_of_stored_commands(&self) {
        let mut link = self.link.clone();
        let filter = Map::from_iter([("subject".into(), self.config.prefix.all_commands().into())]);
        while link.wait_for(|link| *link == ConnectionState::Up).await.is_ok() {
            match self.ask("STREAM.NAMES".into(), &filter).await {
                Ok(answer) => {
                    for stream in
                        answer.get("streams").and_then(Value::as_array).into_iter().flatten()
                    {
                        tracing::warn!(%stream, "a stream stores commands, and so their bearer tokens; narrow its subjects");
                    }
                }
                Err(cause) => tracing::debug!(%cause, "cannot list the streams"),
            }
            let _ = link.changed().await;
        }
    }

    /// Waits until the server has read all that was sent so far, unless it is away. A flush only
    /// reaches the socket, so this asks where nobody listens, and waits to be told so.
    async fn round_trip(&self) {
        let mut link = self.link.clone();
        tokio::select! {
            _ = timeout(ROUND_TRIP_TIMEOUT, self.client.request(self.client.new_inbox(), "".into())) => {}
            _ = link.wait_for(|link| *link == ConnectionState::Down) => {}
        }
    }
}

#[derive(Clone)]
struct Dispatcher {
    bus: Bus,
    handlers: Handlers,
    permits: Arc<Semaphore>,
    accepted: TaskTracker,
}

impl Dispatcher {
    /// Starts on each request as it comes, or turns it away at once.
    async fn take(&self, requests: &mut Endpoint) {
        while let Some(request) = requests.next().await {
            let Ok(permit) = Arc::clone(&self.permits).try_acquire_owned() else {
                let busy = Problem::new(Code::Unavailable, "Too many commands at once. Try again.");
                self.answer(&request, self.handlers.reject(&request.message.payload, busy)).await;
                continue;
            };
            let dispatcher = self.clone();
            self.accepted.spawn(async move {
                dispatcher
                    .answer(&request, request::run(&dispatcher.handlers, &request.message).await)
                    .await;
                drop(permit);
            });
        }
    }

    /// A failure is no service error, since those have no body to carry the `ref` in.
    async fn answer(&self, request: &Request, reply: Reply) {
        let answer = request::encode(reply, self.bus.client.max_payload());
        if let Err(cause) = request.respond(Ok(answer.into())).await {
            tracing::debug!(%cause, "a command from NATS goes unanswered");
        }
    }
}
