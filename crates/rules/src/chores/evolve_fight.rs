//! Applies the events of a fight.

use skald_core::{Amount, FightStatus, FoldError, Id, Timestamp};

use super::clock::{Clock, ClockReading};
use super::effects::Outcome;
use super::event_data::{ChoreReopened, ChoreTackled, EffectApplied, FightWon, PotionDrunk};
use super::evolve::{Applied, hero, require, set_points, take_goods};
use super::fight::{ChoreProgress, ChoreStatus, Fight, FightContext, FightStarted};
use super::household::{Hero, Household, Sheet};
use super::pack;

pub(super) fn fighter<'a>(
    home: &'a mut Household,
    context: &FightContext,
) -> Applied<(&'a mut Sheet, &'a mut Fight)> {
    let Hero { sheet, fight, .. } = hero(&mut home.heroes, &context.actor)?;
    match fight {
        Some(fight) if fight.id == context.fight && fight.status == FightStatus::Running => {
            Ok((sheet, fight))
        }
        _ => Err(FoldError::new(format!("{} is not in {}", context.actor, context.fight))),
    }
}

/// The hero and the fight of `context`, with the clock brought up to `at`.
pub(super) fn enter<'a>(
    home: &'a mut Household,
    context: &FightContext,
    at: Timestamp,
) -> Applied<(&'a mut Sheet, &'a mut Fight)> {
    let (sheet, fight) = fighter(home, context)?;
    fight.clock = Clock { reading: fight.clock.read(at), read_at: at };
    Ok((sheet, fight))
}

pub(super) fn start(home: &mut Household, started: FightStarted, at: Timestamp) -> Applied {
    let hero = hero(&mut home.heroes, &started.actor)?;
    require(hero.running_fight().is_none(), || format!("{} is in a fight", started.actor))?;
    hero.routine_starts.extend(started.routine.clone().map(|routine| (routine, at)));
    hero.fight = Some(Fight::begin(started, home.compendium.borrow_latest(), at));
    home.fights_started += 1;
    Ok(())
}

pub(super) fn end<'a>(
    home: &'a mut Household,
    context: &FightContext,
    status: FightStatus,
    at: Timestamp,
) -> Applied<&'a mut Hero> {
    let (_, fight) = enter(home, context, at)?;
    (fight.status, fight.ended_at) = (status, Some(at));
    fight.clock.reading = fight.clock.reading.stopped();
    let edition = fight.edition;
    home.compendium.give_back(edition);
    hero(&mut home.heroes, &context.actor)
}

pub(super) fn win(home: &mut Household, won: &FightWon, at: Timestamp) -> Applied {
    let Hero { sheet, earnings, .. } = end(home, &won.context, FightStatus::Won, at)?;
    sheet.ap = won.ap;
    earnings.xp = won.xp.unwrap_or(earnings.xp);
    earnings.gp = won.gp.unwrap_or(earnings.gp);
    Ok(())
}

/// Moves the chore `id` on, if it stands where it is moved `from`.
fn advance<'a>(
    fight: &'a mut Fight,
    id: &Id,
    from: ChoreStatus,
    to: ChoreStatus,
) -> Applied<&'a mut ChoreProgress> {
    let found = fight.chores.iter_mut().find(|each| each.chore.id == *id && each.status == from);
    let progress = found.ok_or_else(|| {
        FoldError::new(format!("{} has no such chore as {id} to change", fight.id))
    })?;
    progress.status = to;
    Ok(progress)
}

pub(super) fn tackle(home: &mut Household, tackled: &ChoreTackled, at: Timestamp) -> Applied {
    let (_, fight) = enter(home, &tackled.context, at)?;
    let from = if tackled.approved { ChoreStatus::Claimed } else { ChoreStatus::Open };
    let progress = advance(fight, &tackled.chore, from, ChoreStatus::Done)?;
    (progress.damage, progress.earned_minutes) = (tackled.damage, true);
    (fight.beast.hp, fight.clock.reading) = (tackled.beast_hp, tackled.clock);
    fight.beast_max_hp = tackled.beast_max_hp.unwrap_or(fight.beast_max_hp);
    Ok(())
}

pub(super) fn claim(
    home: &mut Household,
    context: &FightContext,
    chore: &Id,
    clock: ClockReading,
    at: Timestamp,
) -> Applied {
    let (_, fight) = enter(home, context, at)?;
    advance(fight, chore, ChoreStatus::Open, ChoreStatus::Claimed)?.earned_minutes = true;
    fight.clock.reading = clock;
    Ok(())
}

pub(super) fn reopen(home: &mut Household, reopened: &ChoreReopened, at: Timestamp) -> Applied {
    let (_, fight) = enter(home, &reopened.context, at)?;
    let from = if reopened.rejected { ChoreStatus::Claimed } else { ChoreStatus::Done };
    advance(fight, &reopened.chore, from, ChoreStatus::Open)?.damage = Amount::default();
    (fight.beast.hp, fight.clock.reading) = (reopened.beast_hp, reopened.clock);
    Ok(())
}

pub(super) fn apply(home: &mut Household, applied: EffectApplied, at: Timestamp) -> Applied {
    let (sheet, fight) = enter(home, &applied.context, at)?;
    if applied.once_per_fight {
        let effect = applied.outcome.effect();
        require(!fight.used.contains(&effect), || format!("{} is spent", effect.id()))?;
        fight.used.push(effect);
    }
    let mut hp = sheet.hp.get();
    match applied.outcome {
        Outcome::Frost { clock, .. } | Outcome::TimeStop { clock, .. } => {
            fight.clock.reading = clock;
        }
        Outcome::Stun { stuns } => fight.stuns = stuns,
        Outcome::Recall { chore, clock } => {
            advance(fight, &chore, ChoreStatus::Open, ChoreStatus::Recalled)?;
            fight.clock.reading = clock.unwrap_or(fight.clock.reading);
        }
        Outcome::Weaken { attack } => fight.beast.attack = attack,
        // Being among the spent effects is what makes it last.
        Outcome::Kindle => {}
        Outcome::Heal { hp: healed, .. } => hp = healed.get(),
    }
    set_points(sheet, hp, applied.mp)
}

pub(super) fn drink(home: &mut Household, drunk: &PotionDrunk, at: Timestamp) -> Applied {
    let (sheet, _) = enter(home, &drunk.context, at)?;
    match &drunk.row {
        Some(row) => take_goods(sheet, row, 1)?,
        None => {
            let had_enough = pack::quantity(&sheet.pack, &drunk.potion) > drunk.left.get();
            require(had_enough, || format!("{} has too few of that potion", sheet.actor))?;
            pack::leave(&mut sheet.pack, &drunk.potion, drunk.left.get());
        }
    }
    set_points(sheet, drunk.hp.get(), drunk.mp)
}
