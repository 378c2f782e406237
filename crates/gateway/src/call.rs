//! One request, as a route reads it.

use std::io::Read;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{FromRequestParts, RawPathParams, Request};
use axum::http::header::{ACCEPT, AUTHORIZATION};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName};
use skald_core::{Code, GameId, Key, Nonce, Problem, TraceContext, TraceParent, Version, quoted};
use skald_handlers::{Caller, Handlers, bearer_token};

use crate::answer::EVENT_STREAM;
use crate::query::Pairs;
use crate::{Gateway, body};

pub(crate) const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
pub(crate) const LAST_EVENT_ID: HeaderName = HeaderName::from_static("last-event-id");
pub(crate) const NONCE: HeaderName = HeaderName::from_static("skald-nonce");
pub(crate) const TRACEPARENT: HeaderName = HeaderName::from_static(TraceParent::HEADER);

pub(crate) const TRACESTATE: HeaderName = HeaderName::from_static(TraceContext::STATE_HEADER);

/// Where a request may have its token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenIn {
    Header,
    /// For a stream, which a browser cannot give a header.
    HeaderOrQuery,
}

/// A request, and the gateway that it came to.
pub(crate) struct Call {
    pub(crate) gateway: Arc<Gateway>,
    pub(crate) head: Parts,
    body: Body,
}

impl Call {
    pub(crate) fn new(gateway: Arc<Gateway>, request: Request) -> Self {
        let (head, body) = request.into_parts();
        Self { gateway, head, body }
    }

    pub(crate) fn handlers(&self) -> &Handlers {
        &self.gateway.handlers
    }

    /// Who is calling. A token that may be in `query` is taken from it.
    pub(crate) async fn authenticate(
        &mut self,
        query: &mut Pairs,
        places: TokenIn,
    ) -> Result<Caller, Problem> {
        let in_query = if places == TokenIn::HeaderOrQuery { query.take("token") } else { None };
        let token = bearer(&self.head.headers)?.or(in_query.as_deref());
        if token.is_none() && query.has("token") {
            let detail = "Only a stream takes `?token=`. Send `Authorization: Bearer TOKEN`.";
            return Err(Problem::new(Code::Unauthorized, detail));
        }
        let parent = header(&self.head.headers, &TRACEPARENT).unwrap_or_default();
        let states =
            self.head.headers.get_all(TRACESTATE).iter().filter_map(|state| state.to_str().ok());
        let trace = parent.and_then(|parent| TraceContext::from_headers(parent, states));
        Ok(self.handlers().authenticate(token).await?.traced(trace))
    }

    /// Who is calling, on a route that anyone may.
    pub(crate) async fn authenticate_if_any(&mut self) -> Result<Option<Caller>, Problem> {
        match bearer(&self.head.headers)? {
            Some(token) => self.gateway.handlers.authenticate(Some(token)).await.map(Some),
            None => Ok(None),
        }
    }

    /// Where the request comes from. Of a list in a proxy's header, only the last is the proxy's own word.
    pub(crate) fn address(&self) -> IpAddr {
        let header = self.gateway.client_ip_header.as_ref();
        let forwarded = header.and_then(|name| self.head.headers.get_all(name).iter().next_back());
        let last = forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()).map(str::trim);
        let forwarded = last.and_then(|text| {
            text.parse().or_else(|_| text.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
        });
        let peer = self.head.extensions.get::<SocketAddr>().map(SocketAddr::ip);
        forwarded.or(peer).unwrap_or(Ipv4Addr::UNSPECIFIED.into())
    }

    /// What the path has in place of `{name}`.
    pub(crate) async fn segment(&mut self, name: &str) -> Result<String, Problem> {
        let segments = RawPathParams::from_request_parts(&mut self.head, &()).await;
        let found = segments.iter().flatten().find(|(known, _)| *known == name);
        let (_, text) = found.ok_or_else(|| Problem::not_found("The path is not UTF-8."))?;
        Ok(text.to_owned())
    }

    /// The game that the path names.
    pub(crate) async fn game(&mut self) -> Result<GameId, Problem> {
        let id = self.segment("id").await?.parse();
        id.map_err(|fault| Problem::not_found(format!("There is no such game: its id {fault}.")))
    }

    pub(crate) fn key(&self) -> Result<Option<Key>, Problem> {
        header(&self.head.headers, &IDEMPOTENCY_KEY)
            .and_then(|key| key.map(|key| unquoted(key).parse()).transpose())
            .map_err(|fault| Problem::invalid(format!("`Idempotency-Key` {fault}.")))
    }

