//! The `fights` table, which several kinds share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Column, Table, Timestamp};

/// A row of the `fights` table.
#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    /// How it stands.
    pub status: FightStatus,
    /// When it began.
    pub started_at: Timestamp,
    /// When it ended.
    pub ended_at: Option<Timestamp>,
    /// The fight as a GM saw it at its last event.
    pub state: Value,
}

impl Fight {
    /// The table.
    pub const TABLE: &Table = &Table {
        name: "fights",
        key: Some("fight"),
        columns: &["kind", "status", "started_at", "ended_at", "state"],
    };

    /// This row's values.
    pub fn columns(self) -> Vec<Column> {
        vec![
            Column::GameKind,
            Column::Text(json!(self.status).as_str().map(str::to_owned)),
            Column::Time(Some(self.started_at)),
            Column::Time(self.ended_at),
            Column::Json(self.state),
        ]
    }
}

/// How a fight stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FightStatus {
    /// It goes on.
    Running,
    /// The hero beat the beast.
    Won,
    /// The beast beat the hero.
    Lost,
    /// The hero ran away.
    Fled,
    /// The GM ended it.
    Ended,
    /// The GM called it off, with no reward and no loss.
    Cancelled,
}
