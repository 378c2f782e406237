//! Who is in the fight, and in what order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skald_core::{FoldError, Id, Refusal, Sender};

use super::combatant::{Combatant, Signed};
use super::numbers::Numbers;
use super::place::{Place, TieBreak};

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
    /// The order of adding. Players never see it, because a gap would betray a hidden combatant.
    arrival: u64,
    /// Set by `move_combatant`, until its initiative or bonus changes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) tie_break: Option<TieBreak>,
    /// It has been hurt, or had its maximum lowered, so a higher maximum does not heal it.
    pub(super) is_worn: bool,
    pub(super) combatant: Combatant,
}

impl RosterEntry {
    pub(super) fn place(&self) -> Place {
        let Self { arrival, combatant: Combatant { initiative, ref stats, .. }, .. } = *self;
        let bonus = stats.initiative_bonus.map_or(0, Signed::get);
        let tie_break = self.tie_break.unwrap_or(TieBreak { bonus, arrival, lead: 0 });
        Place { initiative, tie_break, arrival }
    }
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

    /// How many have ever been added.
    pub(super) fn arrivals(&self) -> u64 {
        self.arrivals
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

    /// Everyone by their places.
    pub(super) fn entries_in_order(&self) -> Vec<&RosterEntry> {
        let mut entries: Vec<_> = self.entries.values().collect();
        entries.sort_by_cached_key(|entry| entry.place());
        entries
    }

    /// Everyone by initiative, then bonus, then order of adding, unless the GM has ordered a tie.
    /// Those with no initiative are last.
    pub(super) fn in_order(&self) -> Vec<&Combatant> {
        self.entries_in_order().into_iter().map(|entry| &entry.combatant).collect()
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
        let entry =
            RosterEntry { arrival: self.arrivals, tie_break: None, is_worn: false, combatant };
        self.entries.insert(entry.combatant.id.clone(), entry);
        Ok(())
    }

    pub(super) fn replace(&mut self, combatant: Combatant) -> Result<(), FoldError> {
        let entry = self.entries.get_mut(&combatant.id).ok_or_else(|| absent(&combatant.id))?;
        self.numbers.note(&combatant)?;
        let (was, is) = (&entry.combatant, &combatant);
        if (was.initiative, was.stats.initiative_bonus)
            != (is.initiative, is.stats.initiative_bonus)
        {
            entry.tie_break = None;
        }
        // Without a maximum there are no hit points to keep, so the next one starts afresh.
        entry.is_worn = is.stats.max_hp.is_some()
            && (entry.is_worn || is.stats.is_hurt() || is.stats.max_hp < was.stats.max_hp);
        entry.combatant = combatant;
        Ok(())
    }

    pub(super) fn entry_mut(&mut self, id: &Id) -> Result<&mut RosterEntry, FoldError> {
        self.entries.get_mut(id).ok_or_else(|| absent(id))
    }

    /// Puts back an entry as it was, or empties it, and gives what it held. Numbers stay used.
    pub(super) fn restore(&mut self, id: &Id, entry: Option<RosterEntry>) -> Option<RosterEntry> {
        match entry {
            Some(entry) => self.entries.insert(id.clone(), entry),
            None => self.entries.remove(id),
        }
    }

    pub(super) fn remove(&mut self, id: &Id) -> Result<RosterEntry, FoldError> {
        self.entries.remove(id).ok_or_else(|| absent(id))
    }
}

fn absent(id: &Id) -> FoldError {
    FoldError::new(format!("{id} is not in the encounter"))
}
