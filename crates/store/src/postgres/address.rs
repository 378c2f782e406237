//! Reads a `postgres://` URL as libpq does, and names its server without the password.

use std::fmt;
use std::time::Duration;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::{self, Check};
use crate::error::causes;
use crate::{Error, Result};

/// Whatever the server's defaults: a commit is durable before it is answered, each statement sees
/// the latest commits, and a node that froze in a transaction does not hold the log for ever.
const SETTINGS: &str = "-c synchronous_commit=on -c default_transaction_isolation=read\\ committed \
    -c idle_in_transaction_session_timeout=5s";
/// Every query is written to walk an index in order. Left to its statistics, which know only the
/// average game and lag behind a growing table, the planner reads and sorts a long chain whole.
const PLANNER: &str =
    "-c enable_seqscan=off -c enable_bitmapscan=off -c enable_sort=off -c jit=off";

#[derive(Clone)]
pub(super) struct Address {
    pub(super) config: Config,
    pub(super) tls: MakeRustlsConnect,
}

impl Address {
    pub(super) fn parse(url: &str) -> Result<Self> {
        let bad = |cause: &str| Error::BadUrl(cause.to_owned());
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(bad("it must look like postgres://USER:PASSWORD@HOST:5432/DATABASE"));
        }
        // The rest of such a password would be taken for the host, and shown in messages.
        if url.matches('@').count() > 1 {
            return Err(bad("write @ in a user name or password as %40"));
        }
        // tokio-postgres knows nothing of checking certificates, so those settings are taken out.
        let host = url.find('@').unwrap_or(0);
        let (base, query) = match url[host..].find('?') {
            Some(mark) => (&url[..host + mark], &url[host + mark + 1..]),
            None => (url, ""),
        };
        let (mut mode, mut roots, mut rest) = ("prefer".to_owned(), None, Vec::new());
        for pair in query.split('&') {
            match url::form_urlencoded::parse(pair.as_bytes()).next() {
                Some((key, value)) if key == "sslmode" => mode = value.into_owned(),
                Some((key, value)) if key == "sslrootcert" => roots = Some(value.into_owned()),
                Some(_) => rest.push(pair),
                None => {}
            }
        }
        let config = format!("{base}?{}", rest.join("&")).parse::<Config>();
        let mut config = config.map_err(|error| bad(&causes(&error)))?;
        let (ssl, check) = match (mode.as_str(), roots.as_deref()) {
            ("disable", _) => (SslMode::Disable, Check::Nothing),
            ("allow" | "prefer", None) => (SslMode::Prefer, Check::Nothing),
            ("require", None) => (SslMode::Require, Check::Nothing),
            ("verify-full", _) | (_, Some("system")) => (SslMode::Require, Check::IssuerAndName),
            ("allow" | "prefer" | "require" | "verify-ca", _) => (SslMode::Require, Check::Issuer),
            _ => {
                return Err(bad(
                    "sslmode must be disable, prefer, require, verify-ca or verify-full",
                ));
            }
        };
        let tls = tls::connector(check, roots.as_deref()).map_err(|cause| bad(&cause))?;
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        let options = format!("{} {SETTINGS} {PLANNER}", config.get_options().unwrap_or_default());
        let name = config.get_application_name().unwrap_or("skald").to_owned();
        config.ssl_mode(ssl).options(options).application_name(name);
        config.connect_timeout(Duration::from_secs(5)).keepalives_idle(Duration::from_secs(30));
        Ok(Self { config, tls })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => f.write_str(host)?,
            #[cfg(unix)]
            Some(Host::Unix(folder)) => write!(f, "{}", folder.display())?,
            None => {}
        }
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(f, ":{port}/{}", self.config.get_dbname().unwrap_or_default())
    }
}
