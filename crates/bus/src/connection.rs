//! The one connection to NATS, which mends itself.

use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use tokio::sync::watch;

/// The longest pause between two attempts to connect.
const RECONNECT: Duration = Duration::from_millis(500);
/// A server that misses a few of these is taken for gone.
const PING: Duration = Duration::from_secs(5);

/// Where NATS is. It has no `Debug`, since a URL may hold a password.
#[derive(Clone)]
pub struct Config {
    /// `nats://HOST:PORT` or `tls://HOST:PORT`; for a cluster, several with commas between them.
    pub url: String,
}

/// Why a [`Config`] cannot be used. No message holds a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The URL names no NATS server.
    #[error("the NATS URL must look like nats://HOST:4222 or tls://HOST:4222 ({0})")]
    Url(String),
}

/// A connection to NATS. Clones share it.
#[derive(Clone)]
pub struct Bus {
    pub(crate) client: Client,
    /// Changes whenever the connection is made or lost.
    pub(crate) link: watch::Receiver<Link>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Link {
    Untried,
    Up,
    Down,
}

impl Bus {
    /// Starts to connect, and keeps at it through any outage. Only a bad URL fails.
    pub async fn connect(config: Config) -> Result<Self, Error> {
        let servers = config.url.split(',').map(server).collect::<Result<Vec<_>, _>>()?;
        let (teller, link) = watch::channel(Link::Untried);
        let client = ConnectOptions::new()
            .name("skald")
            .retry_on_initial_connect()
            .ping_interval(PING)
            .reconnect_delay_callback(|attempt| match attempt {
                0 | 1 => Duration::ZERO,
                2..=5 => RECONNECT / 5,
                _ => RECONNECT,
            })
            .event_callback(move |event| {
                tell(&teller, &event);
                std::future::ready(())
            })
            .connect(servers)
            .await
            .map_err(|error| Error::Url(error.kind().to_string()))?;
        Ok(Self { client, link })
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }
}

fn server(url: &str) -> Result<ServerAddr, Error> {
    // The parser's own message may quote the URL's start, which a typing slip makes a secret.
    let server: ServerAddr =
        url.trim().parse().map_err(|_| Error::Url("it is malformed".into()))?;
    if server.is_websocket() {
        return Err(Error::Url("WebSockets are not supported".into()));
    }
    if server.host().is_empty() {
        return Err(Error::Url("it names no host".into()));
    }
    Ok(server)
}

/// Follows the client's events, with one line in the log for each outage and each return.
fn tell(link: &watch::Sender<Link>, event: &Event) {
    let was = *link.borrow();
    match (event, was) {
        (Event::Connected, _) => {
            tracing::info!("connected to NATS");
            link.send_replace(Link::Up);
        }
        (Event::Disconnected, Link::Up) | (Event::ClientError(_), Link::Untried) => {
            tracing::warn!(cause = %event, "NATS is away; events wait in the log until it is back");
            link.send_replace(Link::Down);
        }
        (Event::ServerError(cause), Link::Up) => tracing::warn!(%cause, "NATS reports an error"),
        _ => {}
    }
}
