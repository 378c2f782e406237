//! Where Postgres is and how to log in, and its name without the password.

use std::fmt;
use std::path::{Path, PathBuf};

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::parameters::Parameters;
use super::passfile;
use super::tls::{self, Check};
use crate::Error;

#[derive(Clone)]
pub(super) struct Address {
    pub(super) config: Config,
    pub(super) tls: MakeRustlsConnect,
}

impl Address {
    pub(super) fn parse(url: &str) -> crate::Result<Self> {
        Parameters::gather(url, |name| std::env::var(name).ok())
            .and_then(Self::of)
            .map_err(Error::BadUrl)
    }

    fn of(mut parameters: Parameters) -> Result<Self, String> {
        let (ssl, tls) = security(&mut parameters)?;
        let passfile =
            parameters.take("passfile").map(PathBuf::from).or_else(|| in_home(".pgpass"));
        // Of several hosts only the primary will do, also after a failover.
        if parameters.get("host").is_some_and(|hosts| hosts.contains(',')) {
            parameters.or_default("target_session_attrs", "read-write");
        }
        if parameters.get("target_session_attrs") == Some("primary") {
            parameters.take("target_session_attrs");
            parameters.or_default("target_session_attrs", "read-write");
        }
        if parameters.take("gssencmode").is_some_and(|mode| mode == "require") {
            return Err("gssencmode=require (or PGGSSENCMODE) is not supported".into());
        }
        for (keyword, value) in
            [("application_name", "skald"), ("connect_timeout", "5"), ("keepalives_idle", "30")]
        {
            parameters.or_default(keyword, value);
        }
        let servers = ["host", "port"].map(|keyword| parameters.take(keyword).unwrap_or_default());
        let mut config = parameters.into_config()?;
        add_servers(&mut config, &servers)?;
        if let (None, Some(file)) = (config.get_password(), passfile) {
            add_password(&mut config, &file)?;
        }
        config.ssl_mode(ssl);
        Ok(Self { config, tls })
    }
}

/// A file that libpq uses if it is there.
fn in_home(path: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(path)).filter(|file| file.exists())
}

fn security(parameters: &mut Parameters) -> Result<(SslMode, MakeRustlsConnect), String> {
    let mode = parameters.take("sslmode").unwrap_or_else(|| "prefer".into());
    let mut file =
        |keyword, usual| parameters.take(keyword).map(PathBuf::from).or_else(|| in_home(usual));
    let roots = file("sslrootcert", ".postgresql/root.crt");
    let identity = match (
        file("sslcert", ".postgresql/postgresql.crt"),
        file("sslkey", ".postgresql/postgresql.key"),
    ) {
        (Some(certificate), Some(key)) => Some((certificate, key)),
        (Some(_), None) => return Err("sslcert needs sslkey".into()),
        (None, _) => None,
    };
    let is_system = roots.as_deref() == Some(Path::new("system"));
    let (ssl, check) = match (mode.as_str(), &roots) {
        ("disable", _) => (SslMode::Disable, Check::Nothing),
        ("allow" | "prefer", None) => (SslMode::Prefer, Check::Nothing),
        ("require", None) => (SslMode::Require, Check::Nothing),
        ("allow" | "prefer" | "require" | "verify-ca", _) if !is_system => {
            (SslMode::Require, Check::Issuer)
        }
        ("allow" | "prefer" | "require" | "verify-ca" | "verify-full", _) => {
            (SslMode::Require, Check::IssuerAndName)
        }
        _ => {
            return Err("sslmode must be disable, prefer, require, verify-ca or verify-full".into());
        }
    };
    Ok((ssl, tls::connector(check, roots.filter(|_| !is_system), identity)?))
}

fn add_servers(config: &mut Config, [hosts, ports]: &[String; 2]) -> Result<(), String> {
    for host in hosts.split(',').filter(|host| !host.is_empty()) {
        config.host(host);
    }
    for port in ports.split(',') {
        config.port(if port.is_empty() {
            5432
        } else {
            port.parse().map_err(|_| "its port is not a number")?
        });
    }
    match config.get_hosts().len() + config.get_hostaddrs().len() {
        0 => Err("it names no host, and neither does PGHOST".into()),
        _ => Ok(()),
    }
}

/// Each server's host and port.
fn servers(config: &Config) -> impl Iterator<Item = (String, u16)> {
    let hosts = config.get_hosts().iter().map(|host| match host {
        Host::Tcp(name) => name.clone(),
        #[cfg(unix)]
        Host::Unix(folder) => folder.display().to_string(),
    });
    hosts.zip(config.get_ports().iter().copied().cycle())
}

fn add_password(config: &mut Config, file: &Path) -> Result<(), String> {
    let user = config.get_user().unwrap_or_default();
    let database = config.get_dbname().unwrap_or(user);
    let look_up = |(host, port): (String, u16)| {
        passfile::look_up(file, [&host, &port.to_string(), database, user])
    };
    let found = servers(config).map(look_up).collect::<Result<Vec<_>, _>>()?;
    if let Some(password) = found.into_iter().flatten().next() {
        config.password(password);
    }
    Ok(())
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let servers =
            Vec::from_iter(servers(&self.config).map(|(host, port)| format!("{host}:{port}")));
        write!(f, "{}/{}", servers.join(","), self.config.get_dbname().unwrap_or_default())
    }
}
