//! The routes that tell of the server itself.

use std::sync::atomic::Ordering;

use axum::http::StatusCode;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;

use skald_core::{Code, Problem};
use skald_handlers::{Caller, PublicKey};

use crate::answer::{Json, Success, respond};
use crate::call::Call;
use crate::json_schema::SchemaFn;
use crate::metrics;
use crate::query::NoQuery;

/// A check that passed.
#[derive(Serialize, JsonSchema)]
pub(super) struct Health {
    /// Always `ok`.
    status: &'static str,
}

const HEALTHY: Json<Health> = Json(Health { status: "ok" });

pub(super) async fn health(_: Call) -> Result<Json<Health>, Problem> {
    Ok(HEALTHY)
}

pub(super) async fn readiness(call: Call) -> Result<Json<Health>, Problem> {
    let why_not = if call.gateway.stop.is_cancelled() {
        "The server is stopping."
    } else if !call.gateway.ready.load(Ordering::Acquire) {
        "Not all of this server's roles are running."
    } else {
        return call.handlers().check_health().await.map(|()| HEALTHY);
    };
    Err(Problem::new(Code::Unavailable, why_not))
}

pub(super) async fn key(call: Call) -> Result<Json<PublicKey>, Problem> {
    Ok(Json(call.handlers().public_key()))
}

/// Metrics, as Prometheus reads them.
pub(super) struct Scrape(String);

impl Success for Scrape {
    const STATUS: StatusCode = StatusCode::OK;
    const SCHEMA: Option<SchemaFn> = None;

    fn into_response(self) -> Result<Response, Problem> {
        Ok(respond(Self::STATUS, metrics::MEDIA, self.0))
    }
}

pub(super) async fn metrics(call: Call, _: Caller, _: NoQuery) -> Result<Scrape, Problem> {
    Ok(Scrape(metrics::scrape(&call.gateway).await))
}
