//! Taking tokens back: one alone, or with all that it issued.

use skald_core::{GameId, Id, User};

use super::change_seats;
use crate::sql::{Cell, Statement};
use crate::{Result, Store, cells};

/// The token `$2` of the game `$1`, and all that descend from it.
const DESCENT: &str = "WITH RECURSIVE descent (id) AS (
        SELECT id FROM log_tokens WHERE game = $1 AND id = $2
        UNION SELECT t.id FROM log_tokens t JOIN descent d ON t.game = $1 AND t.parent = d.id
    ) SELECT id FROM descent";

/// A node that has one of the game's tokens cached can no longer append with it.
fn next_epoch(game: GameId) -> Statement {
    Statement::new("UPDATE log_games SET epoch = epoch + 1 WHERE id = $1", cells![game])
}

fn alone(cells: &[Cell]) -> Vec<Statement> {
    let adopt = |table| {
        let grandparent = "SELECT p.parent FROM log_tokens p WHERE p.game = $1 AND p.id = $2";
        let sql =
            format!("UPDATE {table} SET parent = ({grandparent}) WHERE game = $1 AND parent = $2");
        Statement::new(sql, cells.to_vec())
    };
    let delete =
        Statement::guard("DELETE FROM log_tokens WHERE game = $1 AND id = $2", cells.to_vec());
    vec![adopt("log_tokens"), adopt("log_invites"), delete]
}

fn with_descendants(cells: &[Cell]) -> Vec<Statement> {
    vec![
        Statement::new(
            format!("DELETE FROM log_invites WHERE game = $1 AND parent IN ({DESCENT})"),
            cells.to_vec(),
        ),
        Statement::guard(
            format!("DELETE FROM log_tokens WHERE game = $1 AND id IN ({DESCENT})"),
            cells.to_vec(),
        ),
    ]
}

impl Store {
    /// Deletes a token and starts its game's next epoch. With `cascade`, the tokens and invites that
    /// it issued go too, and so on down. False: the game has no such token.
    pub async fn revoke(&self, game: GameId, token: Id, cascade: bool) -> Result<bool> {
        let cells = cells![game, token];
        let deletes = if cascade { with_descendants(&cells) } else { alone(&cells) };
        self.transact([vec![next_epoch(game)], deletes, change_seats(game).into()].concat()).await
    }

    /// Some of the tokens of `user`, expired ones too.
    pub async fn some_tokens_of(&self, user: &User) -> Result<Vec<(GameId, Id)>> {
        let rows = self
            .query(
                "SELECT game, id FROM log_tokens WHERE user_id = $1 LIMIT 100",
                cells![user.clone()],
            )
            .await?;
        rows.into_iter().map(|mut row| Ok((row.take()?, row.take()?))).collect()
    }

    /// Deletes what is left of a user whose tokens are revoked.
    pub async fn forget_user(&self, user: &User) -> Result<()> {
        let sql = "DELETE FROM log_repeats WHERE user_id = $1";
        self.transact(vec![Statement::new(sql, cells![user.clone()])]).await?;
        self.purge_deleted().await
    }
}
