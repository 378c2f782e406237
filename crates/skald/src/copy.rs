//! `skald copy`.

use clap::Args;

use crate::Failure;
use crate::storage::Storage;
use crate::terminal::{ignoring_broken_pipe, print_lines};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    storage: Storage,
}

pub(crate) async fn run(Options { storage }: Options) -> Result<(), Failure> {
    let url = storage
        .postgres()
        .ok_or_else(|| Failure::usage("name the Postgres to copy to with --database"))?;
    let position = skald_store::copy_to_postgres(storage.existing_folder()?, url).await?;
    ignoring_broken_pipe(print_lines(&[
        format!("Copied the store, up to position {position}."),
        "Serve it with the same two keys, in SKALD_ADMIN_KEY and SKALD_SIGNING_KEY.".into(),
    ]))
}
