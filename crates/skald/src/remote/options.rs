//! The flags that say which server to ask, and with which token.

use std::path::PathBuf;

use clap::Args;
use url::{Host, Url};

use crate::failure::Failure;
use crate::keys;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Options {
    /// The server to ask
    #[arg(long, global = true, env = "SKALD_SERVER", value_name = "URL", default_value = super::DEFAULT_SERVER)]
    pub(crate) server: String,

    /// The token to send [default: the admin key at hand]
    #[arg(
        long,
        global = true,
        env = "SKALD_TOKEN",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    pub(crate) token: Option<String>,

    /// The folder with admin.key, for a server on this machine
    #[arg(
        long,
        global = true,
        env = "SKALD_DATA",
        value_name = "DIR",
        default_value = "./skald-data"
    )]
    pub(crate) data: PathBuf,
}

impl Options {
    pub(super) fn url(&self) -> Result<Url, Failure> {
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

    /// The first of: the token given, the environment's admin key, and the key file.
    pub(super) fn token(&self, server: &Url, env_key: Option<String>) -> Result<String, Failure> {
        let given = self.token.as_deref().map(str::trim).filter(|token| !token.is_empty());
        if let Some(token) = given.map(str::to_owned).or(env_key) {
            return Ok(token);
        }
        // A key file belongs to a server on this machine, and nobody chose to send it anywhere.
        let (found, why) = match is_loopback(server) {
            true => {
                (keys::ADMIN.in_folder(&self.data)?, format!("{} has none", self.data.display()))
            }
            false => (None, "a key file stays on this machine".to_owned()),
        };
        found.map(|found| found.key).ok_or_else(|| {
            Failure::usage(format!(
                "give --token, SKALD_TOKEN or SKALD_ADMIN_KEY: a key is needed, and {why}"
            ))
        })
    }
}

pub(super) fn is_loopback(url: &Url) -> bool {
    url.host().is_some_and(|host| match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.to_canonical().is_loopback(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOOPBACK: [&str; 3] = ["http://127.0.0.1:1", "http://LOCALHOST", "https://[::1]/skald/"];
    const ELSEWHERE: [&str; 3] =
        ["http://192.0.2.1", "https://localhost.example", "http://127.0.0.1.example"];

    /// The token that is chosen beside a key file.
    fn chosen(server: &str, token: Option<&str>, env_key: Option<&str>) -> Result<String, Failure> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("admin.key"), "from-the-file\n").unwrap();
        let (server, token) = (server.to_owned(), token.map(str::to_owned));
        let options = Options { server, token, data: folder.path().to_owned() };
        options.token(&options.url().unwrap(), env_key.map(str::to_owned))
    }

    #[test]
    fn a_key_file_is_used_for_loopback_alone() {
        for server in LOOPBACK {
            assert_eq!(chosen(server, None, None).unwrap(), "from-the-file");
        }
        for server in ELSEWHERE {
            let failure = format!("{:?}", chosen(server, None, None).unwrap_err());
            assert!(failure.contains("a key file stays on this machine"), "{failure}");
        }
    }

    #[test]
    fn a_token_comes_first_and_the_environments_key_second_for_any_server() {
        for server in LOOPBACK.into_iter().chain(ELSEWHERE) {
            assert_eq!(chosen(server, Some("token"), Some("key")).unwrap(), "token");
            assert_eq!(chosen(server, Some(" "), Some("key")).unwrap(), "key");
        }
    }

    #[test]
    fn a_server_is_a_plain_http_url() {
        for bad in ["", "localhost:7777", "nats://h", "http://me:secret@h", "http://h/?token=x"] {
            let options = Options { server: bad.to_owned(), token: None, data: PathBuf::new() };
            assert!(options.url().is_err(), "{bad}");
        }
    }
}
