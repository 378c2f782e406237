//! Serves the web console from the files that are built into the binary.

use axum::Router;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, ETAG, IF_NONE_MATCH, REFERRER_POLICY,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use crate::answer::respond;
use crate::route::no_route;

/// Nothing inline, nothing from elsewhere, and no way to turn a string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

/// A debug build reads them from the checkout, so an edit needs only a reload.
#[derive(rust_embed::Embed)]
#[folder = "console"]
struct Files;

pub(crate) fn router() -> Router {
    Router::new().route("/", get(file)).route("/console/{*file}", get(file))
}

async fn file(uri: Uri, headers: HeaderMap) -> Response {
    let name = uri.path().strip_prefix("/console/").unwrap_or("index.html");
    let Some((media, file)) = media_type(name).and_then(|media| Some((media, Files::get(name)?)))
    else {
        return no_route(uri).await;
    };
    let tag = format!("\"{}\"", hex::encode(file.metadata.sha256_hash()));
    let mut response = match headers.get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        true => StatusCode::NOT_MODIFIED.into_response(),
        false => respond(StatusCode::OK, media, file.data),
    };
    let fixed = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (REFERRER_POLICY, "no-referrer"),
        (CACHE_CONTROL, "no-cache"),
    ];
    let headers = response.headers_mut();
    headers.extend(fixed.map(|(name, value)| (name, HeaderValue::from_static(value))));
    headers.extend(HeaderValue::try_from(tag).ok().map(|tag| (ETAG, tag)));
    response
}

fn media_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
