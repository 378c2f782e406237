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
    let store = storage.open().await?;
    let kinds = kinds.with_scripts(crate::scripts::library_of(&store));
    let position = skald_projections::rebuild(&store, &kinds, |_, _| ()).await?;
    println!("Rebuilt the projections up to position {position}.");
    Ok(())
}
