//! The numbers that have been used after each name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skald_core::{FoldError, Refusal};

use super::combatant::Combatant;

/// The most names whose numbers an encounter remembers.
const MAX_NUMBERED_NAMES: usize = 10_000;

pub(super) const NAME_CHARS: usize = 100;

/// How much of a name is sure to be left when a space and a `u64` are put after it.
const STEM_CHARS: usize = NAME_CHARS - 21;

/// The highest number that players have seen after each name.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Numbers(BTreeMap<String, u64>);

impl Numbers {
    /// Uses up the number that players see in `combatant`'s name, whoever put it there.
    pub(super) fn note(&mut self, combatant: &Combatant) -> Result<(), FoldError> {
        self.check_room(combatant)
            .map_err(|full| FoldError::new(full.detail.trim_end_matches('.')))?;
        if let Some((stem, number)) = seen_number(combatant) {
            let highest = self.0.entry(key(stem)).or_default();
            *highest = number.max(*highest);
        }
        Ok(())
    }

    /// Refuses a combatant whose number could not be remembered.
    pub(super) fn check_room(&self, combatant: &Combatant) -> Result<(), Refusal> {
        let is_new = |(stem, _)| self.highest(stem).is_none();
        if self.0.len() >= MAX_NUMBERED_NAMES && seen_number(combatant).is_some_and(is_new) {
            let detail = format!("An encounter numbers at most {MAX_NUMBERED_NAMES} names.");
            return Err(Refusal::new("game_full", detail));
        }
        Ok(())
    }

    pub(super) fn highest(&self, stem: &str) -> Option<u64> {
        self.0.get(&key(stem)).copied()
    }
}

fn key(stem: &str) -> String {
    cut(stem, STEM_CHARS).to_ascii_lowercase()
}

fn seen_number(combatant: &Combatant) -> Option<(&str, u64)> {
    split(&combatant.name).filter(|_| !combatant.hidden)
}

/// "Goblin 2" as "Goblin" and 2.
pub(super) fn split(name: &str) -> Option<(&str, u64)> {
    let (stem, digits) = name.trim().rsplit_once(' ')?;
    Some((stem, digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))?))
}

pub(super) fn cut(name: &str, chars: usize) -> &str {
    let name = name.trim();
    let kept = name.char_indices().nth(chars).and_then(|(end, _)| name.get(..end));
    kept.unwrap_or(name).trim_end()
}
