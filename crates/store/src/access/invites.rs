//! Invites: codes that give tokens.

use skald_core::{GameId, Hash, Id, Role, Timestamp};

use super::tokens::require_token;
use super::{Repeat, lock_game, now_ms, take_role, take_time};
use crate::sql::{Row, Statement};
use crate::{Result, Store, cells};

/// The most open invites that one game may have.
pub const MAX_INVITES: usize = 1000;

/// An invite that is neither spent nor expired.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// To which game.
    pub game: GameId,
    /// What revokes it.
    pub id: Id,
    /// The role that it gives.
    pub role: Role,
    /// The actor that it gives, if it names one.
    pub actor: Option<Id>,
    /// How many tokens it gives in all.
    pub uses: u64,
    /// How many more.
    pub uses_left: u64,
    /// The id of the token or service key that issued it.
    pub issued_by: Option<Id>,
    /// When it was made.
    pub created_at: Timestamp,
    /// When it stops working.
    pub expires_at: Timestamp,
    /// When the tokens that it gives stop working.
    pub tokens_expire_at: Option<Timestamp>,
}

macro_rules! select_open_invites {
    ($rest:literal) => {
        concat!(
            "SELECT game, id, role, actor, uses, uses_left, issued_by, created_at, expires_at, tokens_expire_at
             FROM log_invites WHERE uses_left > 0 AND expires_at > $1 AND ",
            $rest
        )
    };
}

fn read(mut row: Row) -> Result<Invite> {
    Ok(Invite {
        game: row.take()?,
        id: row.take()?,
        role: take_role(&mut row)?,
        actor: row.take()?,
        uses: row.take()?,
        uses_left: row.take()?,
        issued_by: row.take()?,
        created_at: Timestamp::from_unix_ms(row.take()?),
        expires_at: Timestamp::from_unix_ms(row.take()?),
        tokens_expire_at: take_time(&mut row)?,
    })
}

impl Store {
    /// Stores an invite that the token `parent`, if any, issues. False: that is revoked, the game is
    /// gone or has [`MAX_INVITES`], or the code or the idempotency key is used.
    pub async fn add_invite(
        &self,
        digest: Hash,
        invite: Invite,
        parent: Option<&Id>,
        repeat: Option<&Repeat>,
    ) -> Result<bool> {
        let Invite {
            game,
            id,
            role,
            actor,
            uses,
            uses_left,
            issued_by,
            created_at,
            expires_at,
            tokens_expire_at,
        } = invite;
        let mut statements = vec![lock_game(game)];
        statements.extend(parent.map(|parent| require_token(game, parent)));
        statements.extend(repeat.map(Repeat::insert));
        statements.push(Statement::guard(
            "INSERT INTO log_invites
                 (digest, game, id, role, actor, uses, uses_left, issued_by, parent, created_at, expires_at, tokens_expire_at)
             SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12
             WHERE (SELECT count(*) FROM log_invites WHERE game = $2 AND uses_left > 0 AND expires_at > $10) < $13
             ON CONFLICT DO NOTHING",
            cells![
                digest, game, id, role.as_str(), actor, uses, uses_left, issued_by, parent.cloned(), created_at.unix_ms(),
                expires_at.unix_ms(), tokens_expire_at.map(Timestamp::unix_ms), MAX_INVITES
            ],
        ));
        self.transact(statements).await
    }

    /// The open invite whose code has this digest.
    pub async fn invite(&self, digest: Hash) -> Result<Option<Invite>> {
        self.row(select_open_invites!("digest = $2"), cells![now_ms(), digest])
            .await?
            .map(read)
            .transpose()
    }

    /// A game's open invites, the oldest first.
    pub async fn invites(&self, game: GameId) -> Result<Vec<Invite>> {
        let rows = self
            .query(
                select_open_invites!("game = $2 ORDER BY created_at, id"),
                cells![now_ms(), game],
            )
            .await?;
        rows.into_iter().map(read).collect()
    }

    /// Deletes an invite. False: the game has no such invite.
    pub async fn revoke_invite(&self, game: GameId, id: Id) -> Result<bool> {
        let delete = Statement::guard(
            "DELETE FROM log_invites WHERE game = $1 AND id = $2",
            cells![game, id],
        );
        self.transact(vec![lock_game(game), delete]).await
    }
}
