//! Where the log is.

use std::path::{Path, PathBuf};

use clap::Args;
use skald_store::Store;

use crate::Failure;

#[derive(Args, Clone)]
pub(crate) struct Storage {
    /// The folder for the SQLite store and the keys
    #[arg(long, env = "SKALD_DATA", value_name = "DIR", default_value = "./skald-data")]
    pub(crate) data: PathBuf,

    /// Keep the log in Postgres: postgres://USER:PASSWORD@HOST/DATABASE
    #[arg(long, env = "SKALD_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,
}

impl Storage {
    /// The URL of the Postgres database. An empty one, as deployment templates leave it, is none.
    pub(crate) fn postgres(&self) -> Option<&str> {
        self.database.as_deref().filter(|url| !url.is_empty())
    }

    /// The folder of a SQLite store that is there. To make an empty one would hide a slip in its name.
    pub(crate) fn existing_folder(&self) -> Result<&Path, Failure> {
        match self.data.join(skald_store::SQLITE_FILE).exists() {
            true => Ok(&self.data),
            false => Err(Failure::usage(format!("there is no store in {}", self.data.display()))),
        }
    }

    pub(crate) async fn open(&self) -> Result<Store, Failure> {
        let opened = match self.postgres() {
            Some(url) => Store::postgres(url).await,
            None => Store::sqlite(&self.data).await,
        };
        Ok(opened?)
    }
}
