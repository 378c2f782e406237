//! The heroes' purses, and the events that have been paid into them.

use std::path::Path;

use rusqlite::{Connection, Result};
use serde::Deserialize;

/// What this service needs of a `FightWon` CloudEvent.
#[derive(Deserialize)]
pub(crate) struct Win {
    pub(crate) id: String,
    source: String,
    #[serde(default)]
    imported: bool,
    data: Fight,
}

#[derive(Deserialize)]
struct Fight {
    actor: String,
    reward: Reward,
}

#[derive(Deserialize)]
struct Reward {
    xp: u32,
    gp: u32,
}

pub(crate) struct Ledger(Connection);

impl Ledger {
    pub(crate) fn open(file: &Path) -> Result<Self> {
        let connection = Connection::open(file)?;
        connection.execute_batch(
            "CREATE TABLE IF NOT EXISTS paid (event TEXT PRIMARY KEY);
             CREATE TABLE IF NOT EXISTS purses (
                 game TEXT, actor TEXT, xp INTEGER NOT NULL, gp INTEGER NOT NULL,
                 PRIMARY KEY (game, actor))",
        )?;
        Ok(Self(connection))
    }

    /// Pays for `win` if that is due, and says what it did.
    ///
    /// The event's id commits with the payment, so a crash leaves both or neither. The stream's
    /// sequence would not do as the key: it starts again when the stream is refilled.
    pub(crate) fn settle(&mut self, win: &Win) -> Result<&'static str> {
        if win.imported {
            return Ok("imported");
        }
        let transaction = self.0.transaction()?;
        if transaction.execute("INSERT OR IGNORE INTO paid VALUES (?)", [&win.id])? == 0 {
            return Ok("duplicate");
        }
        let Fight { actor, reward } = &win.data;
        transaction.execute(
            "INSERT INTO purses VALUES (?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET xp = xp + excluded.xp, gp = gp + excluded.gp",
            (win.source.trim_start_matches("/skald/games/"), actor, reward.xp, reward.gp),
        )?;
        transaction.commit()?;
        Ok("paid")
    }
}
