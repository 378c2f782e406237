//! Gives each request an id, and one line in the log.

use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Instrument;

pub(crate) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const METHODS: [&str; 7] = ["GET", "POST", "DELETE", "HEAD", "OPTIONS", "PUT", "PATCH"];
const PROBES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];
/// The status that is logged when the client left before the answer.
const CLIENT_LEFT: u16 = 499;

/// Answers `request` within a span that bears its id.
pub(crate) async fn record(request: Request, next: Next) -> Response {
    let given = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok());
    let (id, span) = skald_handlers::request_span(given);
    let answer = async {
        let mut line = Line::of(&request);
        let response = next.run(request).await;
        line.status = response.status().as_u16();
        response
    };
    let mut response = answer.instrument(span).await;
    response.headers_mut().extend(HeaderValue::try_from(id).ok().map(|id| (REQUEST_ID, id)));
    response
}

/// Written when it is dropped, so that an abandoned request has one too. No part of it is the
/// client's own text.
struct Line {
    method: &'static str,
    route: Option<MatchedPath>,
    status: u16,
    began: Instant,
}

impl Line {
    fn of(request: &Request) -> Self {
        let method = METHODS.into_iter().find(|known| request.method() == known);
        Self {
            method: method.unwrap_or("other"),
            route: request.extensions().get().cloned(),
            status: CLIENT_LEFT,
            began: Instant::now(),
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        let Self { method, status, .. } = *self;
        let route = self.route.as_ref().map_or("none", MatchedPath::as_str);
        let duration_ms = self.began.elapsed().as_micros() as f64 / 1000.0;
        if PROBES.contains(&route) {
            tracing::debug!(method, route, status, duration_ms, "request");
        } else {
            tracing::info!(method, route, status, duration_ms, "request");
        }
    }
}
