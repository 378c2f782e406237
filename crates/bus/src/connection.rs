//! The one connection to NATS, which mends itself.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use async_nats::connection::State;
use async_nats::jetstream::response::Response;
use async_nats::{Client, ClientError, Event, jetstream};
use serde_json::{Map, Value};
use tokio::sync::watch;

use crate::fault::Fault;

use crate::{Config, Error};

/// The longest pause between two attempts to connect.
const RECONNECT: Duration = Duration::from_millis(500);
/// A server that misses a few of these is taken for gone.
const PING: Duration = Duration::from_secs(5);

/// A connection to NATS. Clones share it.
#[derive(Clone)]
pub struct Bus {
    pub(crate) client: Client,
    /// Changes whenever the connection is made or lost.
    pub(crate) link: watch::Receiver<ConnectionState>,
    pub(crate) config: Arc<Config>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ConnectionState {
    Untried,
    Up,
    Down,
}

impl Bus {
    /// Starts to connect, and keeps at it through any outage. Only a bad URL or file fails.
    pub async fn connect(config: Config) -> Result<Self, Error> {
        let (servers, options) = config.access()?;
        let (refusal, tls) = (Mutex::new(None), config.wants_tls(&servers));
        let (teller, link) = watch::channel(ConnectionState::Untried);
        let client = options
            .name("skald")
            .retry_on_initial_connect()
            .ping_interval(PING)
            .reconnect_delay_callback(|attempt| match attempt {
                0 | 1 => Duration::ZERO,
                2..=5 => RECONNECT / 5,
                _ => RECONNECT,
            })
            .event_callback(move |event| {
                tell_refusal(&refusal, tls, &event);
                tell(&teller, &event);
                std::future::ready(())
            })
            .connect(servers)
            .await
            .map_err(|error| Error::Url(error.kind().to_string()))?;
        Ok(Self { client, link, config: config.into() })
    }

    pub(crate) fn jetstream(&self) -> jetstream::Context {
        match &self.config.domain {
            Some(domain) => jetstream::with_domain(self.client.clone(), domain),
            None => jetstream::new(self.client.clone()),
        }
    }

    /// Asks JetStream's API, with JSON that stays JSON: the client's types would drop what they do
    /// not know of a newer server's.
    pub(crate) async fn ask(
        &self,
        subject: String,
        body: &Map<String, Value>,
    ) -> Result<Map<String, Value>, Fault> {
        match self.jetstream().request(subject, body).await.map_err(Fault::nats)? {
            Response::Ok(answer) => Ok(answer),
            Response::Err { error } => Err(Fault::nats(error)),
        }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }
}

/// Logs a failure to connect that waiting will not mend, once for as long as it stays the same.
fn tell_refusal(last: &Mutex<Option<&'static str>>, tls: bool, event: &Event) {
    let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
    let cause = match event {
        Event::Connected => return *last = None,
        Event::ClientError(ClientError::Other(cause)) => cause,
        _ => return,
    };
    // The client gives the kind of a failure only as text.
    let advice = match cause.to_lowercase() {
        text if text.contains("authorization") => {
            "NATS refuses the login; check the password, the token or the credentials file"
        }
        text if text.contains("tls") => "TLS with NATS fails; check the certificates",
        // It tells an untrusted certificate and a closed port alike.
        text if tls && text.contains("io error") => {
            "TLS with NATS fails, or NATS is down; if it is up, check the certificates"
        }
        _ => return,
    };
    if last.replace(advice) != Some(advice) {
        tracing::error!(%cause, "{advice}");
    }
}

/// Follows the client's events, with one line in the log for each outage and each return.
fn tell(link: &watch::Sender<ConnectionState>, event: &Event) {
    let was = *link.borrow();
    match (event, was) {
        (Event::Connected, _) => {
            tracing::info!("connected to NATS");
            link.send_replace(ConnectionState::Up);
        }
        (Event::Disconnected, ConnectionState::Up)
        | (Event::ClientError(_), ConnectionState::Untried) => {
            tracing::warn!(cause = %event, "NATS is away; events wait in the log until it is back");
            link.send_replace(ConnectionState::Down);
        }
        (Event::ServerError(cause), ConnectionState::Up) => {
            tracing::warn!(%cause, "NATS reports an error")
        }
        _ => {}
    }
}
