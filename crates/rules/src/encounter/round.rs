//! Who has acted in the round that is being fought.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skald_core::Id;

use super::place::Place;
use super::roster::Roster;
use super::state::State;

/// How far the round has got. Every step of the undo history holds a copy, so it is a mark in the
/// order and the few who are on the wrong side of it, not a list of everyone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    /// Everyone down to here has acted. None before the first turn, when no turn is owed.
    reached: Option<Place>,
    /// Whether they have acted, for those of whom `reached` says the opposite.
    exceptions: BTreeMap<Id, bool>,
    /// How many had been added when the round began. Later ones are newcomers.
    arrivals: u64,
}

impl Progress {
    pub(super) fn has_acted(&self, id: &Id, place: Place) -> bool {
        self.exceptions.get(id).copied().unwrap_or_else(|| self.has_passed(place))
    }

    fn has_passed(&self, place: Place) -> bool {
        self.reached.is_none_or(|reached| place <= reached)
    }

    pub(super) fn is_newcomer(&self, place: Place) -> bool {
        place.arrival > self.arrivals
    }

    /// Starts a round with the turn at `place`.
    pub(super) fn restart(&mut self, place: Place, roster: &Roster) {
        *self = Self { reached: Some(place), arrivals: roster.arrivals(), ..Self::default() };
    }

    /// Counts the turn at `place` as taken, and those above it as taken or skipped.
    pub(super) fn advance(&mut self, place: Place, roster: &Roster) {
        self.reached = self.reached.max(Some(place));
        self.exceptions.retain(|id, _| roster.entry(id).is_some_and(|one| one.place() > place));
    }
}

impl State {
    pub(super) fn has_acted(&self, id: &Id) -> bool {
        self.roster.entry(id).is_none_or(|one| self.turns.progress.has_acted(id, one.place()))
    }

    /// Notes whether `id` has acted, wherever it stands now. One who has left is forgotten.
    pub(super) fn set_acted(&mut self, id: &Id, has_acted: bool) {
        let progress = &mut self.turns.progress;
        if self.roster.entry(id).is_some_and(|one| progress.has_passed(one.place()) != has_acted) {
            progress.exceptions.insert(id.clone(), has_acted);
        } else {
            progress.exceptions.remove(id);
        }
    }

    /// A newcomer acts in this round only if it stands below whoever is up.
    pub(super) fn place_newcomer(&mut self, id: &Id) {
        let place = |id: &Id| Some(self.roster.entry(id)?.place());
        let up = self.turns.real.active.as_ref().and_then(place);
        self.set_acted(id, up.is_none() || place(id) <= up);
    }
}
