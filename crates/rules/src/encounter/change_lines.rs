//! An edit, an undo or a redo in words: what differs between before and after.

use std::fmt::Display;

use super::combatant::{Health, Side};
use super::condition::Condition;
use super::restoration::{Change, Restored};
use super::row::Row;
use super::state::Status;

/// How many combatants the line of an undo names.
const NAMED: usize = 3;

pub(super) fn restoration(restored: &Restored) -> String {
    let Restored { changes, turn, edition, status, encounter, reordered, monster, .. } = restored;
    let told = |change: &Change| match (&change.before, &change.after) {
        (Some(before), Some(after)) => edit(before, after),
        (Some(gone), None) => format!("{} is gone", gone.name),
        (None, Some(back)) => format!("{} is back", back.name),
        (None, None) => String::new(),
    };
    let changes: Vec<_> = changes.iter().filter(|change| change.before != change.after).collect();
    let mut parts: Vec<_> = changes.iter().copied().take(NAMED).map(told).collect();
    parts.extend((changes.len() > NAMED).then(|| format!("And {} more", changes.len() - NAMED)));
    parts.extend(turn.as_ref().map(|turn| match turn.round {
        0 => "Nobody is up yet".into(),
        round => format!("The turn moves, in round {round}"),
    }));
    parts.extend(edition.map(|edition| format!("The rules are {edition}'s")));
    parts.extend(reordered.then(|| "Those who tie change places".into()));
    parts.extend(monster.as_ref().map(|name| format!("The saved monster {name} changes")));
    parts.extend(encounter.map(|number| format!("This is encounter {number}")));
    parts.extend(status.map(|status| {
        format!("The encounter {}", if status == Status::Ended { "is over" } else { "goes on" })
    }));
    if parts.is_empty() { "No number changes.".into() } else { parts.join(". ") + "." }
}

pub(super) fn edit(before: &Row, after: &Row) -> String {
    let flag = |was: bool, is: bool, on: &str, off: &str| {
        (was != is).then(|| if is { on } else { off }.to_owned())
    };
    let conditions = |row: &Row| {
        let named = |Condition { name, level, .. }: &Condition| {
            level.map_or_else(|| name.to_string(), |level| format!("{name} {level}"))
        };
        let names: Vec<_> = row.conditions.iter().map(named).collect();
        Some(names.join(" and ")).filter(|names| !names.is_empty())
    };
    let mut found = vec![
        flag(before.hidden, after.hidden, "hidden", "revealed"),
        (before.name != after.name).then(|| format!("now called {}", after.name)),
        flag(before.pc, after.pc, "now a PC", "no longer a PC"),
        difference("side", before.side.map(side_word), after.side.map(side_word)),
        difference("initiative", before.exact_initiative(), after.exact_initiative()),
        difference("conditions", conditions(before), conditions(after)),
        (before.health != after.health).then(|| health_word(after.health).into()),
    ];
    if let (Some(before), Some(after)) = (&before.stats, &after.stats) {
        found.extend([
            difference("initiative bonus", before.initiative_bonus, after.initiative_bonus),
            difference("level", before.level, after.level),
            difference("CR", before.cr, after.cr),
            difference("XP", before.xp, after.xp),
            difference("max HP", before.max_hp, after.max_hp),
            difference("HP", before.hp, after.hp),
            difference("temporary HP", Some(before.temp_hp), Some(after.temp_hp)),
            difference("AC", before.ac, after.ac),
            (before.death_saves != after.death_saves).then(|| "death saves restored".into()),
            (before.attacks != after.attacks).then(|| "attacks changed".into()),
            (before.saves != after.saves).then(|| "saves changed".into()),
            (before.resistances != after.resistances).then(|| "resistances changed".into()),
            (before.immunities != after.immunities).then(|| "immunities changed".into()),
            (before.vulnerabilities != after.vulnerabilities)
                .then(|| "vulnerabilities changed".into()),
        ]);
    }
    let found: Vec<_> = found.into_iter().flatten().collect();
    format!(
        "{}: {}",
        before.name,
        if found.is_empty() { "durations restored".into() } else { found.join(", ") }
    )
}

fn difference<T: Display + PartialEq>(what: &str, was: Option<T>, is: Option<T>) -> Option<String> {
    (was != is).then(|| is.map_or_else(|| format!("{what} cleared"), |is| format!("{what} {is}")))
}

pub(super) fn side_word(side: Side) -> &'static str {
    match side {
        Side::Party => "party",
        Side::Enemy => "enemy",
    }
}

pub(super) fn health_word(health: Health) -> &'static str {
    match health {
        Health::Healthy => "healthy",
        Health::Bloodied => "bloodied",
        Health::Down => "down",
        Health::Stable => "stable",
        Health::Dead => "dead",
    }
}
