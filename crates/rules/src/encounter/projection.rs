//! What an encounter keeps in the SQL tables, and its difficulty route.

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::Value;
use skald_core::{Column, Fight, FightStatus, ReportRoute, RowChange, Table, Viewer};

use super::difficulty::Breakdown;
use super::event::Event;
use super::restoration::Restored;
use super::state::{State, Status};
use super::view::View;

pub(super) const DIFFICULTY: &Table = &Table {
    name: "difficulty",
    key: None,
    columns: &["version", "edition", "tier", "net_xp", "breakdown"],
};

pub(super) const DIFFICULTY_ROUTE: ReportRoute = ReportRoute {
    name: "difficulty",
    operation: "readDifficulty",
    summary: "read a game's difficulty",
    answer_schema: SchemaGenerator::into_root_schema_for::<Difficulty>,
};

/// How hard a game is, in the words of its kind. It holds `edition`, `tier` and `net_xp`.
#[derive(JsonSchema)]
#[schemars(extend("type" = "object", "required" = ["edition", "tier", "net_xp"]))]
struct Difficulty(#[expect(dead_code, reason = "only its schema is used")] Value);

/// The key of the row in `fights` of a game's encounter with this number.
fn fight_key(encounter: u32) -> String {
    if encounter == 1 { "encounter".into() } else { format!("encounter-{encounter}") }
}

pub(super) fn fight_keys(state: &State) -> Vec<String> {
    vec![fight_key(state.encounter)]
}

/// The state holds one encounter, so its row is written as it ends, before the next replaces it.
pub(super) fn fight_changed_by(before: &State, event: &Event) -> Option<RowChange<String>> {
    let key = fight_key(before.encounter);
    Some(match event {
        Event::EncounterStarted { encounter, .. }
        | Event::Redone(Restored { encounter: Some(encounter), .. }) => {
            RowChange::Updated(fight_key(*encounter))
        }
        Event::Undone(Restored { encounter: Some(_), .. }) => RowChange::Removed(key),
        Event::EncounterEnded { .. }
        | Event::Redone(Restored { status: Some(Status::Ended), .. }) => RowChange::Finished(key),
        _ => RowChange::Updated(key),
    })
}

pub(super) fn fight_row(state: &State, key: &str) -> Option<Vec<Column>> {
    if key != fight_key(state.encounter) {
        return None;
    }
    let fight = Fight {
        status: state.ended_at.map_or(FightStatus::Running, |_| FightStatus::Ended),
        started_at: state.started_at,
        ended_at: state.ended_at,
        state: serde_json::to_value(View::new(state, &Viewer::Gm)).ok()?,
    };
    Some(fight.columns())
}

pub(super) fn difficulty(state: &State) -> serde_json::Result<Value> {
    serde_json::to_value(Breakdown::new(state.edition, &state.roster.in_order()))
}

pub(super) fn difficulty_row(state: &State, _: &str) -> Option<Vec<Column>> {
    let breakdown = difficulty(state).ok()?;
    let text = |field: &str| Column::Text(breakdown[field].as_str().map(str::to_owned));
    let net_xp = Column::Int(breakdown["net_xp"].as_i64()?);
    Some(vec![Column::GameVersion, text("edition"), text("tier"), net_xp, Column::Json(breakdown)])
}
