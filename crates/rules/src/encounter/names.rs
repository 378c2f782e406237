//! Tells combatants of one name apart: "Goblin 1", "Goblin 2".
//!
//! Numbers depend only on what players have seen. A hidden combatant has a letter instead, and
//! takes its number when it is revealed, so no gap or head start gives it away.

use std::collections::BTreeMap;
use std::fmt::Display;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{FoldError, Name, Refusal};

use super::combatant::Combatant;
use super::roster::Roster;

/// The most names whose numbers an encounter remembers.
const MAX_NUMBERED_NAMES: usize = 10_000;
const NAME_CHARS: usize = 100;
/// How much of a name is sure to be left when a space and a `u64` are put after it.
const STEM_CHARS: usize = NAME_CHARS - 21;

/// The highest number that players have seen after each name.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Numbers(BTreeMap<String, u64>);

/// How a hidden combatant was named. It gets a number, if it needs one, when it is revealed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(super) struct Unnumbered {
    /// The name that it was added under.
    name: Name,
    /// Its place among the hidden of that name: 1 is the letter A.
    place: u32,
}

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

    fn highest(&self, stem: &str) -> Option<u64> {
        self.0.get(&key(stem)).copied()
    }
}

/// The names of `count` combatants called `name` that come into the players' sight now.
pub(super) fn in_sight(roster: &Roster, name: &Name, count: u32) -> Result<Vec<Name>, Refusal> {
    let (stem, taken) = match (roster.numbers().highest(name), is_in_sight(roster, name)) {
        (Some(highest), _) => (name.as_str(), highest),
        (None, false) if count == 1 => return Ok(vec![name.clone()]),
        (None, false) => (name.as_str(), 0),
        // A second "Goblin 2" is one more goblin, and a lone "Goblin" counts as the first.
        (None, true) => {
            let stem = split(name).map_or(name.as_str(), |(stem, _)| stem);
            (stem, roster.numbers().highest(stem).unwrap_or(1))
        }
    };
    let numbered = |nth| Some(suffixed(stem, taken.checked_add(nth)?));
    let names: Option<_> = (1..=u64::from(count)).map(numbered).collect();
    names.ok_or_else(|| Refusal::new("game_full", format!("No number is left for {stem}.")))
}

/// The names of `count` combatants called `name` that are added hidden.
pub(super) fn out_of_sight(roster: &Roster, name: &Name, count: u32) -> Vec<(Name, Unnumbered)> {
    let waiting = roster.all().filter_map(|other| other.unnumbered.as_ref());
    let last = waiting.filter(|other| same(&other.name, name)).map(|other| other.place).max();
    let alone = count == 1
        && last.is_none()
        && roster.numbers().highest(name).is_none()
        && !is_in_sight(roster, name);
    let named = |nth| {
        let place = last.unwrap_or(0).saturating_add(nth);
        let shown = if alone { name.clone() } else { suffixed(name, letters(place)) };
        (shown, Unnumbered { name: name.clone(), place })
    };
    (1..=count).map(named).collect()
}

/// The name that `hidden` takes as it is revealed. One that players knew keeps its own if it can.
pub(super) fn on_reveal(roster: &Roster, hidden: &Combatant) -> Result<Name, Refusal> {
    let name = match &hidden.unnumbered {
        Some(unnumbered) => &unnumbered.name,
        None if is_in_sight(roster, &hidden.name) => &hidden.name,
        None => return Ok(hidden.name.clone()),
    };
    Ok(in_sight(roster, name, 1)?.pop().unwrap_or_else(|| name.clone()))
}

fn is_in_sight(roster: &Roster, name: &str) -> bool {
    roster.all().any(|other| !other.hidden && same(&other.name, name))
}

fn same(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}

fn key(stem: &str) -> String {
    cut(stem, STEM_CHARS).to_ascii_lowercase()
}

fn seen_number(combatant: &Combatant) -> Option<(&str, u64)> {
    split(&combatant.name).filter(|_| !combatant.hidden)
}

/// "Goblin 2" as "Goblin" and 2.
fn split(name: &str) -> Option<(&str, u64)> {
    let (stem, digits) = name.trim().rsplit_once(' ')?;
    Some((stem, digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))?))
}

/// A long name gives way to its suffix.
fn suffixed(stem: &str, suffix: impl Display) -> Name {
    let suffix = format!(" {suffix}");
    Name::fitted(&format!("{}{suffix}", cut(stem, NAME_CHARS.saturating_sub(suffix.len()))))
}

fn cut(name: &str, chars: usize) -> &str {
    let name = name.trim();
    let kept = name.char_indices().nth(chars).and_then(|(end, _)| name.get(..end));
    kept.unwrap_or(name).trim_end()
}

/// A to Z, then AA, like a spreadsheet's columns.
fn letters(place: u32) -> String {
    let Some(index) = place.checked_sub(1) else { return String::new() };
    let mut text = letters(index / 26);
    text.extend(('A'..='Z').nth((index % 26) as usize));
    text
}
