//! An event in words. It is given the event after redaction, so it cannot say more than the data.

use std::fmt::Display;

use super::combatant::{DeathSaves, Health, Side};
use super::condition::{Cause, Condition, Edge, Timer};
use super::event::{Award, Change, Event, Restored, Subject, Vitals, Wound};
use super::row::Row;
use super::state::Status;

/// How many combatants the line of an undo names.
const NAMED: usize = 3;

pub(super) fn line(event: &Event) -> String {
    match event {
        Event::CombatantAdded { combatant: Row { name, hidden, .. }, .. } => {
            format!("{name} joins the encounter{}.", if *hidden { ", hidden" } else { "" })
        }
        Event::CombatantUpdated { before, after, .. } => format!("{}.", edit(before, after)),
        Event::CombatantRemoved { who } => format!("{who} leaves the encounter."),
        Event::SideToggled { name, from, to, .. } => {
            let verb = if from == to { "stays on" } else { "moves to" };
            format!("{name} {verb} the {} side.", side_word(*to))
        }
        Event::EditionSet { edition } => format!("The encounter now uses the {edition} rules."),
        Event::InitiativeRolled { who, initiative, .. } => {
            format!("{who} has initiative {initiative}.")
        }
        Event::TurnStarted { who, round } => format!("Round {round}: {who} is up."),
        Event::Damaged { who, health, wound } => damaged(who, *health, wound.as_ref()),
        Event::Healed { who, health, healed, vitals } => {
            let gain = healed.map_or("is healed".into(), |healed| format!("regains {healed} HP"));
            format!("{who} {gain}{}.", standing(*health, vitals.as_ref()))
        }
        Event::TempHpGranted { who, temp_hp } => format!("{who} has {temp_hp} temporary HP."),
        Event::ConditionAdded { who, condition } => {
            format!("{who} is {}{}.", condition.name, duration(condition))
        }
        Event::ConditionEnded { who, condition, cause, .. } => {
            let why =
                if *cause == Cause::Concentration { ": the concentration is over" } else { "" };
            format!("{who} is no longer {}{why}.", condition.name)
        }
        Event::DeathSaveRolled { who, roll, health, vitals } => {
            format!("{who} rolls {roll} on a death save{}.", standing(*health, Some(vitals)))
        }
        Event::Undone(restored) => format!("Undone. {}", restoration(restored)),
        Event::Redone(restored) => format!("Redone. {}", restoration(restored)),
        Event::EncounterEnded { award: Some(Award { xp, pcs: 1.., share }) } => {
            format!("The encounter ends: {xp} XP, {share} for each PC.")
        }
        Event::EncounterEnded { award: Some(Award { xp, .. }) } => {
            format!("The encounter ends: {xp} XP.")
        }
        Event::EncounterEnded { award: None } => "The encounter ends.".into(),
    }
}

fn damaged(who: &Subject, health: Health, wound: Option<&Wound>) -> String {
    let Some(Wound { damage, concentration_dc, vitals, .. }) = wound else {
        return format!("{who} is hit{}.", standing(health, None));
    };
    let save = concentration_dc.map(|dc| format!(" Concentration save: DC {dc}."));
    format!(
        "{who} takes {damage} damage{}.{}",
        standing(health, Some(vitals)),
        save.unwrap_or_default()
    )
}

/// How a combatant is left, to follow what happened to it.
fn standing(health: Health, vitals: Option<&Vitals>) -> String {
    let Vitals { hp, death_saves, .. } = vitals.cloned().unwrap_or_default();
    let DeathSaves { successes, failures } = death_saves;
    match (health, hp) {
        (Health::Down, _) if death_saves != DeathSaves::default() => {
            format!(" and is down (saves made: {successes}, failed: {failures})")
        }
        (Health::Healthy | Health::Bloodied, Some(hp)) => format!(" and has {hp} HP"),
        (Health::Healthy, None) => String::new(),
        _ => format!(" and is {}", health_word(health)),
    }
}

fn duration(condition: &Condition) -> String {
    let timer = condition.until.as_ref().map(|Timer { edge, rounds, .. }| {
        let edge = if *edge == Edge::Start { "start" } else { "end" };
        format!(
            " for {rounds} round{}, to the {edge} of a turn",
            if rounds.get() == 1 { "" } else { "s" }
        )
    });
    let held = if condition.concentration_of.is_some() { ", held by concentration" } else { "" };
    timer.unwrap_or_default() + held
}

fn restoration(Restored { changes, turn, edition, status, .. }: &Restored) -> String {
    let told = |change: &Change| match (&change.before, &change.after) {
        (Some(before), Some(after)) => edit(before, after),
        (Some(gone), None) => format!("{} is gone", gone.name),
        (None, Some(back)) => format!("{} is back", back.name),
        (None, None) => String::new(),
    };
    let mut parts: Vec<_> = changes.iter().take(NAMED).map(told).collect();
    parts.extend((changes.len() > NAMED).then(|| format!("And {} more", changes.len() - NAMED)));
    parts.extend(turn.as_ref().map(|turn| match turn.round {
        0 => "Nobody is up yet".into(),
        round => format!("The turn moves, in round {round}"),
    }));
    parts.extend(edition.map(|edition| format!("The rules are {edition}'s")));
    parts.extend(status.map(|status| {
        format!("The encounter {}", if status == Status::Ended { "is over" } else { "goes on" })
    }));
    parts.join(". ") + "."
}

fn edit(before: &Row, after: &Row) -> String {
    let flag = |was: bool, is: bool, on: &str, off: &str| {
        (was != is).then(|| if is { on } else { off }.to_owned())
    };
    let conditions = |row: &Row| {
        let names: Vec<_> =
            row.conditions.iter().map(|condition| condition.name.as_str()).collect();
        Some(names.join(" and ")).filter(|names| !names.is_empty())
    };
    let mut found = vec![
        flag(before.hidden, after.hidden, "hidden", "revealed"),
        (before.name != after.name).then(|| format!("now called {}", after.name)),
        flag(before.pc, after.pc, "now a PC", "no longer a PC"),
        difference("side", before.side.map(side_word), after.side.map(side_word)),
        difference("initiative", before.initiative, after.initiative),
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

fn side_word(side: Side) -> &'static str {
    match side {
        Side::Party => "party",
        Side::Enemy => "enemy",
    }
}

fn health_word(health: Health) -> &'static str {
    match health {
        Health::Healthy => "healthy",
        Health::Bloodied => "bloodied",
        Health::Down => "down",
        Health::Stable => "stable",
        Health::Dead => "dead",
    }
}
