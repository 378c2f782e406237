//! Service keys.

use skald_core::{Hash, Id, Name, Timestamp};

use super::{Repeat, next_access_epoch, now_ms, take_time};
use crate::sql::{Row, Statement};
use crate::{Result, Store, cells};

/// The most service keys that there may be at a time.
pub const MAX_KEYS: usize = 1000;

/// What is known of a service key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServiceKey {
    /// What the log calls it.
    pub id: Id,
    /// What people call it.
    pub name: Name,
    /// What it may do, as a JSON array.
    pub scopes: String,
    /// When it was made.
    pub created_at: Timestamp,
    /// When it stops working.
    pub expires_at: Option<Timestamp>,
}

macro_rules! select_live_keys {
    ($rest:literal) => {
        concat!(
            "SELECT id, name, scopes, created_at, expires_at FROM log_keys
             WHERE (expires_at IS NULL OR expires_at > $1) ",
            $rest
        )
    };
}

fn read(mut row: Row) -> Result<ServiceKey> {
    Ok(ServiceKey {
        id: row.take()?,
        name: row.take()?,
        scopes: row.take()?,
        created_at: Timestamp::from_unix_ms(row.take()?),
        expires_at: take_time(&mut row)?,
    })
}

impl Store {
    /// Stores a key. False: there are [`MAX_KEYS`], or the idempotency key is used.
    pub async fn add_key(
        &self,
        digest: Hash,
        key: ServiceKey,
        repeat: Option<&Repeat>,
    ) -> Result<bool> {
        let ServiceKey { id, name, scopes, created_at, expires_at } = key;
        let insert = Statement::guard(
            "INSERT INTO log_keys (digest, id, name, scopes, created_at, expires_at) SELECT $1, $2, $3, $4, $5, $6
             WHERE (SELECT count(*) FROM log_keys WHERE expires_at IS NULL OR expires_at > $5) < $7",
            cells![digest, id, name, scopes, created_at.unix_ms(), expires_at.map(Timestamp::unix_ms), MAX_KEYS],
        );
        self.transact(repeat.map(Repeat::insert).into_iter().chain([insert]).collect()).await
    }

    /// The live key with this digest.
    pub async fn key(&self, digest: Hash) -> Result<Option<ServiceKey>> {
        self.row(select_live_keys!("AND digest = $2"), cells![now_ms(), digest])
            .await?
            .map(read)
            .transpose()
    }

    /// Every live key, the oldest first.
    pub async fn keys(&self) -> Result<Vec<ServiceKey>> {
        let rows =
            self.query(select_live_keys!("ORDER BY created_at, id"), cells![now_ms()]).await?;
        rows.into_iter().map(read).collect()
    }

    /// Deletes a key. False: there is no such key.
    pub async fn revoke_key(&self, id: Id) -> Result<bool> {
        self.transact(vec![
            Statement::guard("DELETE FROM log_keys WHERE id = $1", cells![id]),
            next_access_epoch(),
        ])
        .await
    }
}
