//! Requests to one server, with one token.

use std::fmt::Display;
use std::io;
use std::time::Duration;

use futures_util::{TryStreamExt, stream};
use reqwest::header::{self, HeaderMap, HeaderValue};
use reqwest::{Method, RequestBuilder, Response, StatusCode, redirect};
use serde::de::DeserializeOwned;
use serde_json::Value;
use skald_core::{Code, Problem};
use tokio::io::{AsyncBufRead, AsyncReadExt};
use tokio_util::io::StreamReader;
use url::Url;

use super::error::{Error, root_cause};
use super::options::{Options, is_loopback};
use crate::failure::Failure;
use crate::keys;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// A server may have a gigabyte to audit before it answers an import.
const DEFAULT_IDLE_TIMEOUT: Duration = Duration::from_secs(600);
/// The most bytes of a JSON answer, or of one event in a stream.
pub(super) const MAX_JSON_BYTES: u64 = 16 * 1024 * 1024;

/// What every client of `url` is set up with.
pub(crate) fn http_client(url: &Url) -> reqwest::ClientBuilder {
    // This fails only if there is a provider already, which then serves as well.
    #[allow(deprecated, reason = "the NATS client brings ring, and one provider is enough")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let agent = concat!("skald/", env!("CARGO_PKG_VERSION"));
    let mut http = reqwest::Client::builder().user_agent(agent).connect_timeout(CONNECT_TIMEOUT);
    // The default would cut off an upload that a busy server leaves unread for 30 seconds.
    #[cfg(target_os = "linux")]
    {
        http = http.tcp_user_timeout(None);
    }
    if is_loopback(url) {
        http = http.no_proxy();
    }
    if url.scheme() == "http" {
        // Plain HTTP must work on a machine that has no root certificates.
        http = http.tls_certs_only([]);
    }
    http
}

/// Every `path` begins with a slash.
#[derive(Clone)]
pub(crate) struct Client {
    http: reqwest::Client,
    base: String,
    pub(super) idle_timeout: Duration,
}

impl Client {
    pub(crate) fn new(options: &Options) -> Result<Self, Failure> {
        let url = options.url()?;
        let token = options.token(&url, keys::ADMIN.in_environment().map(|found| found.key))?;
        let mut bearer = HeaderValue::try_from(format!("Bearer {token}"))
            .map_err(|_| Failure::usage("the token holds a control character"))?;
        bearer.set_sensitive(true);
        Self::with_headers(&url, HeaderMap::from_iter([(header::AUTHORIZATION, bearer)]))
    }

    /// A client that shows no token.
    pub(crate) fn guest(options: &Options) -> Result<Self, Failure> {
        Self::with_headers(&options.url()?, HeaderMap::new())
    }

    fn with_headers(url: &Url, headers: HeaderMap) -> Result<Self, Failure> {
        let http = http_client(url).default_headers(headers).redirect(redirect::Policy::none());
        let http = http.build().map_err(|error| Failure::failed(root_cause(&error)))?;
        let base = url.as_str().trim_end_matches('/').to_owned();
        Ok(Self { http, base, idle_timeout: DEFAULT_IDLE_TIMEOUT })
    }

    /// Takes a connection for dead once it has been silent for so long.
    pub(crate) fn with_idle_timeout(self, idle_timeout: Duration) -> Self {
        Self { idle_timeout, ..self }
    }

    pub(crate) fn base(&self) -> &str {
        &self.base
    }

