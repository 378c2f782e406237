//! Starting a fight, defending, running away, and switching the clock.

use skald_core::{Decision, Dice, Id, Refusal};

use super::command::listed;
use super::event::{Cause, Event};
use super::event_data::{ClockSwitched, Escape};
use super::fight::{FightStarted, Reward};
use super::fight_input::StartFight;
use super::household::ActiveFight;
use super::limits::Percent;
use super::plan::{FightPlan, gm_reward};
use super::strikes::strike;
use super::{Chores, Ruling, routines};

pub(super) fn start(decision: &Decision<'_, Chores>, start: &StartFight) -> Ruling {
    let (home, sender) = (decision.state(), decision.sender());
    let hero = home.hero(&start.actor)?;
    hero.require_no_fight()?;
    let FightPlan { beast, chores, reward, approval } = match (&start.routine, &start.beast) {
        (Some(routine), _) => routines::plan(home, hero, routine, sender, decision.now())?,
        (None, Some(beast)) => {
            let reward = if sender.is_gm() { gm_reward(&start.reward) } else { Reward::default() };
            FightPlan::new(
                beast,
                listed(&start.chores),
                reward,
                start.approval,
                decision.revision(),
            )
        }
        (None, None) => return Err(Refusal::new("no_such_routine", "No routine was named.")),
    };
    Ok(vec![Event::FightStarted(FightStarted {
        actor: hero.sheet.actor.clone(),
        hero_name: hero.sheet.name.clone(),
        fight: Id::slug("fight", "fight").numbered(home.fights_started + 1),
        beast,
        chores,
        quest: start.quest.clone(),
        reward,
        approval,
        routine: start.routine.clone(),
    })])
}

pub(super) fn defend(active: ActiveFight<'_>) -> Vec<Event> {
    [Event::Defended(active.context())].into_iter().chain(strike(active, Cause::Defend)).collect()
}

pub(super) fn run_away(active: ActiveFight<'_>, dice: &Dice) -> Vec<Event> {
    let roll = Percent::clamped(i64::from(dice.roll(100)) - 1);
    let escape_percent = active.fight.beast.escape_percent;
    let escape = Escape { context: active.context(), roll, escape_percent };
    if roll < escape_percent {
        return vec![Event::FightFled(escape)];
    }
    [Event::EscapeFailed(escape)].into_iter().chain(strike(active, Cause::RunAway)).collect()
}

pub(super) fn pause(active: ActiveFight<'_>) -> Ruling {
    let clock = active.clock.require_running()?.stopped();
    Ok(vec![Event::ClockPaused(ClockSwitched { context: active.context(), clock })])
}

pub(super) fn resume(active: ActiveFight<'_>) -> Ruling {
    if active.clock.running {
        return Err(Refusal::new("clock_running", "The clock is already running."));
    }
    if active.fight.awaits_approval() {
        let detail = "The clock stands still until a chore is open again.";
        return Err(Refusal::new("awaiting_approval", detail));
    }
    let clock = active.clock.started();
    Ok(vec![Event::ClockResumed(ClockSwitched { context: active.context(), clock })])
}
