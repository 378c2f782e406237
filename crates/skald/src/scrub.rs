//! `skald scrub`.

use clap::Args;
use skald_core::Kinds;
use skald_handlers::{GameFault, ScrubReport};
use skald_store::Store;
use tokio::runtime::Handle;

use crate::Failure;
use crate::storage::Storage;
use crate::terminal::{ignoring_broken_pipe, print_json, print_lines};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    storage: Storage,

    /// Print {games, faults: [{game, seq, reason}]}
    #[arg(long)]
    json: bool,
}

pub(crate) async fn run(Options { storage, json }: Options, kinds: Kinds) -> Result<(), Failure> {
    let store = match storage.postgres() {
        Some(_) => storage.open().await?,
        None => Store::sqlite_for_reading(storage.existing_folder()?).await?,
    };
    let (runtime, kinds) =
        (Handle::current(), kinds.with_scripts(crate::scripts::library_of(&store)));
    let scrubbing =
        tokio::task::spawn_blocking(move || skald_handlers::scrub(&store, &kinds, &runtime));
    let report = scrubbing.await.map_err(Failure::failed)??;
    ignoring_broken_pipe(if json { print_json(&report) } else { print_lines(&in_words(&report)) })?;
    if report.faults.is_empty() { Ok(()) } else { Err(Failure::silent(1)) }
}

fn in_words(ScrubReport { games, faults }: &ScrubReport) -> Vec<String> {
    let line =
        |GameFault { game, seq, reason }: &GameFault| format!("{game}, record {seq}: {reason}");
    let total = format!("Games audited: {games}. With a fault: {}.", faults.len());
    faults.iter().map(line).chain([total]).collect()
}
