//! Takes commands from other services, as a NATS service.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_nats::service::endpoint::Endpoint;
use async_nats::service::{Request, Service, ServiceExt};
use futures_util::StreamExt;
use skald_core::{Code, Problem};
use skald_handlers::{Handlers, Reply};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::Bus;
use crate::connection::Link;
use crate::request::{self, SUBJECT_PREFIX};

/// How many commands one process works on at once.
const AT_ONCE: usize = 1024;
/// How long a start or a stop waits for a server that is silent.
const PATIENCE: Duration = Duration::from_secs(3);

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
        let desk = Desk {
            bus: self.clone(),
            handlers,
            places: Arc::new(Semaphore::new(AT_ONCE)),
            accepted: TaskTracker::new(),
        };
        let announce = async {
            self.round_trip().await;
            ready.store(true, Ordering::Release);
        };
        stop.run_until_cancelled(async { tokio::join!(announce, desk.take(&mut requests)) }).await;

        if requests.stop().await.is_ok() {
            desk.take(&mut requests).await;
        }
        drop(service.stop().await);
        desk.accepted.close();
        desk.accepted.wait().await;
        self.round_trip().await;
    }

    async fn register(&self) -> Result<(Service, Endpoint), async_nats::Error> {
        let builder = self.client.service_builder().description("Runs commands in Skald's games");
        let service =
            builder.queue_group("skald").start("skald", env!("CARGO_PKG_VERSION")).await?;
        // With `>`, a subject that has too many parts is answered too.
        let subjects = format!("{SUBJECT_PREFIX}>");
        let requests = service.endpoint_builder().name("commands").add(subjects).await?;
        Ok((service, requests))
    }

    /// Waits until the server has read all that was sent so far, unless it is away. A flush only
    /// reaches the socket, so this asks where nobody listens, and waits to be told so.
    async fn round_trip(&self) {
        let mut link = self.link.clone();
        tokio::select! {
            _ = timeout(PATIENCE, self.client.request(self.client.new_inbox(), "".into())) => {}
            _ = link.wait_for(|link| *link == Link::Down) => {}
        }
    }
}

#[derive(Clone)]
struct Desk {
    bus: Bus,
    handlers: Handlers,
    places: Arc<Semaphore>,
    accepted: TaskTracker,
}

impl Desk {
    /// Starts on each request as it comes, or turns it away at once.
    async fn take(&self, requests: &mut Endpoint) {
        while let Some(request) = requests.next().await {
            let Ok(place) = Arc::clone(&self.places).try_acquire_owned() else {
                let busy = Problem::new(Code::Unavailable, "Too many commands at once. Try again.");
                self.answer(&request, self.handlers.turn_away(&request.message.payload, busy))
                    .await;
                continue;
            };
            let desk = self.clone();
            self.accepted.spawn(async move {
                desk.answer(&request, request::run(&desk.handlers, &request.message).await).await;
                drop(place);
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