    pub(crate) fn nonce(&self) -> Result<Option<Nonce>, Problem> {
        header(&self.head.headers, &NONCE)
            .and_then(|nonce| nonce.map(str::parse).transpose())
            .map_err(|fault| Problem::invalid(format!("`Skald-Nonce` {fault}.")))
    }

    /// The version that a resumed event stream last got.
    pub(crate) fn last_event_id(&self) -> Result<Option<Version>, Problem> {
        let version =
            |id: &str| id.parse().map_err(|_| format!("must be a version, not {}", quoted(id)));
        header(&self.head.headers, &LAST_EVENT_ID)
            .and_then(|id| id.filter(|id| !id.is_empty()).map(version).transpose())
            .map_err(|fault| Problem::invalid(format!("`Last-Event-ID` {fault}.")))
    }

    /// The body, whatever its `Content-Type` says.
    pub(crate) async fn body(&mut self, limit: usize) -> Result<body::Buffered, Problem> {
        body::read(std::mem::take(&mut self.body), limit).await
    }

    /// The body as it arrives, for a thread that may block.
    pub(crate) fn body_reader(&mut self, limit: u64) -> Result<impl Read + use<>, Problem> {
        body::reader(std::mem::take(&mut self.body), limit)
    }
}

/// Whether a request asks for server-sent events.
pub(crate) fn accepts_events(headers: &HeaderMap) -> bool {
    let accepted = headers.get_all(ACCEPT).iter().filter_map(|value| value.to_str().ok());
    accepted
        .flat_map(|list| list.split([',', ';']))
        .any(|media| media.trim().eq_ignore_ascii_case(EVENT_STREAM))
}

/// A header's one value. The error goes on from the header's name.
fn header<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Result<Option<&'a str>, String> {
    let mut values = headers.get_all(name).iter();
    match (values.next(), values.next()) {
        (None, _) => Ok(None),
        (Some(only), None) => {
            str::from_utf8(only.as_bytes()).map(Some).map_err(|_| "is not UTF-8".into())
        }
        (Some(_), Some(_)) => Err("is given twice".into()),
    }
}

/// The text of a structured field's string (RFC 9651), which is how the IETF's draft writes a key.
/// Anything else stands for itself.
fn unquoted(value: &str) -> String {
    let string =
        value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).and_then(|inner| {
            let mut chars = inner.chars();
            let next = || match chars.next()? {
                '\\' => Some(chars.next().filter(|escaped| matches!(escaped, '"' | '\\'))),
                c => Some(Some(c).filter(|c| *c != '"' && (' '..='~').contains(c))),
            };
            std::iter::from_fn(next).collect()
        });
    string.unwrap_or_else(|| value.to_owned())
}

fn bearer(headers: &HeaderMap) -> Result<Option<&str>, Problem> {
    let value = header(headers, &AUTHORIZATION)
        .map_err(|fault| Problem::new(Code::Unauthorized, format!("`Authorization` {fault}.")))?;
    value.map(bearer_token).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(name: HeaderName, values: &[&str]) -> HeaderMap {
        values.iter().map(|value| (name.clone(), value.parse().unwrap())).collect()
    }

    #[test]
    fn the_scheme_of_a_token_has_no_case() {
        assert_eq!(bearer(&headers(AUTHORIZATION, &["bearer  abc"])).unwrap(), Some("abc"));
        assert_eq!(bearer(&HeaderMap::new()).unwrap(), None);
    }

    #[test]
    fn a_malformed_authorization_is_refused_without_being_repeated() {
        for values in [&["secret"][..], &["Basic secret"], &["Bearer secret", "Bearer secret"]] {
            let problem = bearer(&headers(AUTHORIZATION, values)).unwrap_err();
            assert!(problem.is(Code::Unauthorized) && !problem.detail.contains("secret"));
        }
    }

    #[test]
    fn a_quoted_key_is_the_key_within() {
        for (sent, key) in
            [(r#""a-1""#, "a-1"), (r#""a\"\\""#, r#"a"\"#), ("a", "a"), (r#""a"b""#, r#""a"b""#)]
        {
            assert_eq!(unquoted(sent), key);
        }
    }

    #[test]
    fn only_a_request_that_names_the_event_stream_gets_one() {
        assert!(accepts_events(&headers(ACCEPT, &["application/json, Text/Event-Stream;q=0.9"])));
        assert!(!accepts_events(&headers(ACCEPT, &["*/*"])));
    }
}
