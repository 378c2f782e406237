//! Applies events. Every number comes from the event, so an old log outlives a change of balance.

use skald_core::{Amount, FightStatus, FoldError, Id, Timestamp};

use super::clock::Clock;
use super::effects::Outcome;
use super::event::{EffectApplied, Event, Granted, PotionDrunk};
use super::fight::{ChoreStatus, Fight, FightContext, FightStarted};
use super::household::{Hero, Household, Sheet};
use super::pack;

type Applied<T = ()> = Result<T, FoldError>;

pub(super) fn evolve(home: &mut Household, event: Event, at: Timestamp) -> Applied {
    match event {
        Event::HeroAdded(sheet) => add(home, sheet)?,
        Event::Granted(granted) => grant(home, granted)?,
        Event::HandsSet { actor, hands, .. } => hero(&mut home.heroes, &actor)?.sheet.hands = hands,
        Event::Rested { actor, hp, mp, .. } => {
            set_points(&mut hero(&mut home.heroes, &actor)?.sheet, hp.get(), mp)?;
        }
        Event::PowerSaved(power) => home.compendium.save(power),
        Event::PowerRemoved { id, .. } => {
            require(home.compendium.remove(&id), || format!("there is no Power {id}"))?;
        }
        Event::FightStarted(started) => start(home, started, at)?,
        Event::ChoreTackled { context, chore, beast_hp, clock, .. } => {
            let (_, fight) = enter(home, &context, at)?;
            close(fight, &chore, ChoreStatus::Done)?;
            (fight.beast.hp, fight.clock.reading) = (beast_hp, clock);
        }
        Event::Defended(context) => enter(home, &context, at).map(drop)?,
        Event::EscapeFailed(escape) => enter(home, &escape.context, at).map(drop)?,
        Event::BeastStruck { context, hp, clock, .. } => {
            let (sheet, fight) = enter(home, &context, at)?;
            set_points(sheet, hp.get(), sheet.mp)?;
            fight.clock.reading = clock;
        }
        Event::StrikeSkipped { context, stuns, clock, .. } => {
            let (_, fight) = enter(home, &context, at)?;
            (fight.stuns, fight.clock.reading) = (stuns, clock);
        }
        Event::EffectApplied(applied) => apply(home, applied, at)?,
        Event::ChorePickRequested { context, .. } => fighter(home, &context).map(drop)?,
        Event::PotionDrunk(drunk) => drink(home, &drunk, at)?,
        Event::ClockPaused(switched) | Event::ClockResumed(switched) => {
            enter(home, &switched.context, at)?.1.clock.reading = switched.clock;
        }
        Event::FightWon { context, ap, .. } => end(home, &context, FightStatus::Won, at)?.ap = ap,
        Event::FightLost { context, hp } => {
            let sheet = end(home, &context, FightStatus::Lost, at)?;
            set_points(sheet, hp.get(), sheet.mp)?;
        }
        Event::FightFled(escape) => end(home, &escape.context, FightStatus::Fled, at).map(drop)?,
    }
    Ok(())
}

fn require(fits: bool, otherwise: impl FnOnce() -> String) -> Applied {
    if fits { Ok(()) } else { Err(FoldError::new(otherwise())) }
}

fn hero<'a>(heroes: &'a mut [Hero], actor: &Id) -> Applied<&'a mut Hero> {
    let found = heroes.iter_mut().find(|hero| hero.sheet.actor == *actor);
    found.ok_or_else(|| FoldError::new(format!("there is no hero {actor}")))
}

fn fighter<'a>(
    home: &'a mut Household,
    context: &FightContext,
) -> Applied<(&'a mut Sheet, &'a mut Fight)> {
    let Hero { sheet, fight } = hero(&mut home.heroes, &context.actor)?;
    match fight {
        Some(fight) if fight.id == context.fight && fight.status == FightStatus::Running => {
            Ok((sheet, fight))
        }
        _ => Err(FoldError::new(format!("{} is not in {}", context.actor, context.fight))),
    }
}

/// The hero and the fight of `context`, with the clock brought up to `at`.
fn enter<'a>(
    home: &'a mut Household,
    context: &FightContext,
    at: Timestamp,
) -> Applied<(&'a mut Sheet, &'a mut Fight)> {
    let (sheet, fight) = fighter(home, context)?;
    fight.clock = Clock { reading: fight.clock.read(at), read_at: at };
    Ok((sheet, fight))
}

fn set_points(sheet: &mut Sheet, hp: i64, mp: Amount) -> Applied {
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
    home.heroes.push(Hero { sheet, fight: None });
    Ok(())
}

fn grant(home: &mut Household, granted: Granted) -> Applied {
    let sheet = &mut hero(&mut home.heroes, &granted.actor)?.sheet;
    sheet.items.extend(granted.items);
    pack::merge(&mut sheet.pack, granted.pack);
    sheet.powers.extend(granted.powers);
    sheet.ap = sheet.ap.plus(granted.ap.get());
    Ok(())
}

fn start(home: &mut Household, started: FightStarted, at: Timestamp) -> Applied {
    let hero = hero(&mut home.heroes, &started.actor)?;
    require(hero.running_fight().is_none(), || format!("{} is in a fight", started.actor))?;
    hero.fight = Some(Fight::begin(started, home.compendium.borrow_latest(), at));
    home.fights_started += 1;
    Ok(())
}

fn end<'a>(
    home: &'a mut Household,
    context: &FightContext,
    status: FightStatus,
    at: Timestamp,
) -> Applied<&'a mut Sheet> {
    let (_, fight) = enter(home, context, at)?;
    (fight.status, fight.ended_at) = (status, Some(at));
    fight.clock.reading = fight.clock.reading.stopped();
    let edition = fight.edition;
    home.compendium.give_back(edition);
    Ok(&mut hero(&mut home.heroes, &context.actor)?.sheet)
}

fn close(fight: &mut Fight, id: &Id, how: ChoreStatus) -> Applied {
    match fight.chores.iter_mut().find(|(chore, _)| chore.id == *id) {
        Some((_, status @ ChoreStatus::Open)) => *status = how,
        _ => return Err(FoldError::new(format!("{} has no open chore {id}", fight.id))),
    }
    Ok(())
}

fn apply(home: &mut Household, applied: EffectApplied, at: Timestamp) -> Applied {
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
        Outcome::Recall { chore } => close(fight, &chore, ChoreStatus::Recalled)?,
        Outcome::Weaken { attack } => fight.beast.attack = attack,
        // Being among the spent effects is what makes it last.
        Outcome::Kindle => {}
        Outcome::Heal { hp: healed, .. } => hp = healed.get(),
    }
    set_points(sheet, hp, applied.mp)
}

fn drink(home: &mut Household, drunk: &PotionDrunk, at: Timestamp) -> Applied {
    let (sheet, _) = enter(home, &drunk.context, at)?;
    let had_enough = pack::quantity(&sheet.pack, &drunk.potion) > drunk.left.get();
    require(had_enough, || format!("{} has too few of that potion", sheet.actor))?;
    pack::leave(&mut sheet.pack, &drunk.potion, drunk.left.get());
    set_points(sheet, drunk.hp.get(), drunk.mp)
}
