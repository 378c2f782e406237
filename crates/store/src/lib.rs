//! Skald's durable log, on SQLite and Postgres.
//!
//! The two databases sit behind one small trait: run a query, run a transaction, append with group
//! commit, hold a lease. Everything that [`Store`] does is written once, on top of it.
//!
//! An inner part of the `skald` binary, with no API of its own: any release may change it.
#![doc(hidden)]

mod access;
mod append;
mod chain;
mod copy;
mod database;
mod deadlines;
mod erase;
mod error;
mod feed;
mod game_feed;
mod games;
mod health;
mod load;
mod memory;
mod orphans;
mod postgres;
mod records;
mod scripts;
pub mod sql;
mod sqlite;
mod staging;
mod webhooks;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use access::{
    Grant, Granted, Invite, MAX_INVITES, MAX_KEYS, MAX_TOKENS, Repeat, Salt, ServiceKey, Terms,
    UserGame,
};
pub use append::Append;
pub use chain::{Chain, Offset};
pub use copy::copy_to_postgres;
pub use database::Lease;
pub use error::Error;
pub use feed::{Cursor, FeedPage, Provenance};
pub use games::{Listed, StoredGame};
pub use load::{Backlog, Idle, Loaded};
pub use memory::{Reservation, read_with_memory, reserve_memory};
pub use records::{Stamp, StoredRecord};
pub use scripts::StoredScript;
use skald_core::{Position, Timestamp};
pub use sqlite::back_up;
pub use staging::Staging;
use tokio::sync::watch;
pub use webhooks::{MAX_WEBHOOKS, Webhook};

use crate::database::Database;
use crate::sql::{Cell, Row, Statement};

/// The name of the database in a SQLite store's folder.
pub const SQLITE_FILE: &str = "skald.db";

/// What a store's operation gives.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The log, with its tokens, deadlines and snapshots. Clones share one set of connections.
#[derive(Clone)]
pub struct Store {
    database: Arc<dyn Database>,
    head: HeadWatch,
    /// Whether deleted rows may be left in the files. At the start a crash may have left some.
    needs_purge: Arc<AtomicBool>,
    last_probe: Arc<health::LastProbe>,
}

/// The last position known to be committed.
#[derive(Clone, Default)]
struct HeadWatch(watch::Sender<Position>);

impl HeadWatch {
    /// Moves on to a position as a database holds it.
    fn reach_stored(&self, position: i64) {
        self.reach(Position::new(position.unsigned_abs()));
    }

    fn reach(&self, position: Position) {
        self.0.send_if_modified(|head| position > std::mem::replace(head, position.max(*head)));
    }
}

impl Store {
    /// Opens the SQLite store in `folder`, making it if need be, and locks it for this process.
    pub async fn sqlite(folder: &Path) -> Result<Self> {
        let head = HeadWatch::default();
        Self::on(Arc::new(sqlite::Sqlite::open(folder, head.clone())?), head).await
    }

    /// Opens the SQLite store in `folder` for reading alone, beside any process that writes it.
    pub async fn sqlite_for_reading(folder: &Path) -> Result<Self> {
        Self::on(Arc::new(sqlite::Sqlite::for_reading(folder)), HeadWatch::default()).await
    }

    /// Opens the store in the Postgres database at `url`, making its tables if need be.
    pub async fn postgres(url: &str) -> Result<Self> {
        let head = HeadWatch::default();
        Self::on(Arc::new(postgres::Postgres::open(url, head.clone()).await?), head).await
    }

    async fn on(database: Arc<dyn Database>, head: HeadWatch) -> Result<Self> {
        let store =
            Self { database, head, needs_purge: Arc::new(true.into()), last_probe: Arc::default() };
        store.head().await?;
        Ok(store)
    }

    /// Whether other processes may write to this store too.
    pub fn is_shared(&self) -> bool {
        self.database.is_shared()
    }

    /// The last position, as the database has it now.
    pub async fn head(&self) -> Result<Position> {
        let row = self.row("SELECT position FROM log_head", Vec::new()).await?;
        let head = row.ok_or_else(|| Error::damaged("log_head is empty"))?.take()?;
        self.head.reach(head);
        Ok(head)
    }

    /// The last position, which moves as this or any other process commits events.
    pub fn watch_head(&self) -> watch::Receiver<Position> {
        self.head.0.subscribe()
    }

    /// Takes the right to be the one process that does `job`, unless another has it.
    pub async fn lease(&self, job: &str) -> Result<Option<Lease>> {
        self.database.lease(job).await
    }

    /// Runs a query that both databases understand. It stops early once the rows hold
    /// [`sql::PAGE_BYTES`], so page until a query gives nothing.
    pub async fn query(&self, sql: impl Into<sql::Text>, cells: Vec<Cell>) -> Result<Vec<Row>> {
        self.database.query(Statement::new(sql, cells)).await
    }

    /// Runs `statements` durably, all or none. False: a [guard](Statement::guard) changed no row.
    pub async fn transact(&self, statements: Vec<Statement>) -> Result<bool> {
        self.database.transact(statements).await
    }

    async fn row(&self, sql: &'static str, cells: Vec<Cell>) -> Result<Option<Row>> {
        Ok(self.query(sql, cells).await?.pop())
    }
}

/// The time on this machine's clock.
pub fn wall_clock() -> Timestamp {
    let since_1970 = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    Timestamp::from_unix_ms(i64::try_from(since_1970.as_millis()).unwrap_or(i64::MAX))
}

/// Bytes from the operating system's generator.
pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|e| Error::Unavailable(format!("no random bytes: {e}")))?;
    Ok(bytes)
}
