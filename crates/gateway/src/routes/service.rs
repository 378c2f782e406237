//! The routes that tell of the server itself.

use std::future::{Ready, ready};
use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use skald_core::{Code, Kind, Problem};
use skald_handlers::{Caller, Identity, PublicKey};

use crate::answer::{JSON, Json, Success, respond};
use crate::call::Call;
use crate::meters;
use crate::query::NoQuery;
use crate::schemas::{Shape, pretty, shape};

/// A check that passed.
#[derive(Serialize, JsonSchema)]
pub(super) struct Health {
    /// Always `ok`.
    status: &'static str,
}

const WELL: Json<Health> = Json(Health { status: "ok" });

pub(super) async fn health(_: Call) -> Result<Json<Health>, Problem> {
    Ok(WELL)
}

pub(super) async fn readiness(call: Call) -> Result<Json<Health>, Problem> {
    let why_not = if call.gateway.stop.is_cancelled() {
        "The server is stopping."
    } else if !call.gateway.ready.load(Ordering::Acquire) {
        "Not all of this server's roles are running."
    } else if !call.handlers().is_ready().await {
        "The database is away."
    } else {
        return Ok(WELL);
    };
    Err(Problem::new(Code::Unavailable, why_not))
}

pub(super) async fn key(call: Call) -> Result<Json<PublicKey>, Problem> {
    Ok(Json(call.handlers().public_key()))
}

pub(super) async fn me(call: Call, caller: Caller, _: NoQuery) -> Result<Json<Identity>, Problem> {
    call.handlers().identify(&caller).await.map(Json)
}

/// Metrics, as Prometheus reads them.
pub(super) struct Scrape(String);

impl Success for Scrape {
    const STATUS: StatusCode = StatusCode::OK;
    const SHAPE: Option<Shape> = None;

    fn into_response(self) -> Result<Response, Problem> {
        Ok(respond(Self::STATUS, meters::MEDIA, self.0))
    }
}

pub(super) async fn metrics(call: Call, _: Caller, _: NoQuery) -> Result<Scrape, Problem> {
    Ok(Scrape(meters::scrape(&call.gateway).await))
}

/// An OpenAPI or AsyncAPI document.
#[derive(JsonSchema)]
pub(super) struct Document(#[schemars(with = "Map<String, Value>")] Bytes);

impl Success for Document {
    const STATUS: StatusCode = StatusCode::OK;
    const SHAPE: Option<Shape> = Some(shape::<Self>);

    fn into_response(self) -> Result<Response, Problem> {
        Ok(respond(Self::STATUS, JSON, self.0))
    }
}

/// A handler for the document that `write` gives. It is written when it is first asked for.
pub(super) fn document(
    write: fn(&[Kind]) -> Value,
) -> impl Fn(Call) -> Ready<Result<Document, Problem>> {
    let text = OnceLock::<Bytes>::new();
    move |call| {
        let text = text.get_or_init(|| pretty(&write(call.handlers().kinds())).into());
        ready(Ok(Document(text.clone())))
    }
}
