//! Who is in the fight, and in what order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skald_core::{FoldError, Id, Refusal, Sender};

use super::combatant::{Combatant, Initiative};
use super::names::Numbers;

/// The most combatants that an encounter holds.
pub(super) const MAX_COMBATANTS: usize = 1000;

/// The combatants by id, so that a command on one of them never walks the rest.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Roster {
    seats: BTreeMap<Id, Seat>,
    arrivals: u64,
    numbers: Numbers,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Seat {
    /// The order of adding. It is never shown, because a gap would betray a hidden combatant.
    arrival: u64,
    pub(super) combatant: Combatant,
}

impl Roster {
    /// How many more combatants fit.
    pub(super) fn room(&self) -> usize {
        MAX_COMBATANTS.saturating_sub(self.seats.len())
    }

    pub(super) fn has(&self, id: &Id) -> bool {
        self.seats.contains_key(id)
    }

    pub(super) fn seat(&self, id: &Id) -> Option<&Seat> {
        self.seats.get(id)
    }

    pub(super) fn get(&self, id: &Id) -> Option<&Combatant> {
        self.seat(id).map(|seat| &seat.combatant)
    }

    pub(super) fn numbers(&self) -> &Numbers {
        &self.numbers
    }

    /// The combatant that `sender` names. To a player, a hidden one does not exist.
    pub(super) fn find(&self, id: &Id, sender: &Sender) -> Result<&Combatant, Refusal> {
        self.get(id).filter(|combatant| sender.is_gm() || !combatant.hidden).ok_or_else(|| {
            Refusal::new("no_such_combatant", format!("There is no combatant with the id {id}."))
        })
    }

    /// Everyone, in no order that means anything.
    pub(super) fn all(&self) -> impl Iterator<Item = &Combatant> {
        self.seats.values().map(|seat| &seat.combatant)
    }

    /// Everyone by initiative, then bonus, then order of adding. Those with no initiative are last.
    pub(super) fn in_order(&self) -> Vec<&Combatant> {
        let mut seats: Vec<_> = self.seats.values().collect();
        seats.sort_unstable_by_key(|Seat { arrival, combatant }| {
            let bonus = combatant.stats.initiative_bonus.map_or(0, Initiative::get);
            (Reverse((combatant.initiative, bonus)), *arrival)
        });
        seats.into_iter().map(|seat| &seat.combatant).collect()
    }

    pub(super) fn add(&mut self, combatant: Combatant) -> Result<(), FoldError> {
        if self.has(&combatant.id) || self.room() == 0 {
            return Err(FoldError::new(format!(
                "{} is added twice or past the limit",
                combatant.id
            )));
        }
        self.numbers.note(&combatant)?;
        self.arrivals = self.arrivals.saturating_add(1);
        self.seats.insert(combatant.id.clone(), Seat { arrival: self.arrivals, combatant });
        Ok(())
    }

    pub(super) fn replace(&mut self, combatant: Combatant) -> Result<(), FoldError> {
        let seat = self.seats.get_mut(&combatant.id).ok_or_else(|| absent(&combatant.id))?;
        self.numbers.note(&combatant)?;
        seat.combatant = combatant;
        Ok(())
    }

    pub(super) fn get_mut(&mut self, id: &Id) -> Result<&mut Combatant, FoldError> {
        Ok(&mut self.seats.get_mut(id).ok_or_else(|| absent(id))?.combatant)
    }

    /// Puts back a seat as it was, or empties it, and gives what it held. Numbers stay used.
    pub(super) fn reseat(&mut self, id: &Id, seat: Option<Seat>) -> Option<Seat> {
        match seat {
            Some(seat) => self.seats.insert(id.clone(), seat),
            None => self.seats.remove(id),
        }
    }

    pub(super) fn remove(&mut self, id: &Id) -> Result<(), FoldError> {
        self.seats.remove(id).map(drop).ok_or_else(|| absent(id))
    }
}

fn absent(id: &Id) -> FoldError {
    FoldError::new(format!("{id} is not in the encounter"))
}
