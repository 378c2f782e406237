//! Routines: fights that a GM keeps for reuse, and that a player may start once a day.
#![allow(clippy::disallowed_types, reason = "what serde derives for `flatten` names the floats")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Id, Millis, Name, Refusal, Revision, Sender, Timestamp};

use super::Ruling;
use super::event::Event;
use super::fight_input::SaveRoutine;
use super::household::{Hero, Household};
use super::limits::ROUTINES;
use super::plan::{FightPlan, gm_reward};

/// Less than a day, so that a routine begun late today can be begun on time tomorrow.
const COOLDOWN: Millis = Millis::minutes(20 * 60);

/// A fight that is kept for reuse.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Routine {
    /// What `start_fight` takes as `routine`.
    pub(super) id: Id,
    /// What it is called.
    pub(super) name: Name,
    #[serde(flatten)]
    pub(super) plan: FightPlan,
}

pub(super) fn save(home: &Household, entry: &SaveRoutine, revision: Revision) -> Ruling {
    let SaveRoutine { id, name, beast, chores, reward, approval } = entry;
    let others = home.routines.iter().filter(|routine| routine.id != *id).count();
    ROUTINES.fit("A household", others + 1)?;
    let plan = FightPlan::new(beast, chores, gm_reward(reward), *approval, revision);
    Ok(vec![Event::RoutineSaved(Routine { id: id.clone(), name: name.clone(), plan })])
}

pub(super) fn remove(home: &Household, id: &Id) -> Ruling {
    Ok(vec![Event::RoutineRemoved { id: id.clone(), name: find(home, id)?.name.clone() }])
}

fn find<'a>(home: &'a Household, id: &Id) -> Result<&'a Routine, Refusal> {
    let found = home.routines.iter().find(|routine| routine.id == *id);
    found.ok_or_else(|| Refusal::new("no_such_routine", format!("There is no routine {id}.")))
}

/// The fight of the routine `id`, if `sender` may start it for `hero` now.
pub(super) fn plan(
    home: &Household,
    hero: &Hero,
    id: &Id,
    sender: &Sender,
    now: Timestamp,
) -> Result<FightPlan, Refusal> {
    let routine = find(home, id)?;
    if !sender.is_gm() {
        require_ready(hero, routine, now)?;
    }
    Ok(routine.plan.clone())
}

/// When a player may next start `routine`, unless that time has come.
fn ready_at(hero: &Hero, routine: &Routine, now: Timestamp) -> Option<Timestamp> {
    let started = hero.routine_starts.get(&routine.id)?;
    Some(started.plus(COOLDOWN)).filter(|ready| *ready > now)
}

fn require_ready(hero: &Hero, routine: &Routine, now: Timestamp) -> Result<(), Refusal> {
    let Some(ready) = ready_at(hero, routine, now) else { return Ok(()) };
    let wait = ready.since(now);
    let detail = format!("{} can be started again in {}.", routine.name, in_words(wait));
    Err(Refusal::new("too_soon", detail).with("retry_ms", wait.get()))
}

/// Rounded up to the minute.
fn in_words(wait: Millis) -> String {
    let minutes = (wait.get() + 59_999) / 60_000;
    match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, 0) => format!("{hours} h"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}

/// A routine, as it is for one hero.
#[derive(Serialize, JsonSchema)]
pub(super) struct RoutineCard {
    /// What `start_fight` takes as `routine`.
    id: Id,
    /// What it is called.
    name: Name,
    /// When the hero's 20 hours are up. Null once they are.
    ready_at: Option<Timestamp>,
    /// The `detail` that the hero's player would be refused with, or null.
    reason: Option<String>,
}

pub(super) fn cards(home: &Household, hero: &Hero, now: Timestamp) -> Vec<RoutineCard> {
    let card = |routine: &Routine| {
        let allowed = hero.require_no_fight().and_then(|()| require_ready(hero, routine, now));
        RoutineCard {
            id: routine.id.clone(),
            name: routine.name.clone(),
            ready_at: ready_at(hero, routine, now),
            reason: allowed.err().map(|refusal| refusal.detail),
        }
    };
    home.routines.iter().map(card).collect()
}
