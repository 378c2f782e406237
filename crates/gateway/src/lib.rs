//! Skald's gateway: HTTP, server-sent events and WebSocket, and the documents that describe them.
//!
//! It only translates. Who may do what is for [`Handlers`] to say, and no kind of game is known
//! here by name.
//!
//! An inner part of the `skald` binary, with no API of its own: any release may change it.
#![doc(hidden)]

mod answer;
mod body;
mod call;
mod connection;
mod console;
mod cors;
mod json_schema;
mod metrics;
mod query;
mod request_log;
mod route;
mod routes;
mod schemas;
mod server;
mod socket;
mod sse;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use axum::http::HeaderName;
pub use cors::Origin;
pub use metrics::Metrics;
pub use schemas::documents;
use skald_handlers::Handlers;
use skald_projections::Tables;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

/// How a gateway behaves.
#[derive(Clone, Debug)]
pub struct Config {
    /// The sites whose pages may call it.
    pub cors_origins: Vec<Origin>,
    /// The header in which a proxy puts a client's address.
    pub client_ip_header: Option<HeaderName>,
    /// What it answers.
    pub surface: Surface,
    /// Whether the roles of this process run. `/readyz` is 503 while it is false.
    pub ready: Arc<AtomicBool>,
    /// The most connections at once, streams included. More get a 503.
    pub max_connections: u32,
    /// What `/metrics` reports.
    pub metrics: Metrics,
}

/// Which routes a gateway has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// All, and the console.
    Everything,
    /// Only `/healthz`, `/readyz` and `/metrics`.
    Probes,
}

/// What every request may use.
struct Gateway {
    handlers: Handlers,
    tables: Tables,
    metrics: Metrics,
    ready: Arc<AtomicBool>,
    client_ip_header: Option<HeaderName>,
    stop: CancellationToken,
}

/// Answers clients until `stop` is cancelled. It then accepts no more, finishes the requests that
/// it has, closes its streams, and returns within 8 seconds.
pub async fn serve(
    listener: TcpListener,
    handlers: Handlers,
    tables: Tables,
    config: Config,
    stop: CancellationToken,
) {
    let Config { cors_origins, client_ip_header, surface, ready, max_connections, metrics } =
        config;
    handlers.limit_streams(max_connections);
    let _upkeep = AbortOnDropHandle::new(tokio::spawn(metrics.clone().keep_up()));
    let keeping_up = AbortOnDropHandle::new(tokio::spawn(handlers.clone().keep_up()));
    let (routes, pages) = match surface {
        Surface::Everything => {
            (schemas::with_documents(&handlers.kinds().all()), console::router())
        }
        Surface::Probes => (routes::probes(), axum::Router::new()),
    };
    let gateway = Arc::new(Gateway {
        handlers,
        tables,
        metrics,
        ready,
        client_ip_header,
        stop: stop.clone(),
    });

    let router = cors::allow(route::router(pages, routes, &gateway), &cors_origins);
    let router = router.layer(axum::middleware::from_fn(request_log::record));
    server::run(listener, router, max_connections, stop).await;
    drop(keeping_up);
    gateway.handlers.withdraw_presence().await;
}
