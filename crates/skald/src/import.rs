//! `skald import`.

use clap::Args;
use reqwest::StatusCode;
use serde::Deserialize;
use skald_core::GameId;

use crate::failure::Failure;
use crate::log_file::LogFile;
use crate::progress::Progress;
use crate::remote::{self, Client};
use crate::terminal::print_lines;

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    file: LogFile,

    /// Changes nothing: every record is checked
    #[arg(long = "unchecked", hide = true)]
    _unchecked: bool,

    #[command(flatten)]
    remote: remote::Options,
}

#[derive(Deserialize)]
struct Imported {
    id: GameId,
    kind: String,
    version: skald_core::Version,
}

pub(crate) async fn run(options: Options) -> Result<(), Failure> {
    let (source, length) = options.file.open()?;
    let client = Client::new(&options.remote)?;
    let path = "/v1/logs";
    let progress = Progress::new("Importing", length);
    let source = progress.counting(source);
    let answer = client.upload(path, "application/x-ndjson", source, length).await;
    progress.finish();
    let (status, Imported { id, kind, version }) = answer?;
    let outcome = if status == StatusCode::CREATED { "Stored" } else { "Already here" };
    print_lines(&[format!("{outcome}: the {kind} game {id}, at version {version}.")])
        .map_err(Failure::unwritten)
}
