//! The open routes that the kinds of game bring with them.

use skald_core::{Lookup, LookupMethod, input};

use super::{get, post};
use crate::answer::{Json, Success};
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
            let request = match lookup.method {
                LookupMethod::Get => query.into(),
                LookupMethod::Post => input::json(&call.body(MAX_BODY_BYTES).await?)?,
            };
            Json((lookup.answer)(&request)?).into_response()
        }
    })
}
