//! The SQL tables that a kind keeps rows in.

use serde_json::Value;

use crate::Timestamp;

/// A projection's table. A migration of the store makes it, with the game's id in `game`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table {
    /// Its name in SQL.
    pub name: &'static str,
    /// The column that tells one game's rows apart. None: a game has one row, which follows its
    /// every event.
    pub key: Option<&'static str>,
    /// The other columns, in the order of a row's [`Column`]s.
    pub columns: &'static [&'static str],
}

/// One value of a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// An integer.
    Int(i64),
    /// Text, or NULL.
    Text(Option<String>),
    /// A time, or NULL.
    Time(Option<Timestamp>),
    /// A JSON document.
    Json(Value),
    /// The name of the game's kind.
    GameKind,
    /// The game's version.
    GameVersion,
}

/// One of a game's rows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowId {
    /// Its table.
    pub table: &'static Table,
    /// Its key; empty if the table has none.
    pub key: String,
}

/// What an event does to a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowChange<K = RowId> {
    /// It changes, and the state goes on holding it.
    Updated(K),
    /// It changes for the last time, and the state may forget it with any later event.
    Finished(K),
    /// It is deleted, as if it had never been.
    Removed(K),
}

impl RowChange<String> {
    /// This change, to the row with that key in `table`.
    pub fn in_table(self, table: &'static Table) -> RowChange {
        match self {
            Self::Updated(key) => RowChange::Updated(RowId { table, key }),
            Self::Finished(key) => RowChange::Finished(RowId { table, key }),
            Self::Removed(key) => RowChange::Removed(RowId { table, key }),
        }
    }
}
