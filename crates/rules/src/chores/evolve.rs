//! Applies events. Every number comes from the event, so an old log outlives a change of balance.

use std::collections::BTreeSet;

use skald_core::{Amount, FightStatus, FoldError, Id, Name, Timestamp, quoted};

use super::event::Event;
use super::event_data::{Granted, HeroUpdated, TakenBack};
use super::household::{Hero, Household, Sheet};
use super::routines::Routine;
use super::{evolve_fight as fight, pack};

pub(super) type Applied<T = ()> = Result<T, FoldError>;

pub(super) fn evolve(home: &mut Household, event: Event, at: Timestamp) -> Applied {
    match event {
        Event::HeroAdded(sheet) => add(home, sheet),
        Event::HeroUpdated(updated) => update(home, updated),
        Event::HeroRemoved { actor, .. } => remove(home, &actor),
        Event::Granted(granted) => grant(home, granted),
        Event::TakenBack(taken) => take_back(home, taken),
        Event::HandsSet { actor, hands, .. } => {
            hero(&mut home.heroes, &actor).map(|hero| hero.sheet.hands = hands)
        }
        Event::Rested { actor, hp, mp, .. } => {
            set_points(&mut hero(&mut home.heroes, &actor)?.sheet, hp.get(), mp)
        }
        Event::GpSpent(spent) => {
            hero(&mut home.heroes, &spent.actor).map(|hero| hero.earnings.gp = spent.gp)
        }
        Event::PowerRedeemed(redeemed) => {
            let sheet = &mut hero(&mut home.heroes, &redeemed.actor)?.sheet;
            set_points(sheet, sheet.hp.get(), redeemed.mp)
        }
        Event::PowerSaved(power) => {
            home.compendium.save(power);
            Ok(())
        }
        Event::PowerRemoved { id, taken_from, .. } => remove_power(home, &id, &taken_from),
        Event::RoutineSaved(routine) => {
            save_routine(home, routine);
            Ok(())
        }
        Event::RoutineRemoved { id, .. } => remove_routine(home, &id),
        Event::FightStarted(started) => fight::start(home, started, at),
        Event::ChoreTackled(tackled) => fight::tackle(home, &tackled, at),
        Event::ChoreClaimed { context, chore, clock, .. } => {
            fight::claim(home, &context, &chore, clock, at)
        }
        Event::ChoreReopened(reopened) => fight::reopen(home, &reopened, at),
        Event::Defended(context) => fight::enter(home, &context, at).map(drop),
        Event::EscapeFailed(escape) => fight::enter(home, &escape.context, at).map(drop),
        Event::BeastStruck { context, hp, clock, .. } => {
            let (sheet, fight) = fight::enter(home, &context, at)?;
            fight.clock.reading = clock;
            set_points(sheet, hp.get(), sheet.mp)
        }
        Event::StrikeSkipped { context, stuns, clock, .. } => {
            let (_, fight) = fight::enter(home, &context, at)?;
            (fight.stuns, fight.clock.reading) = (stuns, clock);
            Ok(())
        }
        Event::EffectApplied(applied) => fight::apply(home, applied, at),
        Event::ChorePickRequested { context, .. } => fight::fighter(home, &context).map(drop),
        Event::PotionDrunk(drunk) => fight::drink(home, &drunk, at),
        Event::ClockPaused(switched) | Event::ClockResumed(switched) => {
            fight::enter(home, &switched.context, at)?.1.clock.reading = switched.clock;
            Ok(())
        }
        Event::FightWon(won) => fight::win(home, &won, at),
        Event::FightLost { context, hp } => {
            let sheet = &mut fight::end(home, &context, FightStatus::Lost, at)?.sheet;
            set_points(sheet, hp.get(), sheet.mp)
        }
        Event::FightFled(escape) => {
            fight::end(home, &escape.context, FightStatus::Fled, at).map(drop)
        }
        Event::FightCancelled(context) => {
            fight::end(home, &context, FightStatus::Cancelled, at).map(drop)
        }
    }
}

pub(super) fn require(fits: bool, otherwise: impl FnOnce() -> String) -> Applied {
    if fits { Ok(()) } else { Err(FoldError::new(otherwise())) }
}

pub(super) fn hero<'a>(heroes: &'a mut [Hero], actor: &Id) -> Applied<&'a mut Hero> {
    let found = heroes.iter_mut().find(|hero| hero.sheet.actor == *actor);
    found.ok_or_else(|| FoldError::new(format!("there is no hero {actor}")))
}

