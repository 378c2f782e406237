//! The flags that say where NATS is, and how to use it.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use skald_bus::{Bus, Config, Prefix, StreamSettings};

use crate::failure::Failure;

/// A century, well within the nanoseconds that NATS can count.
const MAX_AGE_DAYS: u64 = 36_500;

#[derive(Args)]
pub(crate) struct Nats {
    /// Publish events and take commands: nats://[USER:PASSWORD@]HOST:PORT, or tls://
    #[arg(long, env = "SKALD_NATS", value_name = "URL", hide_env_values = true)]
    nats: Option<String>,

    /// Log in to NATS with this credentials file
    #[arg(long, env = "SKALD_NATS_CREDS", value_name = "FILE")]
    nats_creds: Option<PathBuf>,

    /// Trust the issuers in this PEM file for NATS, not the system's
    #[arg(long, env = "SKALD_NATS_CA", value_name = "FILE")]
    nats_ca: Option<PathBuf>,

    /// Show NATS this PEM client certificate
    #[arg(long, env = "SKALD_NATS_CERT", value_name = "FILE")]
    nats_cert: Option<PathBuf>,

    /// The PEM key of --nats-cert
    #[arg(long, env = "SKALD_NATS_KEY", value_name = "FILE")]
    nats_key: Option<PathBuf>,

    /// How many NATS servers keep the stream, 1 to 5
    #[arg(long, env = "SKALD_NATS_REPLICAS", value_name = "N")]
    #[arg(value_parser = value_parser!(u8).range(1..=5))]
    nats_replicas: Option<u8>,

    /// How long the stream keeps an event, like 36h or 7d; 0 is for ever
    #[arg(long, env = "SKALD_NATS_MAX_AGE", value_name = "DURATION", value_parser = age)]
    nats_max_age: Option<Duration>,

    /// Name the subjects NAME.events and NAME.commands, and the stream NAME_EVENTS [default: skald]
    #[arg(long, env = "SKALD_NATS_PREFIX", value_name = "NAME")]
    nats_prefix: Option<Prefix>,

    /// The JetStream domain that has the stream, if that is not the server's own
    #[arg(long, env = "SKALD_NATS_DOMAIN", value_name = "NAME", value_parser = domain)]
    nats_domain: Option<String>,
}

impl Nats {
    /// Starts to connect, if there is a URL.
    pub(crate) async fn connect(&self) -> Result<Option<Bus>, Failure> {
        let identity = match (self.nats_cert.clone(), self.nats_key.clone()) {
            (Some(certificate), Some(key)) => Some((certificate, key)),
            (None, None) => None,
            _ => return Err(Failure::usage("--nats-cert and --nats-key go together")),
        };
        let stream = StreamSettings { replicas: self.nats_replicas, max_age: self.nats_max_age };
        let (credentials, issuers) = (self.nats_creds.clone(), self.nats_ca.clone());
        let Some(url) = self.nats.clone().filter(|url| !url.is_empty()) else {
            let has_files = credentials.is_some() || issuers.is_some() || identity.is_some();
            let has_names = self.nats_prefix.is_some() || self.nats_domain.is_some();
            if has_files || has_names || stream != StreamSettings::default() {
                return Err(Failure::usage("the --nats-* flags need --nats"));
            }
            return Ok(None);
        };
        let (prefix, domain) =
            (self.nats_prefix.clone().unwrap_or_default(), self.nats_domain.clone());
        let config = Config { url, credentials, issuers, identity, stream, prefix, domain };
        Bus::connect(config).await.map(Some).map_err(Failure::usage)
    }
}

fn domain(text: &str) -> Result<String, &'static str> {
    let is_one_token =
        !text.is_empty() && text.chars().all(|c| c.is_ascii_graphic() && !".*>".contains(c));
    is_one_token.then(|| text.to_owned()).ok_or("must be one word, with no . * or >")
}

fn age(text: &str) -> Result<Duration, String> {
    let allowed = Duration::from_secs(1)..=Duration::from_hours(MAX_AGE_DAYS * 24);
    let age = humantime::parse_duration(text).ok();
    age.filter(|age| age.is_zero() || allowed.contains(age))
        .ok_or_else(|| format!("must be 0, or a duration like 36h, from 1s to {MAX_AGE_DAYS}d"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_has_a_unit_and_bounds() {
        for (text, seconds) in
            [("0", 0), ("0d", 0), ("90s", 90), ("30m", 1800), ("1h 30m", 5400), ("7d", 604_800)]
        {
            assert_eq!(age(text), Ok(Duration::from_secs(seconds)), "{text}");
        }
        for bad in ["", "7", "-1s", "5ms", "36501d", "99999999999999999d"] {
            assert!(age(bad).is_err(), "{bad}");
        }
    }
}
