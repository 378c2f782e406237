//! The open routes that the kinds of game bring with them.

use axum::response::Response;
use serde_json::Value;
use skald_core::{Lookup, LookupMethod, Problem, input};
use tokio::sync::Semaphore;

use super::{get, post};
use crate::answer::{Json, Success};
use crate::body::too_many_large;
use crate::route::{Access, Route, Spec};
use crate::schemas::query_schema;

/// Room for a thousand combatants, though anyone may send it.
const MAX_BODY_BYTES: usize = 1024 * 1024;

pub(super) fn route(lookup: &'static Lookup) -> Route {
    let (path, name) = (format!("/v1/{}", lookup.name), lookup.name);
    let spec = match lookup.method {
        LookupMethod::Get => {
            Spec { query: lookup.request_schema, ..get(&path, name, lookup.summary) }
        }
        LookupMethod::Post => {
            Spec { body: Some(lookup.request_schema), ..post(&path, name, lookup.summary) }
        }
    };
    let schema = query_schema(spec.query);
    let spec = Spec { access: Access::Open, answer: Some(lookup.answer_schema), ..spec };
    spec.run(move |mut call, query| {
        let query = query.strings(&schema);
        async move {
            let query = query?;
            match lookup.method {
                LookupMethod::Get => answer(lookup, &query.into()),
                LookupMethod::Post => answer_body(lookup, call.body(MAX_BODY_BYTES).await?).await,
            }
        }
    })
}

fn answer(lookup: &Lookup, request: &Value) -> Result<Response, Problem> {
    Json((lookup.answer)(request)?).into_response()
}

/// A large body is worked on aside, so that a stranger cannot hold up the games.
async fn answer_body(lookup: &'static Lookup, body: Vec<u8>) -> Result<Response, Problem> {
    static ASIDE: Semaphore = Semaphore::const_new(2);
    if body.len() <= input::MAX_COMMAND_BYTES {
        return answer(lookup, &input::json(&body)?);
    }
    let place = ASIDE.try_acquire().map_err(|_| too_many_large())?;
    let work = tokio::task::spawn_blocking(move || {
        let _place = place;
        answer(lookup, &input::json(&body)?)
    });
    work.await.map_err(|_| too_many_large())?
}
