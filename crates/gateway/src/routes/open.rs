//! The open routes that the kinds of game bring with them.

use axum::response::Response;
use serde_json::Value;
use skald_core::{OpenRoute, OpenRouteMethod, Problem, contained, input};
use tokio::sync::Semaphore;

use crate::answer::{Json, Success};
use crate::body::too_many_large;
use crate::json_schema::query_schema;
use crate::route::{Access, Route, Spec, get, post};

/// Room for a request that describes a whole game, though anyone may send it.
const MAX_BODY_BYTES: usize = 1024 * 1024;

pub(super) fn route(open: OpenRoute) -> Route {
    let (path, name) = (format!("/v1/{}", open.name), open.name);
    let spec = match open.method {
        OpenRouteMethod::Get => {
            Spec { query: open.request_schema, ..get(&path, name, open.summary) }
        }
        OpenRouteMethod::Post => {
            Spec { body: Some(open.request_schema), ..post(&path, name, open.summary) }
        }
    };
    let schema = query_schema(spec.query);
    let spec = Spec { access: Access::Open, answer: Some(open.answer_schema), ..spec };
    spec.run(move |mut call, query| {
        let query = query.strings(&schema);
        async move {
            let query = query?;
            match open.method {
                OpenRouteMethod::Get => answer(open, &query.into()),
                OpenRouteMethod::Post => answer_body(open, call.body(MAX_BODY_BYTES).await?).await,
            }
        }
    })
}

fn answer(open: OpenRoute, request: &Value) -> Result<Response, Problem> {
    Json(contained(|| (open.answer)(request))?).into_response()
}

/// A large body is worked on aside, so that a stranger cannot hold up the games.
async fn answer_body(open: OpenRoute, body: Vec<u8>) -> Result<Response, Problem> {
    static LARGE_REQUESTS: Semaphore = Semaphore::const_new(2);
    if body.len() <= input::MAX_COMMAND_BYTES {
        return answer(open, &input::json(&body)?);
    }
    let place = LARGE_REQUESTS.try_acquire().map_err(|_| too_many_large())?;
    let work = tokio::task::spawn_blocking(move || {
        let _place = place;
        answer(open, &input::json(&body)?)
    });
    work.await.map_err(|_| too_many_large())?
}
