//! What a route answers: JSON, or a problem.

use std::marker::PhantomData;

use axum::body::Body;
use axum::http::header::{
    CONTENT_TYPE, RETRY_AFTER, SEC_WEBSOCKET_VERSION, UPGRADE, WWW_AUTHENTICATE,
};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use skald_core::{GameError, Problem};

use crate::json_schema::{SchemaFn, schema_of};

pub(crate) const EVENT_STREAM: &str = "text/event-stream";
pub(crate) const JSON: &str = "application/json";
pub(crate) const LOG_FILE: &str = "application/x-ndjson";
pub(crate) const PROBLEM_JSON: &str = "application/problem+json";

/// A route's success. Its type tells OpenAPI what the route answers.
pub(crate) trait Success {
    const STATUS: StatusCode;
    /// The JSON in its body, if it has any.
    const SCHEMA: Option<SchemaFn>;

    fn into_response(self) -> Result<Response, Problem>;
}

/// 200.
pub(crate) struct Json<T>(pub(crate) T);
/// 201.
pub(crate) struct New<T>(pub(crate) T);

impl<T: Serialize + JsonSchema> Success for Json<T> {
    const STATUS: StatusCode = StatusCode::OK;
    const SCHEMA: Option<SchemaFn> = Some(schema_of::<T>);

    fn into_response(self) -> Result<Response, Problem> {
        Ok(respond(Self::STATUS, JSON, text(&self.0)?))
    }
}

impl<T: Serialize + JsonSchema> Success for New<T> {
    const STATUS: StatusCode = StatusCode::CREATED;
    const SCHEMA: Option<SchemaFn> = Some(schema_of::<T>);

    fn into_response(self) -> Result<Response, Problem> {
        Ok(respond(Self::STATUS, JSON, text(&self.0)?))
    }
}

/// The answer `A`, already written out by the thread that made it.
pub(crate) struct Written<A>(Response, PhantomData<fn() -> A>);

impl<A: Success> Written<A> {
    pub(crate) fn of(answer: A) -> Result<Self, Problem> {
        Ok(Self(answer.into_response()?, PhantomData))
    }
}

impl<A: Success> Success for Written<A> {
    const STATUS: StatusCode = A::STATUS;
    const SCHEMA: Option<SchemaFn> = A::SCHEMA;

    fn into_response(self) -> Result<Response, Problem> {
        Ok(self.0)
    }
}

impl Success for () {
    const STATUS: StatusCode = StatusCode::NO_CONTENT;
    const SCHEMA: Option<SchemaFn> = None;

    fn into_response(self) -> Result<Response, Problem> {
        Ok(Self::STATUS.into_response())
    }
}

/// `value` as JSON on one line.
pub(crate) fn text(value: &impl Serialize) -> Result<String, Problem> {
    Ok(serde_json::to_string(value).map_err(GameError::new)?)
}

pub(crate) fn respond(status: StatusCode, media: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media));
    response
}

/// `problem` as RFC 9457 has it, with the headers that its status calls for.
pub(crate) fn failure(problem: &Problem) -> Response {
    let status = StatusCode::from_u16(problem.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let mut response = respond(status, PROBLEM_JSON, text(problem).unwrap_or_default());
    match status {
        StatusCode::UNAUTHORIZED => {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        StatusCode::UPGRADE_REQUIRED => {
            let wanted = [(UPGRADE, "websocket"), (SEC_WEBSOCKET_VERSION, "13")];
            response
                .headers_mut()
                .extend(wanted.map(|(name, value)| (name, HeaderValue::from_static(value))));
        }
        StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
            let wait_ms = problem.extra.get("retry_ms").and_then(Value::as_u64).unwrap_or(0);
            response.headers_mut().insert(RETRY_AFTER, wait_ms.div_ceil(1000).max(1).into());
        }
        _ => {}
    }
    response
}

#[cfg(test)]
mod tests {
    use skald_core::{Code, Refusal};

    use super::*;

    #[test]
    fn retry_after_is_in_whole_seconds_and_never_too_soon() {
        let limited = Problem::new(Code::RateLimited, "Slow down.");
        assert_eq!(failure(&limited).headers()[RETRY_AFTER], "1");
        assert_eq!(failure(&limited.with("retry_ms", 2001)).headers()[RETRY_AFTER], "3");
        assert_eq!(failure(&Problem::new(Code::Unavailable, "Away.")).headers()[RETRY_AFTER], "1");
    }

    #[test]
    fn a_refusal_does_not_invite_a_retry_since_its_key_is_spent() {
        let response = failure(&Refusal::new("too_soon", "Wait.").with("retry_ms", 5).into());
        assert_eq!(response.status(), StatusCode::CONFLICT);
        assert_eq!(response.headers()[CONTENT_TYPE], PROBLEM_JSON);
        assert!(!response.headers().contains_key(RETRY_AFTER));
    }
}
