//! `skald backup`.

use std::path::PathBuf;

use clap::Args;

use crate::Failure;
use crate::storage::Storage;
use crate::terminal::{ignoring_broken_pipe, print_lines};

#[derive(Args)]
pub(crate) struct Options {
    /// The copy to write; it must not exist
    file: PathBuf,

    #[command(flatten)]
    storage: Storage,
}

pub(crate) fn run(Options { file, storage }: &Options) -> Result<(), Failure> {
    if storage.postgres().is_some() {
        return Err(Failure::usage("this backs up SQLite; for Postgres use pg_dump"));
    }
    skald_store::back_up(storage.existing_folder()?, file)
        .map_err(|error| Failure::failed(format!("cannot write {}: {error}", file.display())))?;
    ignoring_broken_pipe(print_lines(&[format!(
        "Wrote {}. The keys are not in it.",
        file.display()
    )]))
}
