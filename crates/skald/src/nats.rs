//! The flags that say where NATS is, and how to use it.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use skald_bus::{Bus, Config, StreamSettings};

use crate::Failure;

const DAY: u64 = 24 * 60 * 60;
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
            if has_files || stream != StreamSettings::default() {
                return Err(Failure::usage("the --nats-* flags need --nats"));
            }
            return Ok(None);
        };
        let config = Config { url, credentials, issuers, identity, stream };
        Bus::connect(config).await.map(Some).map_err(Failure::usage)
    }
}

fn age(text: &str) -> Result<Duration, String> {
    let in_unit = |(unit, seconds): (char, u64)| {
        text.strip_suffix(unit)?.parse::<u64>().ok()?.checked_mul(seconds)
    };
    let seconds = match text {
        "0" => Some(0),
        _ => [('s', 1), ('m', 60), ('h', 60 * 60), ('d', DAY)].into_iter().find_map(in_unit),
    };
    seconds.filter(|seconds| *seconds <= MAX_AGE_DAYS * DAY).map(Duration::from_secs).ok_or_else(
        || format!("must be a whole number and s, m, h or d, like 36h, up to {MAX_AGE_DAYS}d"),
    )
}
