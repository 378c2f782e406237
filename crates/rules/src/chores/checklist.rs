//! A fight's chores: tackled, claimed, approved, rejected and reopened.

use skald_core::{Amount, Id, Millis, Refusal, Sender};

use super::Ruling;
use super::clock::ClockReading;
use super::effects::Effect;
use super::event::Event;
use super::event_data::{ChoreReopened, ChoreTackled, FightWon};
use super::fight::{ChoreProgress, ChoreStatus, Fight, Reward};
use super::gates::Gates;
use super::household::ActiveFight;

pub(super) fn tackle(active: ActiveFight<'_>, chore: &Id, sender: &Sender) -> Ruling {
    let fight = active.fight;
    let progress = fight.open_chore(chore)?;
    let added_ms = time_earned(fight, progress);
    // With no chore open, the hero can only wait, and so does the beast.
    let running = fight.count(ChoreStatus::Open) > 1;
    let clock = active.clock.extended(added_ms);
    if fight.approval && !sender.is_gm() {
        return Ok(vec![Event::ChoreClaimed {
            context: active.context(),
            chore: progress.chore.id.clone(),
            chore_name: progress.chore.name.clone(),
            added_ms,
            clock: ClockReading { running, ..clock },
        }]);
    }
    // After the winning blow it is `FightWon` that stops the clock.
    let running = running || fight.chores_left() == 1;
    Ok(finish(active, progress, added_ms, ClockReading { running, ..clock }))
}

fn time_earned(fight: &Fight, progress: &ChoreProgress) -> Millis {
    let earned = Millis::minutes(progress.chore.minutes.get());
    match (progress.earned_minutes, fight.used.contains(&Effect::Kindle)) {
        (true, _) => Millis::ZERO,
        (false, true) => Millis::new(earned.get() * 3 / 2),
        (false, false) => earned,
    }
}

pub(super) fn approve(active: ActiveFight<'_>, chore: &Id) -> Ruling {
    Ok(finish(active, claimed(active.fight, chore)?, Millis::ZERO, active.clock))
}

pub(super) fn reject(active: ActiveFight<'_>, chore: &Id) -> Ruling {
    Ok(open_again(active, claimed(active.fight, chore)?))
}

pub(super) fn reopen(active: ActiveFight<'_>, chore: &Id) -> Ruling {
    Ok(open_again(active, active.fight.chore(chore)?.require(ChoreStatus::Done, "not_done")?))
}

fn claimed<'a>(fight: &'a Fight, chore: &Id) -> Result<&'a ChoreProgress, Refusal> {
    fight.chore(chore)?.require(ChoreStatus::Claimed, "not_claimed")
}

/// The blow that an open or claimed chore deals, and the win if it is the last.
fn finish(
    active: ActiveFight<'_>,
    progress: &ChoreProgress,
    added_ms: Millis,
    clock: ClockReading,
) -> Vec<Event> {
    let fight = active.fight;
    let left = fight.chores_left();
    // Only a fight that began under revision 1 can be short of HP.
    let shortfall = match active.revision.every_chore_hurts() {
        true => (left - fight.beast.hp.get()).max(0),
        false => 0,
    };
    let hp = fight.beast.hp.plus(shortfall);
    let damage = hp.get() / left;
    let mut events = vec![Event::ChoreTackled(ChoreTackled {
        context: active.context(),
        chore: progress.chore.id.clone(),
        chore_name: progress.chore.name.clone(),
        damage: Amount::clamped(damage),
        beast_hp: hp.minus(damage),
        beast_max_hp: (shortfall > 0).then(|| fight.beast_max_hp.plus(shortfall)),
        approved: progress.status == ChoreStatus::Claimed,
        added_ms,
        clock,
    })];
    events.extend((left == 1).then(|| victory(active)));
    events
}

/// The win that finishing the last chore brings.
fn victory(active: ActiveFight<'_>) -> Event {
    let fight = active.fight;
    let done = fight.count(ChoreStatus::Done) + 1;
    let set = done + fight.count(ChoreStatus::Recalled);
    let share = |whole: Amount| Amount::clamped(whole.get() * done / set);
    let Reward { xp, gp, ap } = fight.reward;
    let reward = Reward { xp: share(xp), gp: share(gp), ap: share(ap) };
    let kept = active.revision.keeps_xp_and_gp();
    Event::FightWon(FightWon {
        context: active.context(),
        quest: fight.quest.clone(),
        reward,
        ap: active.hero.ap.plus(reward.ap.get()),
        xp: kept.then(|| active.earnings.xp.plus(reward.xp.get())),
        gp: kept.then(|| active.earnings.gp.plus(reward.gp.get())),
    })
}

fn open_again(active: ActiveFight<'_>, progress: &ChoreProgress) -> Vec<Event> {
    let ActiveFight { fight, clock, .. } = active;
    vec![Event::ChoreReopened(ChoreReopened {
        context: active.context(),
        chore: progress.chore.id.clone(),
        chore_name: progress.chore.name.clone(),
        rejected: progress.status == ChoreStatus::Claimed,
        hp_restored: progress.damage,
        beast_hp: fight.beast.hp.plus(progress.damage.get()),
        clock: if fight.awaits_approval() { clock.started() } else { clock },
    })]
}
