//! A blocking client of a Skald server, for the subcommands that use one.

mod calls;
mod upload;

use std::fmt::Display;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use serde_json::Value;
use ureq::http::{HeaderValue, Response, StatusCode, header};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{
    ConnectProxyConnector, Connector, RustlsConnector, TcpConnector,
};
use ureq::{Agent, Body, Proxy, SendBody};
use url::{Host, Url};

use self::upload::HangUp;
use crate::{Failure, keys};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a server may stay silent. It may have a gigabyte to audit before it answers an import.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(600);
const MAX_ANSWER_BYTES: u64 = 1024 * 1024;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Options {
    /// The server to ask
    #[arg(long, env = "SKALD_SERVER", value_name = "URL", default_value = "http://127.0.0.1:7777")]
    pub(crate) server: String,

    /// The token to send [default: the admin key at hand]
    #[arg(long, env = "SKALD_TOKEN", hide_env_values = true, allow_hyphen_values = true)]
    pub(crate) token: Option<String>,

    /// The folder with admin.key, for a server on this machine
    #[arg(long, env = "SKALD_DATA", value_name = "DIR", default_value = "./skald-data")]
    pub(crate) data: PathBuf,
}

impl Options {
    fn url(&self) -> Result<Url, Failure> {
        let url = Url::parse(self.server.trim()).ok().filter(|url| {
            let login = !url.username().is_empty() || url.password().is_some();
            let tail = url.query().is_some() || url.fragment().is_some();
            matches!(url.scheme(), "http" | "https") && !login && !tail
        });
        // What was typed is not repeated, since it may hold a secret.
        url.ok_or_else(|| {
            Failure::usage(
                "--server must be like http://HOST:PORT or https://HOST, with no login or query",
            )
        })
    }

    fn token(&self, server: &Url) -> Result<String, Failure> {
        if let Some(token) = self.token.as_deref().map(str::trim).filter(|t| !t.is_empty()) {
            return Ok(token.to_owned());
        }
        // A key file belongs to a server on this machine, and nobody chose to send it anywhere.
        let (found, why) = match is_loopback(server) {
            true => (keys::ADMIN.find(&self.data)?, format!("{} has none", self.data.display())),
            false => (keys::ADMIN.in_environment(), "a key file stays on this machine".to_owned()),
        };
        found.map(|found| found.key).ok_or_else(|| {
            Failure::usage(format!(
                "give --token, SKALD_TOKEN or SKALD_ADMIN_KEY: a key is needed, and {why}"
            ))
        })
    }
}

/// One server, as the holder of one token reaches it. Every `path` begins with a slash.
pub(crate) struct Remote {
    agent: Agent,
    base: String,
    authorization: HeaderValue,
    hang_up: HangUp,
}

impl Remote {
    pub(crate) fn new(options: &Options) -> Result<Self, Failure> {
        Self::giving_up_after(SILENCE_TIMEOUT, options)
    }

