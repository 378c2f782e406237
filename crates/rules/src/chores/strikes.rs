//! The beast's strike, whatever brings it on.

use super::classes;
use super::clock::ClockReading;
use super::event::{Cause, Event};
use super::household::ActiveFight;
use super::limits::Positive;

pub(super) fn strike(active: ActiveFight<'_>, cause: Cause) -> Vec<Event> {
    let ActiveFight { hero, fight, clock, revision, .. } = active;
    let (context, clock) = (active.context(), clock.refilled(fight.beast.fuse()));
    let may_run = !fight.awaits_approval();
    if fight.stuns.get() > 0 {
        let (stuns, clock) = (fight.stuns.minus(1), ClockReading { running: may_run, ..clock });
        return vec![Event::StrikeSkipped { context, cause, stuns, clock }];
    }
    let guard =
        if cause == Cause::Defend { classes::of(hero.class.as_ref(), revision).guard } else { 1 };
    let damage = Positive::clamped(fight.beast.attack.get() / guard);
    let hp = hero.hp.minus(damage.get());
    let down = hp.get() == 0;
    // The clock waits for an answer, so a hero who walked away takes one strike and no more.
    let clock = ClockReading { running: may_run && cause != Cause::Clock && !down, ..clock };
    let mut events = vec![Event::BeastStruck { context, cause, damage, hp, clock }];
    events.extend(
        down.then(|| Event::FightLost { context: active.context(), hp: Positive::clamped(1) }),
    );
    events
}