pub(super) fn set_points(sheet: &mut Sheet, hp: i64, mp: Amount) -> Applied {
    (sheet.hp, sheet.mp) = (Amount::clamped(hp), mp);
    within_max(sheet)
}

fn within_max(sheet: &Sheet) -> Applied {
    require(sheet.missing_hp() >= 0 && sheet.missing_mp() >= 0, || {
        format!("{} cannot have {} HP and {} MP", sheet.actor, sheet.hp, sheet.mp)
    })
}

fn add(home: &mut Household, sheet: Sheet) -> Applied {
    let new = home.find(sheet.actor.as_str()).is_none();
    require(new, || format!("there is already a hero {}", sheet.actor))?;
    within_max(&sheet)?;
    home.heroes.push(Hero::new(sheet));
    Ok(())
}

fn update(home: &mut Household, updated: HeroUpdated) -> Applied {
    let sheet = &mut hero(&mut home.heroes, &updated.actor)?.sheet;
    (sheet.name, sheet.class) = (updated.hero_name, updated.class);
    (sheet.max_hp, sheet.max_mp) = (updated.max_hp, updated.max_mp);
    set_points(sheet, updated.hp.get(), updated.mp)
}

fn remove(home: &mut Household, actor: &Id) -> Applied {
    let at_home = hero(&mut home.heroes, actor)?.running_fight().is_none();
    require(at_home, || format!("{actor} is in a fight"))?;
    home.heroes.retain(|hero| hero.sheet.actor != *actor);
    Ok(())
}

fn grant(home: &mut Household, granted: Granted) -> Applied {
    let Hero { sheet, earnings, withheld, .. } = hero(&mut home.heroes, &granted.actor)?;
    withheld.retain(|item| !granted.items.contains(item));
    sheet.items.extend(granted.items);
    pack::merge(&mut sheet.pack, granted.pack);
    sheet.powers.extend(granted.powers);
    sheet.ap = sheet.ap.plus(granted.ap.get());
    earnings.xp = earnings.xp.plus(granted.xp.get());
    earnings.gp = earnings.gp.plus(granted.gp.get());
    Ok(())
}

fn take_back(home: &mut Household, taken: TakenBack) -> Applied {
    let Hero { sheet, earnings, withheld, fight, .. } = hero(&mut home.heroes, &taken.actor)?;
    let items = BTreeSet::from_iter(taken.items);
    sheet.items.retain(|item| !items.contains(item));
    sheet.hands.retain(|held| !items.contains(held));
    withheld.extend(taken.withheld);
    for row in &taken.pack {
        take_goods(sheet, &row.name, row.qty.get())?;
    }
    for id in &taken.powers {
        sheet.powers.remove(id);
        if let Some(fight) = fight {
            fight.kept_powers.remove(id);
        }
    }
    sheet.ap = sheet.ap.minus(taken.ap.get());
    earnings.xp = earnings.xp.minus(taken.xp.get());
    earnings.gp = earnings.gp.minus(taken.gp.get());
    Ok(())
}

pub(super) fn take_goods(sheet: &mut Sheet, name: &Name, qty: i64) -> Applied {
    let left = pack::quantity(&sheet.pack, name) - qty;
    require(left >= 0, || format!("{} has too few of {}", sheet.actor, quoted(name)))?;
    pack::leave(&mut sheet.pack, name, left);
    Ok(())
}

fn remove_power(home: &mut Household, id: &Id, taken_from: &[Id]) -> Applied {
    require(home.compendium.remove(id), || format!("there is no Power {id}"))?;
    for actor in taken_from {
        let Hero { sheet, fight, .. } = hero(&mut home.heroes, actor)?;
        sheet.powers.remove(id);
        if let Some(fight) = fight.as_mut().filter(|fight| fight.status == FightStatus::Running)
            && home.compendium.as_of(Some(fight.edition)).any(|power| power.id == *id)
        {
            fight.kept_powers.insert(id.clone());
        }
    }
    Ok(())
}

fn save_routine(home: &mut Household, routine: Routine) {
    match home.routines.iter_mut().find(|kept| kept.id == routine.id) {
        Some(kept) => *kept = routine,
        None => home.routines.push(routine),
    }
}

fn remove_routine(home: &mut Household, id: &Id) -> Applied {
    let known = home.routines.iter().any(|routine| routine.id == *id);
    require(known, || format!("there is no routine {id}"))?;
    home.routines.retain(|routine| routine.id != *id);
    for hero in &mut home.heroes {
        hero.routine_starts.remove(id);
    }
    Ok(())
}
