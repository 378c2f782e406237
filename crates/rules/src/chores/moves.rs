//! Starting a fight, and the moves that cost no MP.

use skald_core::{Amount, Dice, Id, Int, Millis, Refusal, Sender};

use super::Ruling;
use super::command::{NewBeast, NewChore, NewReward, StartFight};
use super::effects::Effect;
use super::event::{Cause, ClockSwitched, Escape, Event};
use super::fight::{Beast, Chore, ChoreStatus, FightStarted, Reward};
use super::household::{ActiveFight, Household};
use super::limits::Percent;
use super::strikes::strike;

pub(super) fn start(home: &Household, start: &StartFight, sender: &Sender) -> Ruling {
    let hero = home.hero(&start.actor)?;
    hero.require_no_fight()?;
    let NewBeast { name, hp, attack, minutes, escape_percent } = &start.beast;
    let chore = |NewChore { id, name, minutes }: &NewChore| Chore {
        id: id.clone(),
        name: name.clone(),
        minutes: minutes.unwrap_or(Int::clamped(5)),
    };
    Ok(vec![Event::FightStarted(FightStarted {
        actor: hero.sheet.actor.clone(),
        hero_name: hero.sheet.name.clone(),
        fight: Id::slug("fight", "fight").numbered(home.fights_started + 1),
        beast: Beast {
            name: name.clone(),
            hp: Amount::clamped(hp.map_or(100, Int::get)),
            attack: attack.unwrap_or(Int::clamped(10)),
            minutes: minutes.unwrap_or(Int::clamped(10)),
            escape_percent: escape_percent.unwrap_or(Int::clamped(75)),
        },
        chores: start.chores.iter().map(chore).collect(),
        quest: start.quest.clone(),
        reward: reward(start.reward.as_ref(), sender),
    })])
}

fn reward(set: Option<&NewReward>, sender: &Sender) -> Reward {
    match set {
        Some(NewReward { xp, gp, ap }) => Reward {
            xp: xp.unwrap_or_default(),
            gp: gp.unwrap_or_default(),
            ap: ap.unwrap_or_default(),
        },
        None if sender.is_gm() => Reward { ap: Amount::clamped(1), ..Reward::default() },
        None => Reward::default(),
    }
}

pub(super) fn tackle(active: ActiveFight<'_>, chore: &Id) -> Ruling {
    let fight = active.fight;
    let chore = fight.open_chore(chore)?;
    let open = fight.count(ChoreStatus::Open);
    let damage = fight.beast.hp.get() / open;
    let earned = Millis::minutes(chore.minutes.get());
    let kindled = fight.used.contains(&Effect::Kindle);
    let added_ms = if kindled { Millis::new(earned.get() * 3 / 2) } else { earned };
    let mut events = vec![Event::ChoreTackled {
        context: active.context(),
        chore: chore.id.clone(),
        chore_name: chore.name.clone(),
        damage: Amount::clamped(damage),
        beast_hp: fight.beast.hp.minus(damage),
        added_ms,
        clock: active.clock.extended(added_ms).started(),
    }];
    events.extend((open == 1).then(|| victory(active)));
    Ok(events)
}

/// The win that tackling the last open chore brings.
fn victory(active: ActiveFight<'_>) -> Event {
    let fight = active.fight;
    let done = fight.count(ChoreStatus::Done) + 1;
    let set = done + fight.count(ChoreStatus::Recalled);
    let share = |whole: Amount| Amount::clamped(whole.get() * done / set);
    let Reward { xp, gp, ap } = fight.reward;
    let reward = Reward { xp: share(xp), gp: share(gp), ap: share(ap) };
    let ap = active.hero.ap.plus(reward.ap.get());
    Event::FightWon { context: active.context(), quest: fight.quest.clone(), reward, ap }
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
    let clock = active.clock.started();
    Ok(vec![Event::ClockResumed(ClockSwitched { context: active.context(), clock })])
}