    pub(crate) async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        self.json(self.send(self.request(Method::GET, path)).await?).await
    }

    pub(crate) async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &Value,
        idempotency_key: Option<&str>,
    ) -> Result<T, Error> {
        self.post_with(path, body, idempotency_key.map(|key| ("idempotency-key", key)).as_slice())
            .await
    }

    pub(crate) async fn post_with<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &Value,
        headers: &[(&str, &str)],
    ) -> Result<T, Error> {
        let mut request = self.request(Method::POST, path).body(body.to_string());
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        self.json(self.send(request.header(header::CONTENT_TYPE, "application/json")).await?).await
    }

    pub(crate) async fn delete(&self, path: &str) -> Result<(), Error> {
        self.send(self.request(Method::DELETE, path)).await.map(drop)
    }

    /// The body of a successful `GET`, as it arrives.
    pub(crate) async fn download(
        &self,
        path: &str,
    ) -> Result<impl AsyncBufRead + Unpin + use<>, Error> {
        Ok(self.body(self.send(self.request(Method::GET, path)).await?))
    }

    pub(super) fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.base))
    }

    pub(super) async fn send(&self, request: RequestBuilder) -> Result<Response, Error> {
        let response = tokio::time::timeout(self.idle_timeout, request.send()).await;
        let response = response.map_err(|_| self.no_answer("timed out"))?;
        self.successful(response.map_err(|error| self.no_answer(root_cause(&error)))?).await
    }

    /// `Retry-After` becomes the problem's `retry_ms`.
    pub(super) async fn successful(&self, response: Response) -> Result<Response, Error> {
        let (status, headers) = (response.status(), response.headers());
        if status.is_success() {
            return Ok(response);
        }
        if let Some(place) = headers.get(header::LOCATION) {
            let place = skald_core::quoted(&String::from_utf8_lossy(place.as_bytes()));
            let cause = format!("{} redirects to {place}; name that with --server", self.base);
            return Err(Error::Transport(Problem::not_found(cause)));
        }
        let seconds = headers.get(header::RETRY_AFTER);
        let seconds = seconds.and_then(|text| text.to_str().ok()?.parse::<u64>().ok());
        let with_retry = |problem: Problem| match seconds {
            Some(seconds) => problem.with("retry_ms", seconds.saturating_mul(1000)),
            None => problem,
        };
        let Ok(mut body) = self.json::<serde_json::Map<_, _>>(response).await else {
            return Err(Error::Transport(with_retry(self.unexpected(status))));
        };
        // Only `code` and `detail` are needed of a problem.
        body.insert("status".into(), status.as_u16().into());
        body.entry("type").or_insert("about:blank".into());
        body.entry("title").or_insert("".into());
        Err(match serde_json::from_value(body.into()) {
            Ok(problem) => Error::Refused(with_retry(problem)),
            Err(_) => Error::Transport(with_retry(self.unexpected(status))),
        })
    }

    /// reqwest's own read timeout is not used, since it also limits the whole time of an upload.
    pub(super) fn body(&self, response: Response) -> impl AsyncBufRead + Unpin + use<> {
        let idle_timeout = self.idle_timeout;
        let chunks = response.bytes_stream().map_err(|error| io::Error::other(root_cause(&error)));
        let chunks = stream::try_unfold(Box::pin(chunks), move |mut chunks| async move {
            let chunk = tokio::time::timeout(idle_timeout, chunks.try_next()).await??;
            io::Result::Ok(chunk.map(|chunk| (chunk, chunks)))
        });
        StreamReader::new(Box::pin(chunks))
    }

    pub(super) async fn json<T: DeserializeOwned>(&self, response: Response) -> Result<T, Error> {
        let (status, mut bytes) = (response.status(), Vec::new());
        let read = self.body(response).take(MAX_JSON_BYTES).read_to_end(&mut bytes).await;
        read.map_err(|error| self.no_answer(error))?;
        serde_json::from_slice(&bytes).map_err(|_| Error::Transport(self.unexpected(status)))
    }

    pub(super) fn no_answer(&self, cause: impl Display) -> Error {
        let detail = format!("no answer from {}: {cause}", self.base);
        Error::Transport(Problem::new(Code::Unavailable, detail))
    }

    fn unexpected(&self, status: StatusCode) -> Problem {
        // A proxy speaks for a server that is restarting or busy.
        let transient = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
        let code = if transient { Code::Unavailable } else { Code::NotFound };
        Problem::new(code, format!("{} answered {status}, and not as Skald does", self.base))
    }
}
