//! `skald import`.

use clap::Args;
use serde::Deserialize;
use skald_core::GameId;
use ureq::http::StatusCode;

use crate::Failure;
use crate::log_file::LogFile;
use crate::progress::Progress;
use crate::remote::{self, Remote};
use crate::terminal::print_lines;

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    file: LogFile,

    /// Take records of an older revision of the rules, which the server cannot run again
    #[arg(long)]
    unchecked: bool,

    #[command(flatten)]
    remote: remote::Options,
}

#[derive(Deserialize)]
struct Imported {
    id: GameId,
    kind: String,
    version: u64,
}

pub(crate) fn run(options: &Options) -> Result<(), Failure> {
    let (source, length) = options.file.open()?;
    let remote = Remote::new(&options.remote)?;
    let path = if options.unchecked { "/v1/logs?unchecked=true" } else { "/v1/logs" };
    let source = Progress::new("Importing", length).counting(source);
    let (status, answer) = remote.upload(path, "application/x-ndjson", source, length)?;
    let Imported { id, kind, version } =
        Imported::deserialize(answer).map_err(|_| remote.stranger(status))?;
    let outcome = if status == StatusCode::CREATED { "Stored" } else { "Already here" };
    print_lines(&[format!("{outcome}: the {kind} game {id}, at version {version}.")])
        .map_err(Failure::unwritten)
}
