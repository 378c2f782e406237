//! Who may come in: tokens, service keys and invites, of which only digests are stored; the games
//! that wait for players; and who is present.

mod invites;
mod keys;
mod lobby;
mod presence;
mod repeats;
mod revocation;
mod tokens;

use std::collections::HashSet;

pub use invites::{Invite, MAX_INVITES};
pub use keys::{MAX_KEYS, ServiceKey};
pub use repeats::{Repeat, Salt};
use skald_core::{GameId, Role, Timestamp};
pub use tokens::{Grant, Granted, MAX_TOKENS, Terms, UserGame};

use crate::sql::{Row, Statement};
use crate::{Error, Result, Store, cells, wall_clock};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

fn now_ms() -> i64 {
    wall_clock().unix_ms()
}

fn take_time(row: &mut Row) -> Result<Option<Timestamp>> {
    Ok(row.take::<Option<i64>>()?.map(Timestamp::from_unix_ms))
}

fn take_role(row: &mut Row) -> Result<Role> {
    serde_json::from_value(row.take::<String>()?.into()).map_err(Error::damaged)
}

/// Whoever changes who may come into a game holds its row first, as its erasure does.
fn lock_game(game: GameId) -> Statement {
    Statement::guard(
        "UPDATE log_games SET epoch = epoch WHERE id = $1 AND erased = 0",
        cells![game],
    )
}

fn next_access_epoch() -> Statement {
    Statement::new("UPDATE log_access SET epoch = epoch + 1", Vec::new())
}

/// Has every node look up again whom users act as in `game`.
fn change_seats(game: GameId) -> [Statement; 2] {
    let note =
        "INSERT INTO log_seat_changes (game, epoch) VALUES ($1, (SELECT epoch FROM log_access))
                ON CONFLICT (game) DO UPDATE SET epoch = excluded.epoch";
    [next_access_epoch(), Statement::new(note, cells![game])]
}

/// Deletes all of the above that belongs to `game`, but for presence, which ends with its streams.
pub(crate) fn forget_game(game: GameId) -> [Statement; 4] {
    ["log_tokens", "log_invites", "log_lobby", "log_seat_changes"]
        .map(|table| Statement::new(format!("DELETE FROM {table} WHERE game = $1"), cells![game]))
}

impl Store {
    /// A number that rises when a service key is revoked, or a user's token is issued or revoked.
    pub async fn access_epoch(&self) -> Result<u64> {
        let row = self.row("SELECT epoch FROM log_access", Vec::new()).await?;
        row.ok_or_else(|| Error::damaged("log_access is empty"))?.take()
    }

    /// The games in which users' tokens may have changed after the access epoch `known`.
    pub async fn seats_changed_since(&self, known: u64) -> Result<HashSet<GameId>> {
        let rows =
            self.query("SELECT game FROM log_seat_changes WHERE epoch > $1", cells![known]).await?;
        rows.into_iter().map(|mut row| row.take()).collect()
    }

    /// Deletes some of what has expired. Nothing relies on this but the size of the tables.
    pub(crate) async fn sweep_expired(&self) -> Result<()> {
        let (now, yesterday) = (now_ms(), now_ms() - DAY_MS);
        for (table, key, condition, time) in [
            ("log_tokens", "digest", "expires_at < $1", yesterday),
            ("log_keys", "digest", "expires_at < $1", yesterday),
            ("log_invites", "digest", "expires_at < $1", yesterday),
            ("log_repeats", "once", "expires_at < $1", now),
            ("log_lobby", "game", "seen_at < $1", yesterday),
            (
                "log_presence",
                "node",
                "node IN (SELECT id FROM log_nodes WHERE expires_at < $1)",
                yesterday,
            ),
            (
                "log_nodes",
                "id",
                "expires_at < $1 AND id NOT IN (SELECT node FROM log_presence)",
                yesterday,
            ),
        ] {
            let expired = format!("SELECT {key} FROM {table} WHERE {condition} LIMIT 5000");
            // An idle server writes nothing.
            if !self.query(expired.clone(), cells![time]).await?.is_empty() {
                let delete = format!("DELETE FROM {table} WHERE {key} IN ({expired})");
                self.transact(vec![Statement::new(delete, cells![time])]).await?;
            }
        }
        Ok(())
    }
}
