//! Which other sites' pages may call the gateway.

use std::str::FromStr;
use std::time::Duration;

use axum::Router;
use axum::http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, Method, Uri};
use skald_core::quoted;
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::call::{IDEMPOTENCY_KEY, LAST_EVENT_ID, NONCE, TRACEPARENT, TRACESTATE};
use crate::request_log::REQUEST_ID;

/// A site as a browser names it, such as `https://example.com`, or `*` for every site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(HeaderValue);

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let origin = match text.trim() {
            "*" => Some(HeaderValue::from_static("*")),
            site => as_browsers_send(site),
        };
        origin.map(Self).ok_or_else(|| {
            format!("must be * or a site such as https://example.com, not {}", quoted(text))
        })
    }
}

/// Origins are compared as bytes, and a browser sends no capital, final slash or default port.
fn as_browsers_send(site: &str) -> Option<HeaderValue> {
    let uri: Uri = site.to_ascii_lowercase().parse().ok()?;
    let (scheme, host) = (uri.scheme_str()?, uri.authority()?.as_str());
    if uri.path_and_query()? != "/" || host.contains(['*', '@', ',']) {
        return None;
    }
    let host = match scheme {
        "http" => host.trim_end_matches(":80"),
        "https" => host.trim_end_matches(":443"),
        _ => host,
    };
    format!("{scheme}://{host}").try_into().ok()
}

/// `router`, open to pages from `origins`.
pub(crate) fn allow(router: Router, origins: &[Origin]) -> Router {
    if origins.is_empty() {
        return router;
    }
    let allowed = match origins.iter().any(|origin| origin.0 == "*") {
        true => AllowOrigin::any(),
        false => AllowOrigin::list(origins.iter().map(|origin| origin.0.clone())),
    };
    let cors = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::DELETE])
        .allow_headers([
            ACCEPT,
            AUTHORIZATION,
            CONTENT_TYPE,
            IDEMPOTENCY_KEY,
            LAST_EVENT_ID,
            NONCE,
            REQUEST_ID,
            TRACEPARENT,
            TRACESTATE,
        ])
        .expose_headers([RETRY_AFTER, REQUEST_ID])
        .max_age(Duration::from_secs(3600));
    router.layer(cors)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_kept_as_a_browser_would_send_it() {
        for (typed, sent) in [
            ("*", "*"),
            ("https://Example.com:443/", "https://example.com"),
            ("http://localhost:8080", "http://localhost:8080"),
        ] {
            assert_eq!(typed.parse::<Origin>().unwrap().0, sent);
        }
    }

    #[test]
    fn an_origin_that_could_never_match_is_refused() {
        for typed in ["", "example.com", "https://example.com/app", "https://*.example.com"] {
            assert!(typed.parse::<Origin>().unwrap_err().contains(typed), "{typed}");
        }
    }
}
