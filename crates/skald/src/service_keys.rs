//! `skald keys`.

use std::time::Duration;

use clap::{Args, Subcommand};
use serde::Deserialize;
use serde_json::{Value, json};
use skald_core::{Id, Timestamp};

use crate::Failure;
use crate::remote::{self, Client};
use crate::terminal::{ignoring_broken_pipe, print_json, print_lines};

const KEYS: &str = "/v1/keys";

#[derive(Args)]
pub(crate) struct Options {
    #[command(subcommand)]
    action: Option<Action>,

    /// Print what the server answers
    #[arg(long, global = true)]
    json: bool,

    #[command(flatten)]
    remote: remote::Options,
}

#[derive(Subcommand)]
enum Action {
    /// List the live keys (the default)
    List,
    /// Make a key, and print it this once
    Create {
        /// What to call it
        name: String,

        /// What it may do, comma-separated: metrics, events, read, games, erase
        #[arg(
            long,
            visible_alias = "scope",
            value_name = "SCOPE",
            value_delimiter = ',',
            required = true
        )]
        scopes: Vec<String>,

        /// How long it lasts, such as 90days [default: until it is revoked]
        #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
        expires_in: Option<Duration>,
    },
    /// Revoke a key
    Revoke {
        /// Its id, as the list shows it
        id: String,
    },
}

#[derive(Deserialize)]
struct Listed {
    id: Id,
    name: String,
    scopes: Vec<String>,
    expires_at: Option<Timestamp>,
}

pub(crate) async fn run(Options { action, json, remote }: Options) -> Result<(), Failure> {
    let client = Client::new(&remote)?;
    let (answer, lines) = match action.unwrap_or(Action::List) {
        Action::List => {
            let answer: Value = client.get(KEYS).await?;
            let keys = Vec::deserialize(&answer["keys"]).map_err(Failure::failed)?;
            (answer, table(&keys))
        }
        Action::Create { name, scopes, expires_in } => {
            let scopes = Vec::from_iter(scopes.iter().map(|scope| scope.trim().to_lowercase()));
            let expires_in_ms =
                expires_in.map(|time| u64::try_from(time.as_millis()).unwrap_or(u64::MAX));
            let request = json!({"name": name, "scopes": scopes, "expires_in_ms": expires_in_ms});
            let answer: Value = client.post(KEYS, &request, None).await?;
            let key = answer["key"].as_str().unwrap_or_default().to_owned();
            (answer, vec![key])
        }
        Action::Revoke { id } => {
            // A key in a path would reach a proxy's log.
            let id = id.parse::<Id>().ok().filter(|id| !id.as_str().contains('_'));
            let id = id.ok_or_else(|| {
                Failure::usage("give the key's id, as `skald keys list` shows it")
            })?;
            client.delete(&format!("{KEYS}/{id}")).await?;
            (json!({"id": id}), vec![format!("Revoked {id}.")])
        }
    };
    ignoring_broken_pipe(if json { print_json(&answer) } else { print_lines(&lines) })
}

fn table(keys: &[Listed]) -> Vec<String> {
    let row = |id: &str, expires: &str, scopes: &str, name: &str| {
        format!("{id:<16}  {expires:<24}  {scopes:<20}  {name}")
    };
    let rows = keys.iter().map(|Listed { id, name, scopes, expires_at }| {
        row(
            id.as_str(),
            &expires_at.map_or("never".into(), |at| at.to_string()),
            &scopes.join(","),
            name,
        )
    });
    [row("ID", "EXPIRES", "SCOPES", "NAME")].into_iter().chain(rows).collect()
}
