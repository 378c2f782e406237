//! Game tokens: storing one, and finding them.

use skald_core::{GameId, Hash, Id, Name, Sender, Timestamp, User};

use super::{Repeat, Salt, change_seats, lock_game, now_ms, take_role, take_time};
use crate::sql::{Cell, Row, Statement};
use crate::{Result, Store, cells};

/// The most tokens that one game may have at a time.
pub const MAX_TOKENS: usize = 10_000;

/// What a token lets its holder be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    /// In which game.
    pub game: GameId,
    /// As whom, with the token's id.
    pub sender: Sender,
    /// What people call its holder.
    pub name: Option<Name>,
    /// The user who may act as it.
    pub user: Option<User>,
    /// The id of the token or service key that issued it.
    pub issued_by: Option<Id>,
    /// When it was issued, unless the first release did that.
    pub created_at: Option<Timestamp>,
    /// When it stops working.
    pub expires_at: Option<Timestamp>,
}

impl Grant {
    /// A token that never expires, and of whose holder nothing is known.
    pub fn new(game: GameId, sender: Sender) -> Self {
        Self {
            game,
            sender,
            name: None,
            user: None,
            issued_by: None,
            created_at: None,
            expires_at: None,
        }
    }
}

/// A live token, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Granted {
    /// The digest of its secret.
    pub digest: Hash,
    /// What it grants.
    pub grant: Grant,
    /// Its game's [epoch](crate::StoredGame::epoch).
    pub epoch: u64,
    /// Its game's kind.
    pub kind: String,
    /// What makes its secret again, if a user took it as their seat.
    pub salt: Option<Salt>,
}

/// What must hold, and what else happens, as a token is stored.
#[derive(Default)]
pub struct Terms {
    /// A token of the game that must not have been revoked. A cascade from it takes this one too.
    pub parent: Option<Id>,
    /// The digest of an invite, of which this spends a use, and whose parent it has.
    pub invite: Option<Hash>,
    /// Whether no live token may have its actor.
    pub needs_free_seat: bool,
    /// What makes its secret again. With this, its user must have no such seat yet by the same invite.
    pub salt: Option<Salt>,
    /// An idempotency key that must be unused.
    pub repeat: Option<Repeat>,
}

/// A game in which a user has a token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserGame {
    /// The newest token that they have in it.
    pub token: Granted,
    /// What people call the game.
    pub name: Option<Name>,
}

macro_rules! select_live_tokens {
    ($rest:literal) => {
        concat!(
            "SELECT t.digest, t.game, t.role, t.actor, t.id, t.name, t.user_id, t.issued_by, t.created_at,
                 t.expires_at, g.epoch, g.kind, t.salt, g.name
             FROM log_tokens t JOIN log_games g ON g.id = t.game
             WHERE (t.expires_at IS NULL OR t.expires_at > $1) AND ",
            $rest
        )
    };
}

fn read(row: &mut Row) -> Result<Granted> {
    let digest = Hash::from_bytes(row.take()?);
    let grant = Grant {
        game: row.take()?,
        sender: Sender { role: take_role(row)?, actor: row.take()?, token: row.take()? },
        name: row.take()?,
        user: row.take()?,
        issued_by: row.take()?,
        created_at: take_time(row)?,
        expires_at: take_time(row)?,
    };
    Ok(Granted { digest, grant, epoch: row.take()?, kind: row.take()?, salt: row.take()? })
}

/// A statement that passes only if `condition` holds of the game `$1`.
pub(super) fn require(condition: &str, cells: Vec<Cell>) -> Statement {
    Statement::guard(
        format!("UPDATE log_games SET epoch = epoch WHERE id = $1 AND {condition}"),
        cells,
    )
}

pub(super) fn require_token(game: GameId, token: &Id) -> Statement {
    require(
        "EXISTS (SELECT 1 FROM log_tokens WHERE game = $1 AND id = $2)",
        cells![game, token.clone()],
    )
}

impl Terms {
    fn guards(&self, Grant { game, sender, user, .. }: &Grant) -> Vec<Statement> {
        let (game, now) = (*game, now_ms());
        let mut guards =
            Vec::from_iter(self.parent.iter().map(|parent| require_token(game, parent)));
        let none_has = |what: &str| {
            let live = "game = $1 AND (expires_at IS NULL OR expires_at > $2)";
            format!("NOT EXISTS (SELECT 1 FROM log_tokens WHERE {live} AND {what})")
        };
        if self.needs_free_seat {
            guards.push(require(&none_has("actor = $3"), cells![game, now, sender.actor.clone()]));
        }
        if self.salt.is_some() {
            guards.push(match self.invite {
                Some(invite) => require(
                    &none_has("user_id = $3 AND invite = $4"),
                    cells![game, now, user.clone(), invite],
                ),
                None => require(
                    &none_has("user_id = $3 AND salt IS NOT NULL"),
                    cells![game, now, user.clone()],
                ),
            });
        }
        guards.extend(self.invite.map(|invite| {
            let sql = "UPDATE log_invites SET uses_left = uses_left - 1
                       WHERE digest = $1 AND uses_left > 0 AND expires_at > $2";
            Statement::guard(sql, cells![invite, now])
        }));
        guards.extend(self.repeat.as_ref().map(Repeat::insert));
        guards
    }
}

