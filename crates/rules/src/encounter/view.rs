//! An encounter as one viewer may know it.

use schemars::JsonSchema;
use serde::Serialize;
use skald_core::{Id, Viewer};

use super::difficulty::Breakdown;
use super::edition::Edition;
use super::row::Row;
use super::state::{State, Status};

/// The `state` of an encounter.
#[derive(Serialize, JsonSchema)]
pub(crate) struct View {
    /// The rules that rate the difficulty.
    edition: Edition,
    /// How the encounter stands.
    status: Status,
    /// The round being fought; 0 before the first turn.
    round: u32,
    /// The id of whoever is up; null before the first turn. For players and spectators, it and
    /// `round` wait on the last one in sight while a hidden combatant is up.
    active: Option<Id>,
    /// By initiative, highest first, then bonus, then order of adding. Those with no initiative
    /// come last. Only a GM gets the hidden ones.
    combatants: Vec<Row>,
    /// How hard the encounter is. Only a GM gets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Breakdown>,
}

impl View {
    pub(super) fn new(state: &State, viewer: &Viewer) -> Self {
        let (is_gm, order) = (*viewer == Viewer::Gm, state.roster.in_order());
        let rows = order.iter().map(|&combatant| Row::from(combatant.clone()));
        let marker = state.turns.seen_by(viewer);
        Self {
            edition: state.edition,
            status: Status::of(state.ended_at),
            round: marker.round,
            active: marker.active.clone(),
            combatants: if is_gm { rows.collect() } else { rows.filter_map(Row::public).collect() },
            difficulty: is_gm.then(|| Breakdown::new(state.edition, &order)),
        }
    }
}
