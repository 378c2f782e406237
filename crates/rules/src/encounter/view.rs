//! An encounter as one viewer may know it.

use schemars::JsonSchema;
use serde::Serialize;
use skald_core::{Id, Viewer};

use super::difficulty::Breakdown;
use super::edition::Edition;
use super::initiative::Decimal;
use super::row::Row;
use super::stat_block::StatBlock;
use super::state::{State, Status};

/// The `state` of an encounter.
#[derive(Serialize, JsonSchema)]
pub(crate) struct View {
    /// The rules that rate the difficulty.
    edition: Edition,
    /// Which of the game's encounters this is, from 1.
    encounter: u32,
    /// How the encounter stands.
    status: Status,
    /// The round being fought; 0 before the first turn.
    round: u32,
    /// The id of whoever is up; null before the first turn. For players and spectators, it and
    /// `round` wait on the last one in sight while a hidden combatant is up.
    active: Option<Id>,
    /// By initiative, highest first, then bonus, then order of adding, unless the GM has ordered a
    /// tie. Those with no initiative come last. Only a GM gets the hidden ones.
    combatants: Vec<Row<Decimal>>,
    /// How hard the encounter is. Only a GM gets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Breakdown>,
    /// The stat blocks that `save_monster` has kept, if any. Only a GM gets them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    monsters: Vec<StatBlock>,
}

impl View {
    pub(super) fn new(state: &State, viewer: &Viewer) -> Self {
        let (is_gm, order) = (*viewer == Viewer::Gm, state.roster.in_order());
        let rows = order.iter().map(|&combatant| Row::from(combatant.clone()));
        let rows = rows.filter_map(|row| if is_gm { Some(row) } else { row.public() });
        let marker = state.turns.seen_by(viewer);
        Self {
            edition: state.edition,
            encounter: state.encounter,
            status: Status::of(state.ended_at),
            round: marker.round,
            active: marker.active.clone(),
            combatants: rows.map(Row::with_decimals).collect(),
            difficulty: is_gm.then(|| Breakdown::new(state.edition, &order)),
            monsters: state.monsters.all().filter(|_| is_gm).cloned().collect(),
        }
    }
}
