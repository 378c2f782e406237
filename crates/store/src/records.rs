//! Reading one game's records. A page has at most `limit` of them, and fewer when they are large.

use std::mem::replace;

use skald_core::{HashedRecord, Id, Key, Revision, Timestamp, Version};

use crate::append::key_digest;
use crate::sql::{Cell, Row};
use crate::{Chain, Offset, Result, Store, StoredGame, cells};

/// A record that is not parsed yet, so that its reader can see first what that will cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredRecord {
    /// The game's version before it.
    pub before: Version,
    /// The game's version after it.
    pub version: Version,
    /// Its text.
    pub text: String,
}

impl From<&HashedRecord> for StoredRecord {
    fn from(hashed: &HashedRecord) -> Self {
        Self { before: hashed.version_before(), version: hashed.version, text: hashed.text.clone() }
    }
}

/// When a record was written, and by which rules.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
pub struct Stamp {
    /// Its time.
    pub at: Timestamp,
    /// Its revision.
    pub rules: Revision,
}

fn read(mut row: Row) -> Result<HashedRecord> {
    let (version, text): (Version, String) = (row.take()?, row.take()?);
    Ok(HashedRecord::from_stored(text, version)?)
}

impl Store {
    async fn hashed(&self, sql: &'static str, cells: Vec<Cell>) -> Result<Vec<HashedRecord>> {
        self.query(sql, cells).await?.into_iter().map(read).collect()
    }

    /// The stored text of the records that follow `after`.
    pub async fn texts(
        &self,
        chain: Chain,
        after: Offset,
        limit: usize,
    ) -> Result<Vec<(Offset, String)>> {
        let sql = "SELECT version, seq, body FROM log_records
                   WHERE chain = $1 AND (version, seq) > ($2, $3) ORDER BY version, seq LIMIT $4";
        let read =
            |mut row: Row| Ok((Offset { version: row.take()?, seq: row.take()? }, row.take()?));
        let rows = self.query(sql, cells![chain, after.version, after.seq, limit]).await?;
        rows.into_iter().map(read).collect()
    }

    /// The records that hold the events past `version`, up to the first that is missing.
    pub async fn eventful(
        &self,
        chain: Chain,
        version: Version,
        limit: usize,
    ) -> Result<Vec<StoredRecord>> {
        let sql = "SELECT version, events, body FROM log_records
                   WHERE chain = $1 AND version > $2 AND events > 0 ORDER BY version, seq LIMIT $3";
        let read = |mut row: Row| {
            let (version, events): (Version, u64) = (row.take()?, row.take()?);
            Ok(StoredRecord { before: version.minus(events), version, text: row.take()? })
        };
        let rows = self.query(sql, cells![chain, version, limit]).await?;
        let mut records = rows.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        let mut reached = version;
        let follows =
            |record: &&StoredRecord| record.before <= replace(&mut reached, record.version);
        records.truncate(records.iter().take_while(follows).count());
        Ok(records)
    }

    /// The time and the revision of a game's last record, unless that is gone or unreadable.
    pub async fn last_stamp(&self, game: &StoredGame) -> Result<Option<Stamp>> {
        let sql = "SELECT body FROM log_records WHERE chain = $1 AND version = $2 AND seq = $3";
        let Some(mut row) =
            self.row(sql, cells![game.chain, game.end.version, game.end.seq]).await?
        else {
            return Ok(None);
        };
        Ok(serde_json::from_str(&row.take::<String>()?).ok())
    }

    /// The records that come before `mark`, the latest first.
    pub async fn before(
        &self,
        chain: Chain,
        mark: Offset,
        limit: usize,
    ) -> Result<Vec<HashedRecord>> {
        let sql =
            "SELECT version, body FROM log_records WHERE chain = $1 AND version > 0 AND (version, seq) < ($2, $3)
                   ORDER BY version DESC, seq DESC LIMIT $4";
        self.hashed(sql, cells![chain, mark.version, mark.seq, limit]).await
    }

    /// The record that the holder of `token`, or else the admin, wrote with `key`.
    pub async fn keyed(
        &self,
        chain: Chain,
        token: Option<&Id>,
        key: &Key,
    ) -> Result<Option<HashedRecord>> {
        let sql = "SELECT version, body FROM log_records WHERE chain = $1 AND once = $2
                   UNION ALL
                   SELECT r.version, r.body FROM log_imported_keys k
                   JOIN log_records r ON r.chain = k.chain AND r.version = k.version AND r.seq = k.seq
                   WHERE k.chain = $1 AND k.digest = $2";
        let uses = self.hashed(sql, cells![chain, &key_digest(token, key)[..]]).await?;
        Ok(uses.into_iter().min_by_key(|hashed| hashed.record.seq))
    }
}
