//! Who is in the fight, and in what order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skald_core::{FoldError, Id, Refusal, Sender};

use super::combatant::{Combatant, Initiative};
use super::numbers::Numbers;

/// The most combatants that an encounter holds.
pub(super) const MAX_COMBATANTS: usize = 1000;

/// The combatants by id, so that a command on one of them never walks the rest.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Roster {
    #[serde(rename = "seats")]
    entries: BTreeMap<Id, RosterEntry>,
    arrivals: u64,
    numbers: Numbers,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RosterEntry {
    /// The order of adding. It is never shown, because a gap would betray a hidden combatant.
    arrival: u64,
    pub(super) combatant: Combatant,
}

impl Roster {
    /// How many more combatants fit.
    pub(super) fn room(&self) -> usize {
        MAX_COMBATANTS.saturating_sub(self.entries.len())
    }

    pub(super) fn has(&self, id: &Id) -> bool {
        self.entries.contains_key(id)
    }

    pub(super) fn entry(&self, id: &Id) -> Option<&RosterEntry> {
        self.entries.get(id)
    }

    pub(super) fn get(&self, id: &Id) -> Option<&Combatant> {
        self.entry(id).map(|entry| &entry.combatant)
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
        self.entries.values().map(|entry| &entry.combatant)
    }

    /// Everyone by initiative, then bonus, then order of adding. Those with no initiative are last.
    pub(super) fn in_order(&self) -> Vec<&Combatant> {
        let mut entries: Vec<_> = self.entries.values().collect();
        entries.sort_unstable_by_key(|RosterEntry { arrival, combatant }| {
            let bonus = combatant.stats.initiative_bonus.map_or(0, Initiative::get);
            (Reverse((combatant.initiative, bonus)), *arrival)
        });
        entries.into_iter().map(|entry| &entry.combatant).collect()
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
        self.entries
            .insert(combatant.id.clone(), RosterEntry { arrival: self.arrivals, combatant });
        Ok(())
    }

    pub(super) fn replace(&mut self, combatant: Combatant) -> Result<(), FoldError> {
        let entry = self.entries.get_mut(&combatant.id).ok_or_else(|| absent(&combatant.id))?;
        self.numbers.note(&combatant)?;
        entry.combatant = combatant;
        Ok(())
    }

    pub(super) fn get_mut(&mut self, id: &Id) -> Result<&mut Combatant, FoldError> {
        Ok(&mut self.entries.get_mut(id).ok_or_else(|| absent(id))?.combatant)
    }

    /// Puts back an entry as it was, or empties it, and gives what it held. Numbers stay used.
    pub(super) fn restore(&mut self, id: &Id, entry: Option<RosterEntry>) -> Option<RosterEntry> {
        match entry {
            Some(entry) => self.entries.insert(id.clone(), entry),
            None => self.entries.remove(id),
        }
    }

    pub(super) fn remove(&mut self, id: &Id) -> Result<(), FoldError> {
        self.entries.remove(id).map(drop).ok_or_else(|| absent(id))
    }
}

fn absent(id: &Id) -> FoldError {
    FoldError::new(format!("{id} is not in the encounter"))
}
