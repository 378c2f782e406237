//! The sources of scripts, by their hashes.

use skald_core::Hash;

use crate::sql::Statement;
use crate::{Result, Store, cells};

/// A script as it was installed.
pub struct StoredScript {
    /// The name of its file.
    pub file: String,
    /// Its text.
    pub source: String,
}

impl Store {
    /// Keeps a script of `kind` for good. One that is here already needs no write.
    pub async fn add_script(&self, kind: &str, file: &str, source: &str) -> Result<()> {
        let hash = Hash::of(source);
        if self.script(hash).await?.is_some() {
            return Ok(());
        }
        let sql = "INSERT INTO log_scripts (hash, kind, file, source) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        self.transact(vec![Statement::new(sql, cells![hash.to_string(), kind, file, source])])
            .await
            .map(drop)
    }

    /// The script with this hash.
    pub async fn script(&self, hash: Hash) -> Result<Option<StoredScript>> {
        let row = self
            .row("SELECT file, source FROM log_scripts WHERE hash = $1", cells![hash.to_string()])
            .await?;
        row.map(|mut row| Ok(StoredScript { file: row.take()?, source: row.take()? })).transpose()
    }

    /// Whether a script of `kind` was ever installed.
    pub async fn has_script_of(&self, kind: &str) -> Result<bool> {
        Ok(self
            .row("SELECT hash FROM log_scripts WHERE kind = $1 LIMIT 1", cells![kind])
            .await?
            .is_some())
    }
}
