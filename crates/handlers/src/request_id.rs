//! The id that ties a request's lines in the log together.

use tracing::Span;

const MAX_ID_BYTES: usize = 64;

/// A request's id, and a span that bears it. The client's own is kept if it is plain.
pub fn request_span(given: Option<&str>) -> (String, Span) {
    let made = || uuid::Uuid::now_v7().to_string();
    let id = given.filter(|id| is_plain(id)).map_or_else(made, str::to_owned);
    // At the highest level, so that no `--log-level` leaves a line without its id.
    let span = tracing::error_span!("request", request_id = %id);
    (id, span)
}

fn is_plain(id: &str) -> bool {
    (1..=MAX_ID_BYTES).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
