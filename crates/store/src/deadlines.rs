//! When each game is next due.

use skald_core::{GameId, Seq, Timestamp};

use crate::sql::{Row, Statement};
use crate::{Chain, Result, Store, cells};

impl Store {
    /// The `limit` earliest deadlines.
    pub async fn deadlines(&self, limit: usize) -> Result<Vec<(GameId, Timestamp)>> {
        let sql = "SELECT id, deadline FROM log_games WHERE deadline IS NOT NULL ORDER BY deadline LIMIT $1";

        self.query(sql, cells![limit]).await?.into_iter().map(read).collect()
    }

    /// Puts off the deadline `due` of a game that cannot be ticked, so that it starves no other.
    pub async fn defer(&self, id: GameId, due: Timestamp, until: Timestamp) -> Result<()> {
        let sql = "UPDATE log_games SET deadline = $3 WHERE id = $1 AND deadline = $2";
        let deferral = Statement::new(sql, cells![id, due.unix_ms(), until.unix_ms()]);
        self.transact(vec![deferral]).await.map(drop)
    }

    /// Up to `limit` deadlines that come after `after`, which is the last of the page before.
    pub async fn deadlines_after(
        &self,
        (id, due): (GameId, Timestamp),
        limit: usize,
    ) -> Result<Vec<(GameId, Timestamp)>> {
        let sql =
            "SELECT id, deadline FROM log_games WHERE deadline >= $2 AND (deadline > $2 OR id > $1)
                   ORDER BY deadline, id LIMIT $3";
        self.query(sql, cells![id, due.unix_ms(), limit]).await?.into_iter().map(read).collect()
    }

    /// Stops a game's time until its next command, unless it has a record past `seq`.
    pub async fn put_to_sleep(&self, chain: Chain, seq: Seq) -> Result<()> {
        let sql = "UPDATE log_games SET asleep = 1, deadline = NULL WHERE chain = $1 AND seq = $2";
        self.transact(vec![Statement::new(sql, cells![chain, seq])]).await.map(drop)
    }
}

fn read(mut row: Row) -> Result<(GameId, Timestamp)> {
    Ok((row.take()?, Timestamp::from_unix_ms(row.take()?)))
}
