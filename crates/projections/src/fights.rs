//! Reads the `fights` table, for the API.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skald_core::{FightStatus, GameError, GameId, Int, Problem, Timestamp, quoted};
use skald_store::cells;
use skald_store::sql::{Cell, Row};

use crate::Tables;

const DEFAULT_LIMIT: usize = 100;
/// The store's pages are bounded in bytes, so this bounds a list of large fights.
const MOST_PAGES: usize = 8;

/// Which fights to list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListFights {
    /// Only those of this game.
    pub game: Option<GameId>,
    /// Only those that stand so.
    pub status: Option<FightStatus>,
    /// At most so many: 100 unless given. There are fewer when they are large.
    pub limit: Option<Int<1, 1000>>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

/// A page of fights, by game and then by when they began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FightList {
    /// The fights.
    pub fights: Vec<FightRow>,
    /// The `cursor` for the next page; null on the last.
    pub next: Option<String>,
}

/// A row of the `fights` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FightRow {
    /// Its game.
    pub game: GameId,
    /// Its id, unique in that game.
    pub fight: String,
    /// The kind of game.
    pub kind: String,
    /// How it stands.
    pub status: FightStatus,
    /// When it began.
    pub started_at: Timestamp,
    /// When it ended.
    pub ended_at: Option<Timestamp>,
    /// The fight as a GM saw it at its last event.
    pub state: Value,
}

impl Tables {
    /// A page of the `fights` table.
    pub async fn fights(&self, list: ListFights) -> Result<FightList, Problem> {
        let limit = list.limit.map_or(DEFAULT_LIMIT, |limit| limit.get() as usize);
        let mut after =
            list.cursor.as_deref().map(|c| PageCursor::parse(c, list.game)).transpose()?;
        let mut fights = Vec::new();
        // One fight more than is given is read, to learn whether there is a next page.
        for _ in 0..MOST_PAGES {
            let (sql, cells) = select(&list, after, limit + 1 - fights.len());
            let rows = self.store.query(sql, cells).await?;
            if rows.is_empty() {
                return Ok(FightList { fights, next: None });
            }
            for row in rows {
                fights.push(FightRow::read(row)?);
            }
            if fights.len() > limit {
                break;
            }
            after = fights.last().map(PageCursor::from);
        }
        fights.pop();
        Ok(FightList { next: fights.last().map(|last| PageCursor::from(last).to_string()), fights })
    }
}

fn select(list: &ListFights, after: Option<PageCursor>, limit: usize) -> (String, Vec<Cell>) {
    let mut cells = cells![limit];
    let mut bind = |cell: Cell| {
        cells.push(cell);
        format!("${}", cells.len())
    };
    let mut conditions = vec!["TRUE".to_owned()];
    conditions.extend(list.game.map(|game| format!("game = {}", bind(game.into()))));
    conditions.extend(
        list.status
            .map(|status| format!("status = {}", bind(serde_json::json!(status).as_str().into()))),
    );
    conditions.extend(after.map(|PageCursor { game, started_at, fight }| {
        let within = format!("{}, {}", bind(started_at.into()), bind(fight.into()));
        // An index is entered at the right row only if no column is in two conditions.
        match list.game {
            Some(_) => format!("(started_at, fight) > ({within})"),
            None => format!("(game, started_at, fight) > ({}, {within})", bind(game.into())),
        }
    }));
    let sql = format!(
        "SELECT game, fight, kind, status, started_at, ended_at, state FROM fights
         WHERE {} ORDER BY game, started_at, fight LIMIT $1",
        conditions.join(" AND ")
    );
    (sql, cells)
}

impl FightRow {
    fn read(mut row: Row) -> skald_store::Result<Self> {
        Ok(Self {
            game: row.take()?,
            fight: row.take()?,
            kind: row.take()?,
            status: serde_json::from_value(row.take::<String>()?.into()).map_err(GameError::new)?,
            started_at: row.take()?,
            ended_at: row.take()?,
            state: row.take::<String>()?.parse().map_err(GameError::new)?,
        })
    }
}

/// A fight's place in the order of a list. As a cursor it needs no escaping in a URL.
struct PageCursor {
    game: GameId,
    started_at: Timestamp,
    fight: String,
}

impl PageCursor {
    /// Reads a cursor, in a list of the fights of `only` one game or else of all.
    fn parse(cursor: &str, only: Option<GameId>) -> Result<Self, Problem> {
        let read = || {
            let mut parts = cursor.splitn(3, '.');
            let game = parts.next()?.parse().ok().filter(|game| only.is_none_or(|o| o == *game))?;
            let started_at = Timestamp::from_unix_ms(parts.next()?.parse().ok()?);
            let fight = String::from_utf8(hex::decode(parts.next()?).ok()?).ok()?;
            (!fight.contains('\0')).then_some(Self { game, started_at, fight })
        };
        read().ok_or_else(|| {
            let cursor = quoted(cursor);
            Problem::invalid(format!("`cursor` must be a `next` from this list, not {cursor}."))
        })
    }
}

impl From<&FightRow> for PageCursor {
    fn from(row: &FightRow) -> Self {
        Self { game: row.game, started_at: row.started_at, fight: row.fight.clone() }
    }
}

impl fmt::Display for PageCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.game, self.started_at.unix_ms(), hex::encode(&self.fight))
    }
}
