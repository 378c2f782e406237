//! `skald rebuild`.

use clap::Args;
use skald_core::Kinds;

use crate::Failure;
use crate::logging::Logging;
use crate::storage::Storage;

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    storage: Storage,

    #[command(flatten)]
    logging: Logging,
}

pub(crate) async fn run(
    Options { storage, logging }: Options,
    kinds: Kinds,
) -> Result<(), Failure> {
    let _log = logging.start();
    if storage.postgres().is_none() {
        storage.existing_folder()?;
    }
    let position = skald_projections::rebuild(&storage.open().await?, &kinds, |_, _| ()).await?;
    println!("Rebuilt the projections up to position {position}.");
    Ok(())
}
