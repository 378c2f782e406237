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
    // Opening would make an empty store, and hide a slip in the folder's name.
    if storage.postgres().is_none() && !storage.data.join(skald_store::SQLITE_FILE).exists() {
        return Err(Failure::usage(format!("there is no store in {}", storage.data.display())));
    }
    let position = skald_projections::rebuild(&storage.open().await?, &kinds, |_, _| ()).await?;
    println!("Rebuilt the projections up to position {position}.");
    Ok(())
}
