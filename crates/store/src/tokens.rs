//! Game tokens. The store holds only their digests.

use skald_core::{GameId, Hash, Id, Role, Sender};

use crate::sql::Statement;
use crate::{Error, Result, Store, cells};

/// The most tokens that one game may have at a time.
pub const MAX_TOKENS: usize = 10_000;

/// What a token lets its holder be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    /// In which game.
    pub game: GameId,
    /// As whom, with the token's id.
    pub sender: Sender,
}

impl Store {
    /// Stores a token. False: the game is gone, or has [`MAX_TOKENS`].
    pub async fn grant(&self, digest: Hash, Grant { game, sender }: Grant) -> Result<bool> {
        // Touching the game's row makes this wait for an erasure, and an erasure for this.
        let lock = Statement::guard(
            "UPDATE log_games SET epoch = epoch WHERE id = $1 AND erased = 0",
            cells![game],
        );
        let insert = Statement::guard(
            "INSERT INTO log_tokens (digest, game, id, role, actor) SELECT $1, $2, $3, $4, $5
             WHERE (SELECT count(*) FROM log_tokens WHERE game = $2) < $6",
            cells![digest, game, sender.token, sender.role.as_str(), sender.actor, MAX_TOKENS],
        );
        self.transact(vec![lock, insert]).await
    }

    /// What the token with this digest grants, and its game's [epoch](crate::StoredGame::epoch).
    pub async fn granted(&self, digest: Hash) -> Result<Option<(Grant, u64)>> {
        let sql = "SELECT t.game, t.role, t.actor, t.id, g.epoch
                   FROM log_tokens t JOIN log_games g ON g.id = t.game WHERE t.digest = $1";
        let Some(mut row) = self.row(sql, cells![digest]).await? else { return Ok(None) };
        let (game, role): (GameId, String) = (row.take()?, row.take()?);
        let role: Role = serde_json::from_value(role.into()).map_err(Error::damaged)?;
        let sender = Sender { role, actor: row.take()?, token: row.take()? };
        Ok(Some((Grant { game, sender }, row.take()?)))
    }

    /// Deletes a token and starts its game's next epoch. False: the game has no such token.
    pub async fn revoke(&self, game: GameId, token: Id) -> Result<bool> {
        self.transact(vec![
            Statement::new("UPDATE log_games SET epoch = epoch + 1 WHERE id = $1", cells![game]),
            Statement::guard(
                "DELETE FROM log_tokens WHERE game = $1 AND id = $2",
                cells![game, token],
            ),
        ])
        .await
    }
}
