//! Tells combatants of one name apart: "Goblin 1", "Goblin 2".
//!
//! Numbers depend only on what players have seen. A hidden combatant has a letter instead, and
//! takes its number when it is revealed, so no gap or head start gives it away.

use std::fmt::Display;

use skald_core::{Name, Refusal};

use super::combatant::{Combatant, Unnumbered};
use super::numbers::{NAME_CHARS, cut, split};
use super::roster::Roster;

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

/// A long name gives way to its suffix.
fn suffixed(stem: &str, suffix: impl Display) -> Name {
    let suffix = format!(" {suffix}");
    Name::fitted(&format!("{}{suffix}", cut(stem, NAME_CHARS.saturating_sub(suffix.len()))))
}

/// A to Z, then AA, like a spreadsheet's columns.
fn letters(place: u32) -> String {
    let Some(index) = place.checked_sub(1) else { return String::new() };
    let mut text = letters(index / 26);
    text.extend(('A'..='Z').nth((index % 26) as usize));
    text
}
