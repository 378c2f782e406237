//! An event in words. It is given the event after redaction, so it cannot say more than the data.

use super::change_lines::{edit, health_word, restoration, side_word};
use super::combatant::{DeathSaves, Health};
use super::condition::{Cause, Condition, Edge, Timer};
use super::event::Event;
use super::figures::{AttackRoll, Award, SaveRoll, Vitals, Wound};
use super::row::Row;
use super::subject::Subject;
use super::terms::Ability;

pub(super) fn line(event: &Event) -> String {
    match event {
        Event::CombatantAdded { combatant, .. } => {
            let Row { name, hidden, .. } = &**combatant;
            format!("{name} joins the encounter{}.", if *hidden { ", hidden" } else { "" })
        }
        Event::CombatantUpdated { before, after, .. } => format!("{}.", edit(before, after)),
        Event::CombatantRemoved { who, .. } => format!("{who} leaves the encounter."),
        Event::CombatantMoved { who, before: Some(other), .. } => {
            format!("{who} goes before {other}.")
        }
        Event::CombatantMoved { who, .. } => format!("{who} changes places in a tie."),
        Event::SideToggled { name, from, to, .. } => {
            let verb = if from == to { "stays on" } else { "moves to" };
            format!("{name} {verb} the {} side.", side_word(*to))
        }
        Event::EditionSet { edition } => format!("The encounter now uses the {edition} rules."),
        Event::InitiativeRolled { who, initiative, .. } => {
            format!("{who} has initiative {initiative}.")
        }
        Event::TurnStarted { who, round } => format!("Round {round}: {who} is up."),
        Event::TurnSkipped { name, round, .. } => format!("Round {round}: {name} is skipped."),
        Event::Attacked { who, target, hit, critical, rolled } => {
            attacked(who, target, (*hit, *critical), rolled.as_ref())
        }
        Event::SaveRolled { who, ability, saved, rolled } => {
            save(who, *ability, *saved, rolled.as_ref())
        }
        Event::Damaged { who, health, wound } => damaged(who, *health, wound.as_ref()),
        Event::Healed { who, health, healed, vitals } => {
            let gain = healed.map_or("is healed".into(), |healed| format!("regains {healed} HP"));
            format!("{who} {gain}{}.", standing(*health, vitals.as_ref()))
        }
        Event::TempHpGranted { who, temp_hp } => format!("{who} has {temp_hp} temporary HP."),
        Event::TempHpCleared { who } => format!("{who} has no temporary HP."),
        Event::ExhaustionChanged { who, total, .. } => {
            format!("{who} is at exhaustion level {total}.")
        }
        Event::DiedOfExhaustion { who } => format!("{who} dies of exhaustion."),
        Event::ConditionAdded { who, condition } => condition_added(who, condition),
        Event::ConditionEnded { who, condition, cause, .. } => {
            condition_ended(who, condition, *cause)
        }
        Event::DeathSaveRolled { who, roll, health, vitals } => {
            format!("{who} rolls {roll} on a death save{}.", standing(*health, Some(vitals)))
        }
        Event::Stabilized { who } => format!("{who} is stable."),
        Event::Revived { who, health, vitals } => {
            format!("{who} is revived{}.", standing(*health, vitals.as_ref()))
        }
        Event::MonsterSaved { monster } => format!("The monster {} is saved.", monster.name),
        Event::Undone(restored) => format!("Undone. {}", restoration(restored)),
        Event::Redone(restored) => format!("Redone. {}", restoration(restored)),
        Event::EncounterEnded { award } => ended(award.as_ref()),
        Event::EncounterStarted { encounter, .. } => format!("Encounter {encounter} begins."),
    }
}

fn ended(award: Option<&Award>) -> String {
    match award {
        Some(Award { xp, pcs: 1.., share, .. }) => {
            format!("The encounter ends: {xp} XP, {share} for each PC.")
        }
        Some(Award { xp, .. }) => format!("The encounter ends: {xp} XP."),
        None => "The encounter ends.".into(),
    }
}

fn attacked(
    who: &Subject,
    target: &Subject,
    result: (bool, bool),
    rolled: Option<&AttackRoll>,
) -> String {
    let verb = match result {
        (_, true) => "critically hits",
        (true, _) => "hits",
        _ => "misses",
    };
    let how = rolled.map(|AttackRoll { attack, total, .. }| format!(" with {attack} ({total})"));
    format!("{who} {verb} {target}{}.", how.unwrap_or_default())
}

fn save(who: &Subject, ability: Ability, saved: bool, rolled: Option<&SaveRoll>) -> String {
    let (verb, ability) =
        (if saved { "makes" } else { "fails" }, ability.to_string().to_uppercase());
    let how = rolled.map(|SaveRoll { total, dc, .. }| format!(" ({total} against DC {dc})"));
    format!("{who} {verb} the {ability} save{}.", how.unwrap_or_default())
}

fn condition_added(who: &Subject, condition: &Condition) -> String {
    let verb = if condition.level.is_some() { "gains a level of" } else { "is" };
    format!("{who} {verb} {}{}.", condition.name, duration(condition))
}

fn condition_ended(
    who: &Subject,
    Condition { name, level, .. }: &Condition,
    cause: Cause,
) -> String {
    let why = if cause == Cause::Concentration { ": the concentration is over" } else { "" };
    match level.map(|level| level.get()) {
        None => format!("{who} is no longer {name}{why}."),
        Some(1) => format!("{who} loses a level of {name}{why}."),
        Some(levels) => format!("{who} loses {levels} levels of {name}{why}."),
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
