//! The statements that write rows, to the tables that are read or to those of a rebuild.

use serde_json::Value;
use skald_core::{Fight, FightStatus, Game, GameError, GameId};
use skald_store::sql::{Cell, Statement};
use skald_store::{Cursor, cells};

/// One set of the three tables, and the cursor that says how far they have come.
pub(crate) struct Target {
    pub(crate) cursor: Cursor,
    game: &'static str,
    fight: &'static str,
    difficulty: &'static str,
    clear: [&'static str; 3],
}

macro_rules! target {
    ($prefix:literal, $cursor:expr) => {
        Target {
            cursor: $cursor,
            game: concat!(
                "INSERT INTO ", $prefix, "games (id, kind, name, version, created_at, updated_at)
                 VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE
                 SET version = excluded.version, updated_at = excluded.updated_at"
            ),
            fight: concat!(
                "INSERT INTO ", $prefix, "fights (game, fight, kind, status, started_at, ended_at, state)
                 VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (game, fight) DO UPDATE
                 SET status = excluded.status, started_at = excluded.started_at,
                     ended_at = excluded.ended_at, state = excluded.state"
            ),
            difficulty: concat!(
                "INSERT INTO ", $prefix, "difficulty (game, version, edition, tier, net_xp, breakdown)
                 VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (game) DO UPDATE
                 SET version = excluded.version, edition = excluded.edition, tier = excluded.tier,
                     net_xp = excluded.net_xp, breakdown = excluded.breakdown"
            ),
            clear: [
                concat!("DELETE FROM ", $prefix, "games"),
                concat!("DELETE FROM ", $prefix, "fights"),
                concat!("DELETE FROM ", $prefix, "difficulty"),
            ],
        }
    };
}

pub(crate) const LIVE: &Target = &target!("", Cursor::Projections);
pub(crate) const SHADOW: &Target = &target!("rebuild_", Cursor::Rebuild);

impl Target {
    pub(crate) fn clear(&self) -> [Statement; 3] {
        self.clear.map(|sql| Statement::new(sql, Vec::new()).slow())
    }
}

/// Moves a rebuild's rows into the live tables. Those stay the same tables, so that the grants,
/// indexes and views that others have put on them stay too. The columns are named because they
/// may have added some of their own.
pub(crate) fn swap() -> impl Iterator<Item = Statement> {
    let copies = [
        ("games", "id, kind, name, version, created_at, updated_at"),
        ("fights", "game, fight, kind, status, started_at, ended_at, state"),
        ("difficulty", "game, version, edition, tier, net_xp, breakdown"),
    ];
    let copies = copies.map(|(table, columns)| {
        let sql = format!("INSERT INTO {table} ({columns}) SELECT {columns} FROM rebuild_{table}");
        Statement::new(sql, Vec::new())
    });
    LIVE.clear().into_iter().chain(copies).chain(SHADOW.clear())
}

/// The writes of one batch.
pub(crate) struct Rows {
    target: &'static Target,
    pub(crate) statements: Vec<Statement>,
    /// How much JSON they hold.
    pub(crate) bytes: usize,
    /// Whether they delete an erased game.
    pub(crate) erases: bool,
}

impl Rows {
    pub(crate) fn new(target: &'static Target) -> Self {
        Self { target, statements: Vec::new(), bytes: 0, erases: false }
    }

    /// Writes the game's rows in `games` and `difficulty`.
    pub(crate) fn game(&mut self, id: GameId, game: &Game) -> Result<(), GameError> {
        let (kind, name, version) = (game.kind().name, game.name().cloned(), game.version());
        let cells = cells![id, kind, name, version, game.created_at(), game.changed_at()];
        self.push(self.target.game, cells);
        let Some(breakdown) = game.difficulty()? else { return Ok(()) };
        let (edition, net_xp) = (breakdown["edition"].as_str(), breakdown["net_xp"].as_i64());
        let (edition, net_xp) =
            edition.zip(net_xp).ok_or_else(|| GameError::new("its difficulty is incomplete"))?;
        let (tier, json) = (breakdown["tier"].as_str(), self.json(&breakdown));
        self.push(self.target.difficulty, cells![id, version, edition, tier, net_xp, json]);
        Ok(())
    }

    /// Writes a fight's row, if the game still holds that fight.
    pub(crate) fn fight(&mut self, id: GameId, game: &Game, fight: &str) -> Result<(), GameError> {
        if let Some(Fight { status, started_at, ended_at, state }) = game.fight(fight)? {
            let (kind, state) = (game.kind().name, self.json(&state));
            let cells = cells![id, fight, kind, status_cell(status), started_at, ended_at, state];
            self.push(self.target.fight, cells);
        }
        Ok(())
    }

    pub(crate) fn erase(&mut self, id: GameId) {
        self.erases = true;
        self.statements.extend(self.target.cursor.unproject(id));
    }

    fn push(&mut self, sql: &'static str, cells: Vec<Cell>) {
        self.statements.push(Statement::new(sql, cells));
    }

    fn json(&mut self, value: &Value) -> String {
        let json = without_nul(value.to_string());
        self.bytes += json.len();
        json
    }
}

pub(crate) fn status_cell(status: FightStatus) -> Cell {
    serde_json::json!(status).as_str().into()
}

/// `jsonb` refuses U+0000, and one refused row would hold up every game's.
fn without_nul(json: String) -> String {
    if !json.contains(r"\u0000") {
        return json;
    }
    let between_backslashes = json.split(r"\\").map(|part| part.replace(r"\u0000", "\u{fffd}"));
    between_backslashes.collect::<Vec<_>>().join(r"\\")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_nul_is_replaced_and_text_that_only_looks_like_one_is_kept() {
        let json = without_nul(json!({"\0": ["\\\0", "\\u0000"]}).to_string());
        assert_eq!(json, json!({"\u{fffd}": ["\\\u{fffd}", "\\u0000"]}).to_string());
    }
}