impl Store {
    /// Stores a token. False: the game is gone or has [`MAX_TOKENS`], or the `terms` are not met.
    pub async fn grant(&self, digest: Hash, grant: &Grant, terms: &Terms) -> Result<bool> {
        let Grant { game, sender, name, user, issued_by, created_at, expires_at } = grant.clone();
        let mut statements = vec![lock_game(game)];
        statements.extend(terms.guards(grant));
        let is_users = user.is_some();
        let [created_at, expires_at] =
            [created_at, expires_at].map(|time| time.map(Timestamp::unix_ms));
        let salt = terms.salt.as_ref().map(|salt| &salt[..]);
        statements.push(Statement::guard(
            "INSERT INTO log_tokens
                 (digest, game, id, role, actor, name, user_id, issued_by, created_at, expires_at, invite, salt, parent)
             SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12,
                 coalesce((SELECT parent FROM log_invites WHERE digest = $11), $13)
             WHERE (SELECT count(*) FROM log_tokens WHERE game = $2 AND (expires_at IS NULL OR expires_at > $14)) < $15",
            cells![
                digest, game, sender.token, sender.role.as_str(), sender.actor, name, user, issued_by, created_at,
                expires_at, terms.invite, salt, terms.parent.clone(), now_ms(), MAX_TOKENS
            ],
        ));
        statements.extend(is_users.then(|| change_seats(game)).into_iter().flatten());
        self.transact(statements).await
    }

    async fn live_tokens(&self, sql: &'static str, rest: Vec<Cell>) -> Result<Vec<Granted>> {
        let rows = self.query(sql, [cells![now_ms()], rest].concat()).await?;
        rows.into_iter().map(|mut row| read(&mut row)).collect()
    }

    /// The live token with this digest.
    pub async fn granted(&self, digest: Hash) -> Result<Option<Granted>> {
        Ok(self.live_tokens(select_live_tokens!("t.digest = $2"), cells![digest]).await?.pop())
    }

    /// Up to `limit` of a game's live tokens, in the order of their ids.
    pub async fn tokens(
        &self,
        game: GameId,
        after: Option<&Id>,
        limit: usize,
    ) -> Result<Vec<Granted>> {
        let sql = select_live_tokens!("t.game = $2 AND t.id > $3 ORDER BY t.id LIMIT $4");
        self.live_tokens(sql, cells![game, after.map_or("", Id::as_str), limit]).await
    }

    /// The actors that a game's live tokens play, or that its open invites keep for somebody.
    pub async fn taken_seats(&self, game: GameId) -> Result<Vec<Id>> {
        let sql = "SELECT actor FROM log_tokens
                   WHERE game = $1 AND actor IS NOT NULL AND (expires_at IS NULL OR expires_at > $2)
                   UNION SELECT actor FROM log_invites
                   WHERE game = $1 AND actor IS NOT NULL AND uses_left > 0 AND expires_at > $2";
        self.query(sql, cells![game, now_ms()])
            .await?
            .into_iter()
            .map(|mut row| row.take())
            .collect()
    }

    /// The newest live token that `user` has in `game`.
    pub async fn token_of_user(&self, user: &User, game: GameId) -> Result<Option<Granted>> {
        let sql = select_live_tokens!(
            "t.user_id = $2 AND t.game = $3 ORDER BY t.created_at DESC, t.id DESC LIMIT 1"
        );
        Ok(self.live_tokens(sql, cells![user.clone(), game]).await?.pop())
    }

    /// The live token that `user` got for the invite with this digest.
    pub async fn seat_by_invite(&self, user: &User, invite: Hash) -> Result<Option<Granted>> {
        let sql = select_live_tokens!("t.user_id = $2 AND t.invite = $3");
        Ok(self.live_tokens(sql, cells![user.clone(), invite]).await?.pop())
    }

    /// The live token that `user` has taken in a game of `kind` that still has a free seat, and in
    /// which somebody was seen `since`.
    pub async fn seat_in_lobby(
        &self,
        user: &User,
        kind: &str,
        since: Timestamp,
    ) -> Result<Option<Granted>> {
        let sql = select_live_tokens!(
            "t.user_id = $2 AND t.salt IS NOT NULL
             AND t.game IN (SELECT game FROM log_lobby WHERE kind = $3 AND seen_at > $4) LIMIT 1"
        );
        Ok(self.live_tokens(sql, cells![user.clone(), kind, since.unix_ms()]).await?.pop())
    }

    /// Up to `limit` of the games in which `user` has a live token, the oldest first.
    pub async fn games_of_user(
        &self,
        user: &User,
        after: Option<GameId>,
        limit: usize,
    ) -> Result<Vec<UserGame>> {
        let sql = select_live_tokens!(
            "t.user_id = $2 AND t.game > $3 AND t.id = (
                 SELECT n.id FROM log_tokens n
                 WHERE n.user_id = $2 AND n.game = t.game AND (n.expires_at IS NULL OR n.expires_at > $1)
                 ORDER BY n.created_at DESC, n.id DESC LIMIT 1
             ) ORDER BY t.game LIMIT $4"
        );
        let after = after.map(|game| game.to_string()).unwrap_or_default();
        let rows = self.query(sql, cells![now_ms(), user.clone(), after, limit]).await?;
        rows.into_iter()
            .map(|mut row| Ok(UserGame { token: read(&mut row)?, name: row.take()? }))
            .collect()
    }
}
