//! The idempotency keys of requests that make a secret.

use skald_core::{Hash, User};

use super::{DAY_MS, now_ms};
use crate::sql::Statement;
use crate::{Result, Store, cells};

const KEPT_MS: i64 = 7 * DAY_MS;

/// The random part of a secret. It is of no use without the server's signing key.
pub type Salt = [u8; 32];

/// A request that may be repeated.
#[derive(Clone)]
pub struct Repeat {
    /// A digest of its sender, its route and its idempotency key.
    pub once: Hash,
    /// A digest of what it asked.
    pub request: Hash,
    /// What its secret is made from.
    pub salt: Salt,
    /// Whom it is about, so that it is forgotten with them.
    pub user: Option<User>,
}

impl Repeat {
    pub(super) fn insert(&self) -> Statement {
        Statement::guard(
            "INSERT INTO log_repeats (once, request, salt, user_id, expires_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT DO NOTHING",
            cells![self.once, self.request, &self.salt[..], self.user.clone(), now_ms() + KEPT_MS],
        )
    }
}

impl Store {
    /// The digest of the request that first used the key `once`, and its salt.
    pub async fn first_use(&self, once: Hash) -> Result<Option<(Hash, Salt)>> {
        let row =
            self.row("SELECT request, salt FROM log_repeats WHERE once = $1", cells![once]).await?;
        row.map(|mut row| Ok((Hash::from_bytes(row.take()?), row.take()?))).transpose()
    }
}
