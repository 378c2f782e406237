//! Deleting chains that no game has, a little at a time, so that no other game waits.

use std::sync::atomic::Ordering::SeqCst;

use crate::sql::Statement;
use crate::{Chain, Result, Store, cells, wall_clock};

const RECORDS_AT_ONCE: usize = 512;

impl Chain {
    /// Marks this chain for deletion. It belongs in the transaction that takes it from its game.
    pub(crate) fn orphan(self) -> Statement {
        Statement::new("INSERT INTO log_loose_chains (chain, expires) VALUES ($1, 0)", cells![self])
    }
}

impl Store {
    /// Deletes the records and snapshots of a chain, unless a game has it.
    pub async fn discard(&self, chain: Chain) -> Result<()> {
        let claim = "UPDATE log_loose_chains SET expires = 0 WHERE chain = $1";
        if !self.transact(vec![Statement::guard(claim, cells![chain])]).await? {
            return Ok(());
        }
        self.needs_purge.store(true, SeqCst);
        // Deleting rows makes SQLite move their neighbours, and leave copies where `secure_delete`
        // does not look. Shrinking a row moves nothing, so all are first blanked and put out of sight.
        if !self.is_shared() {
            let blank = "UPDATE log_records SET body = '', once = NULL, version = -1";
            self.in_steps(chain, 0, blank).await?;
        }
        self.in_steps(chain, -1, "DELETE FROM log_records").await?;
        let some_keys = "DELETE FROM log_imported_keys WHERE chain = $1 AND digest IN
                         (SELECT digest FROM log_imported_keys WHERE chain = $1 ORDER BY digest LIMIT $2)";
        while self
            .transact(vec![Statement::guard(some_keys, cells![chain, RECORDS_AT_ONCE])])
            .await?
        {}
        let forget =
            |table| Statement::new(format!("DELETE FROM {table} WHERE chain = $1"), cells![chain]);
        self.transact(vec![forget("log_snapshots"), forget("log_loose_chains")]).await.map(drop)
    }

    /// Applies `change` to a chain's records from version `lowest` on, and deletes their snapshots.
    async fn in_steps(&self, chain: Chain, lowest: i64, change: &str) -> Result<()> {
        // From the end backwards: whoever still reads the chain finds it short, never with a hole.
        let mut end = (i64::MAX, i64::MAX);
        while end != (lowest, 0) {
            let sql = "SELECT version, seq FROM log_records
                       WHERE chain = $1 AND version >= $2 AND (version, seq) < ($3, $4)
                       ORDER BY version DESC, seq DESC LIMIT 1 OFFSET $5";
            let start =
                match self.row(sql, cells![chain, lowest, end.0, end.1, RECORDS_AT_ONCE]).await? {
                    Some(mut row) => (row.take()?, row.take()?),
                    None => (lowest, 0),
                };
            let step = [change, "DELETE FROM log_snapshots"].map(|change| {
                let range = "(version, seq) >= ($2, $3) AND (version, seq) < ($4, $5)";
                let sql = format!("{change} WHERE chain = $1 AND {range}");
                Statement::new(sql, cells![chain, start.0, start.1, end.0, end.1])
            });
            self.transact(step.into()).await?;
            end = start;
        }
        Ok(())
    }

    /// Discards the chains that a crash or an outage left with no game.
    pub async fn sweep(&self) -> Result<()> {
        let sql = "SELECT chain FROM log_loose_chains WHERE expires < $1 LIMIT 1";
        while let Some(mut row) = self.row(sql, cells![wall_clock().unix_ms()]).await? {
            self.discard(Chain(row.take()?)).await?;
        }
        self.sweep_expired().await?;
        if self.needs_purge.swap(false, SeqCst) { self.purge_deleted().await } else { Ok(()) }
    }
}