    /// A client that takes a connection for dead after so much `silence`.
    pub(crate) fn giving_up_after(silence: Duration, options: &Options) -> Result<Self, Failure> {
        let url = options.url()?;
        let mut authorization =
            HeaderValue::try_from(format!("Bearer {}", options.token(&url)?))
                .map_err(|_| Failure::usage("the token holds a control character"))?;
        authorization.set_sensitive(true);
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(Proxy::try_from_env().filter(|_| !is_loopback(&url)))
            .tls_config(tls(&url))
            .user_agent(concat!("skald/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read(Some(silence))
            .timeout_per_write(Some(silence));
        let hang_up = HangUp::default();
        let connector = ().chain(ConnectProxyConnector::default()).chain(TcpConnector::default());
        let connector = connector.chain(hang_up.clone()).chain(RustlsConnector::default());
        let agent = Agent::with_parts(config.build(), connector, DefaultResolver::default());
        let base = url.as_str().trim_end_matches('/').to_owned();
        Ok(Self { agent, base, authorization, hang_up })
    }

    /// The body of a successful `GET`, as it arrives.
    pub(crate) fn download(&self, path: &str) -> Result<impl Read + use<>, Failure> {
        let request = self.agent.get(format!("{}{path}", self.base));
        let answer = request.header(header::AUTHORIZATION, &self.authorization).call();
        Ok(self.accepted(answer)?.into_body().into_reader())
    }

    /// Posts `source`, which has `length` bytes if that is known, and gives a successful answer.
    pub(crate) fn upload(
        &self,
        path: &str,
        content_type: &str,
        source: impl Read,
        length: Option<u64>,
    ) -> Result<(StatusCode, Value), Failure> {
        let mut request = self.agent.post(format!("{}{path}", self.base));
        if let Some(length) = length {
            request = request.header(header::CONTENT_LENGTH, length);
        }
        let mut upload = self.hang_up.upload(source, length);
        let answer = request
            .header(header::AUTHORIZATION, &self.authorization)
            .content_type(content_type)
            // A wrong token or a file too large is then refused before it is sent.
            .header(header::EXPECT, "100-continue")
            .send(SendBody::from_reader(&mut upload));
        if let Some(cause) = upload.unreadable() {
            return Err(Failure::usage(format!("cannot read the file: {cause}")));
        }
        let answer = self.accepted(answer)?;
        let status = answer.status();
        Ok((status, json(answer).ok_or_else(|| self.stranger(status))?))
    }

    /// The failure for an answer that no Skald server gives.
    pub(crate) fn stranger(&self, answer: impl Display) -> Failure {
        Failure::failed(format!("{} answered {answer}, and not as Skald does", self.base))
    }

    fn accepted(
        &self,
        answer: Result<Response<Body>, ureq::Error>,
    ) -> Result<Response<Body>, Failure> {
        let answer = answer.map_err(|error| {
            Failure::failed(format!("no answer from {}: {}", self.base, error.into_io()))
        })?;
        let status = answer.status();
        if status.is_success() {
            return Ok(answer);
        }
        if let Some(place) = answer.headers().get(header::LOCATION) {
            let place = skald_core::quoted(&String::from_utf8_lossy(place.as_bytes()));
            let cause = format!("{} redirects to {place}; name that with --server", self.base);
            return Err(Failure::failed(cause));
        }
        let problem = json(answer).unwrap_or_default();
        Err(match (problem["detail"].as_str(), problem["code"].as_str()) {
            (Some(detail), Some(code)) => Failure::failed(format!("{detail} ({code})")),
            _ => self.stranger(status),
        })
    }
}

fn json(answer: Response<Body>) -> Option<Value> {
    let body = answer.into_body().into_with_config().limit(MAX_ANSWER_BYTES).read_to_vec();
    serde_json::from_slice(&body.ok()?).ok()
}

fn is_loopback(url: &Url) -> bool {
    url.host().is_some_and(|host| match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.to_canonical().is_loopback(),
    })
}

/// Trusts the issuers that the system does.
fn tls(url: &Url) -> TlsConfig {
    let roots = match url.scheme() {
        "https" => rustls_native_certs::load_native_certs().certs,
        _ => Vec::new(),
    };
    let roots = roots.iter().map(|root| Certificate::from_der(root).to_owned());
    #[allow(
        deprecated,
        reason = "the NATS client brings ring, and the build keeps to one provider"
    )]
    let provider = rustls::crypto::ring::default_provider();
    TlsConfig::builder()
        .root_certs(RootCerts::from(roots))
        .unversioned_rustls_crypto_provider(Arc::new(provider))
        .build()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(server: &str, data: PathBuf) -> Options {
        Options { server: server.to_owned(), token: None, data }
    }

    #[test]
    fn a_key_file_is_used_for_loopback_alone() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("admin.key"), "from-the-file\n").unwrap();
        let chosen = |server| {
            let options = options(server, folder.path().to_owned());
            options.token(&options.url().unwrap()).ok()
        };
        let from_environment = keys::ADMIN.in_environment().map(|found| found.key);
        for near in ["http://127.0.0.1:1", "http://LOCALHOST", "https://[::1]/skald/"] {
            assert_eq!(chosen(near), from_environment.clone().or(Some("from-the-file".into())));
        }
        for far in ["http://192.0.2.1", "https://localhost.example", "http://127.0.0.1.example"] {
            assert_eq!(chosen(far), from_environment);
        }
    }

    #[test]
    fn a_server_is_a_plain_http_url() {
        for bad in ["", "localhost:7777", "nats://h", "http://me:secret@h", "http://h/?token=x"] {
            assert!(options(bad, PathBuf::new()).url().is_err(), "{bad}");
        }
    }
}
