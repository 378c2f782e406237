//! What a viewer is told of an event. The line is made from what is left after redaction, so it
//! cannot say more than the data does.

use std::fmt::Display;

use skald_core::{Telling, Viewer};

use super::event::Event;
use super::row::Row;
use super::sides::Side;

pub(super) fn tell(event: Event, viewer: &Viewer) -> Option<Telling<Event>> {
    let event = if *viewer == Viewer::Gm { event } else { public(event)? };
    Some(Telling { line: line(&event), event })
}

fn public(event: Event) -> Option<Event> {
    // Without `follows`, an arrival and a revealing look the same.
    let added = |combatant| Event::CombatantAdded { combatant, follows: false };
    match event {
        Event::CombatantAdded { combatant, .. } => combatant.public().map(added),
        Event::CombatantUpdated { combatant, before, after } => {
            match (before.public(), after.public()) {
                (None, after) => after.map(added),
                (Some(Row { name, .. }), None) => {
                    Some(Event::CombatantRemoved { combatant, name, hidden: false })
                }
                (Some(before), Some(after)) => (before != after).then(|| Event::CombatantUpdated {
                    combatant,
                    before: before.into(),
                    after: after.into(),
                }),
            }
        }
        Event::CombatantRemoved { hidden, .. } | Event::SideToggled { hidden, .. } => {
            (!hidden).then_some(event)
        }
        Event::EditionSet { .. } => Some(event),
    }
}

fn line(event: &Event) -> String {
    match event {
        Event::CombatantAdded { combatant: Row { name, hidden, .. }, .. } => {
            format!("{name} joins the encounter{}.", if *hidden { ", hidden" } else { "" })
        }
        Event::CombatantUpdated { before, after, .. } => {
            format!("{}: {}.", before.name, differences(before, after).join(", "))
        }
        Event::CombatantRemoved { name, .. } => format!("{name} leaves the encounter."),
        Event::SideToggled { name, from, to, .. } => {
            let verb = if from == to { "stays on" } else { "moves to" };
            format!("{name} {verb} the {} side.", side_word(*to))
        }
        Event::EditionSet { edition } => format!("The encounter now uses the {edition} rules."),
    }
}

fn differences(before: &Row, after: &Row) -> Vec<String> {
    let flag = |was: bool, is: bool, on: &str, off: &str| {
        (was != is).then(|| if is { on } else { off }.to_owned())
    };
    let mut found = vec![
        flag(before.hidden, after.hidden, "hidden", "revealed"),
        (before.name != after.name).then(|| format!("now called {}", after.name)),
        flag(before.pc, after.pc, "now a PC", "no longer a PC"),
        difference("side", before.side.map(side_word), after.side.map(side_word)),
        difference("initiative", before.initiative, after.initiative),
    ];
    if let (Some(before), Some(after)) = (&before.stats, &after.stats) {
        found.extend([
            difference("initiative bonus", before.initiative_bonus, after.initiative_bonus),
            difference("level", before.level, after.level),
            difference("CR", before.cr, after.cr),
            difference("XP", before.xp, after.xp),
            difference("max HP", before.max_hp, after.max_hp),
            difference("AC", before.ac, after.ac),
        ]);
    }
    found.into_iter().flatten().collect()
}

fn difference<T: Display + PartialEq>(what: &str, was: Option<T>, is: Option<T>) -> Option<String> {
    (was != is).then(|| is.map_or_else(|| format!("{what} cleared"), |is| format!("{what} {is}")))
}

fn side_word(side: Side) -> &'static str {
    match side {
        Side::Party => "party",
        Side::Enemy => "enemy",
    }
}
