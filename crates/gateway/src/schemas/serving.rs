//! The routes that serve the OpenAPI and AsyncAPI documents.

use std::future::{Ready, ready};
use std::sync::{Mutex, PoisonError};

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::response::Response;
use schemars::JsonSchema;
use serde_json::{Map, Value};
use skald_core::{Kind, Problem};

use super::{SchemaFn, asyncapi, openapi, pretty, schema_of};
use crate::answer::{JSON, Success, respond};
use crate::call::Call;
use crate::route::{Route, get};
use crate::routes;

/// Every route of a gateway that hosts `kinds`, and those that describe them.
pub(crate) fn with_documents(kinds: &[Kind]) -> Vec<Route> {
    let mut all = routes::all(kinds);
    all.extend([
        get("/openapi.json", "readOpenApi", "read this document").open(document(openapi_document)),
        get("/asyncapi.json", "readAsyncApi", "read the AsyncAPI document")
            .open(document(asyncapi::document)),
    ]);
    all
}

pub(super) fn openapi_document(kinds: &[Kind]) -> Value {
    openapi::document(with_documents(kinds), kinds)
}

/// An OpenAPI or AsyncAPI document.
#[derive(JsonSchema)]
struct Document(#[schemars(with = "Map<String, Value>")] Bytes);

impl Success for Document {
    const STATUS: StatusCode = StatusCode::OK;
    const SCHEMA: Option<SchemaFn> = Some(schema_of::<Self>);

    fn into_response(self) -> Result<Response, Problem> {
        Ok(respond(Self::STATUS, JSON, self.0))
    }
}

/// A handler for the document that `write` gives. It is written when it is first asked for, and
/// again when another script has been installed.
fn document(write: fn(&[Kind]) -> Value) -> impl Fn(Call) -> Ready<Result<Document, Problem>> {
    let last = Mutex::new(None);
    move |call| {
        let kinds = call.handlers().kinds().all();
        let scripts = Vec::from_iter(kinds.iter().filter_map(Kind::script_hash));
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(written_for, _)| *written_for != scripts);
        let (_, text) = last.get_or_insert_with(|| (scripts, Bytes::from(pretty(&write(&kinds)))));
        ready(Ok(Document(text.clone())))
    }
}
