//! The open routes that the kinds of game bring with them.

use skald_core::{OpenRoute, OpenRouteMethod, contained, input};

use crate::answer::{Json, Success};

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
            let body = match open.method {
                OpenRouteMethod::Get => None,
                OpenRouteMethod::Post => Some(call.body(MAX_BODY_BYTES).await?),
            };
            // Even a short request can ask for much, and anyone may send it.
            let work = async move {
                let request = body.map_or(Ok(query.into()), |body| input::json(&body))?;
                Json(contained(|| (open.answer)(&request))?).into_response()
            };
            call.handlers().in_background(None, work).await
        }
    })
}
