//! Erasure: one small transaction turns a game into a tombstone, and the rest is clearing up.
//!
//! The tombstone has a chain of its own that holds only `GameErased`. The feed looks records up
//! through the game's row, so the game's earlier positions become holes at once.

use std::sync::atomic::Ordering::SeqCst;

use serde_json::json;
use skald_core::{GameId, LifecycleEvent, Sender};

use crate::sql::Statement;
use crate::{Chain, Cursor, Result, Store, cells, wall_clock};

/// A game's rows in each projection's table that the migrations make. Erasure does not ask the
/// kinds, so that it is whole whichever of them a process hosts.
const PROJECTED_ROWS: [&str; 3] = ["games WHERE id", "fights WHERE game", "difficulty WHERE game"];

/// Puts a tombstone in place of game `id`, unless it has left the chain `old`.
///
/// The version is taken from the locked row, so a game that is busy on another node cannot outrun
/// its erasure.
fn tombstone(id: GameId, old: Chain) -> Result<Vec<Statement>> {
    // Only the feed reads this. A whole record would keep a hash of what was erased.
    let events = json!([{"type": LifecycleEvent::ERASED, "data": {}}]);
    let body = json!({"at": wall_clock(), "by": Sender::ADMIN, "events": events}).to_string();
    let mut statements = vec![
        // The head is locked first, as by every other writer of events.
        Statement::new("UPDATE log_head SET position = position + 1", Vec::new()),
        Statement::guard(
            "UPDATE log_games SET chain = $2, version = version + 1, seq = 1, epoch = epoch + 1,
                 name = NULL, secret = $3, asleep = 0, deadline = NULL, create_key = NULL, erased = 1
             WHERE chain = $1",
            cells![old, Chain::random()?, &[0_u8; 32][..]],
        ),
        Statement::new(
            "INSERT INTO log_feed (position, game, version, events, bytes, imported)
             SELECT position, id, version, 1, $2, 0 FROM log_head, log_games WHERE id = $1",
            cells![id, body.len()],
        ),
        Statement::new(
            "INSERT INTO log_records (chain, version, seq, events, body)
             SELECT chain, version, seq, 1, $2 FROM log_games WHERE id = $1",
            cells![id, body],
        ),
        old.orphan(),
        abandon_copies(id),
    ];
    statements.extend(crate::access::forget_game(id));
    Ok(statements)
}

/// Ends the imports and forks of game `id`, under way or cut short, and marks their chains for deletion.
fn abandon_copies(id: GameId) -> Statement {
    Statement::new("UPDATE log_loose_chains SET expires = 0 WHERE game = $1", cells![id])
}

impl Cursor {
    /// Deletes a game's rows from this cursor's tables. What leaves the live tables also leaves
    /// those of a rebuild, which may have been abandoned.
    pub fn unproject(self, id: GameId) -> Vec<Statement> {
        let (prefix, rest) = match self {
            Self::Projections => ("", Self::Rebuild.unproject(id)),
            Self::Rebuild => ("rebuild_", Vec::new()),
            Self::Relay | Self::FeedIndex => return Vec::new(),
        };
        // Whoever writes these tables holds their cursor first, so there is no deadlock on rows.
        let lock = "UPDATE log_cursors SET position = position WHERE name = $1";
        let deletes = PROJECTED_ROWS
            .map(|rows| Statement::new(format!("DELETE FROM {prefix}{rows} = $1"), cells![id]));
        [Statement::new(lock, cells![self.name()])].into_iter().chain(deletes).chain(rest).collect()
    }
}

impl Store {
    /// Takes a game out of the log, with its tokens, and gives the chain to [clear](Self::clear).
    /// None: there is no such game.
    pub async fn erase(&self, id: GameId) -> Result<Option<Chain>> {
        // It goes round again only if an import or another erasure has just changed the chain.
        while let Some(game) = self.game(id).await? {
            if self.transact(tombstone(id, game.chain)?).await? {
                return Ok(Some(game.chain));
            }
        }
        Ok(None)
    }

    /// Deletes what an erased game has left. If this is cut short, the [sweep](Self::sweep) and the
    /// projections finish it.
    pub async fn clear(&self, id: GameId, chain: Chain) -> Result<()> {
        self.discard(chain).await?;
        // Again, for a copy that began while the erasure was being committed.
        self.transact(vec![abandon_copies(id)]).await?;
        let copies = "SELECT chain FROM log_loose_chains WHERE game = $1";
        for mut row in self.query(copies, cells![id]).await? {
            self.discard(Chain(row.take()?)).await?;
        }
        // This may wait for a rebuild, which no game must do: so not while the head is locked.
        self.transact(Cursor::Projections.unproject(id)).await?;
        self.purge_deleted().await
    }

    /// Takes deleted rows out of the database's files, as far as the database allows. If a reader
    /// is in the way, the next [sweep](Self::sweep) tries again.
    pub async fn purge_deleted(&self) -> Result<()> {
        let purged = self.database.purge_deleted().await;
        if !matches!(purged, Ok(true)) {
            self.needs_purge.store(true, SeqCst);
        }
        purged.map(drop)
    }

    /// Up to `limit` erased games whose events may still be on NATS.
    pub async fn erased_but_relayed(&self, limit: usize) -> Result<Vec<GameId>> {
        let sql = "SELECT id FROM log_games WHERE erased = 1 ORDER BY id LIMIT $1";
        self.query(sql, cells![limit]).await?.into_iter().map(|mut row| row.take()).collect()
    }

    /// Notes that an erased game is gone from NATS too.
    pub async fn finish_erasure(&self, id: GameId) -> Result<()> {
        let sql = "UPDATE log_games SET erased = 2 WHERE id = $1 AND erased = 1";
        self.transact(vec![Statement::new(sql, cells![id])]).await.map(drop)
    }
}
