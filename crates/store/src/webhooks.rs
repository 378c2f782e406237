//! The endpoints that events are posted to, and how far each has come.

use skald_core::{GameId, Id, Position};

use crate::sql::{Row, Statement};
use crate::{Error, Result, Store, cells, wall_clock};

/// The most webhooks that there may be at a time.
pub const MAX_WEBHOOKS: usize = 100;

/// An endpoint, and what it wants.
#[derive(Clone)]
pub struct Webhook {
    /// What deletes it.
    pub id: Id,
    /// Where events go. It may hold a password.
    pub url: String,
    /// What signs them.
    pub secret: [u8; 32],
    /// The kinds of game that it wants; None for all.
    pub kinds: Option<Vec<String>>,
    /// The types of event that it wants; None for all.
    pub types: Option<Vec<String>>,
    /// All that it wants up to here has been delivered.
    pub position: Position,
    /// Why the event after that is not delivered yet.
    pub last_error: Option<String>,
}

fn take_list(row: &mut Row) -> Result<Option<Vec<String>>> {
    row.take::<Option<String>>()?
        .map(|list| serde_json::from_str(&list).map_err(Error::damaged))
        .transpose()
}

fn read(mut row: Row) -> Result<Webhook> {
    Ok(Webhook {
        id: row.take()?,
        url: row.take()?,
        secret: row.take()?,
        kinds: take_list(&mut row)?,
        types: take_list(&mut row)?,
        position: row.take()?,
        last_error: row.take()?,
    })
}

impl Store {
    /// Stores a webhook. False: there are [`MAX_WEBHOOKS`].
    pub async fn add_webhook(
        &self,
        Webhook { id, url, secret, kinds, types, position, .. }: Webhook,
    ) -> Result<bool> {
        let [kinds, types] =
            [kinds, types].map(|list| list.map(|list| serde_json::json!(list).to_string()));
        let insert = Statement::guard(
            "INSERT INTO log_webhooks (id, url, secret, kinds, types, position, created_at)
             SELECT $1, $2, $3, $4, $5, $6, $7 WHERE (SELECT count(*) FROM log_webhooks) < $8",
            cells![
                id,
                url,
                &secret[..],
                kinds,
                types,
                position,
                wall_clock().unix_ms(),
                MAX_WEBHOOKS
            ],
        );
        self.transact(vec![insert]).await
    }

    /// Every webhook, the oldest first.
    pub async fn webhooks(&self) -> Result<Vec<Webhook>> {
        let sql = "SELECT id, url, secret, kinds, types, position, last_error FROM log_webhooks ORDER BY created_at, id";
        self.query(sql, Vec::new()).await?.into_iter().map(read).collect()
    }

    /// Deletes a webhook. False: there is no such webhook.
    pub async fn delete_webhook(&self, id: Id) -> Result<bool> {
        self.transact(vec![Statement::guard("DELETE FROM log_webhooks WHERE id = $1", cells![id])])
            .await
    }

    /// Whether `game` has been erased. None: the webhook has been deleted.
    pub async fn is_erased_for(&self, webhook: &Id, game: GameId) -> Result<Option<bool>> {
        let sql = "SELECT (SELECT count(*) FROM log_games WHERE id = $2 AND erased > 0) FROM log_webhooks WHERE id = $1";
        self.row(sql, cells![webhook.clone(), game]).await?.map(|mut row| row.take()).transpose()
    }

    /// Notes how far a webhook has come, unless another process has taken it further.
    pub async fn save_webhook(
        &self,
        id: &Id,
        position: Position,
        last_error: Option<&str>,
    ) -> Result<()> {
        let sql = "UPDATE log_webhooks SET position = $2, last_error = $3 WHERE id = $1 AND position <= $2";
        self.transact(vec![Statement::new(sql, cells![id.clone(), position, last_error])])
            .await
            .map(drop)
    }
}
