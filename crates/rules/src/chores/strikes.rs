//! The beast's strike, whatever brings it on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::classes;
use super::clock::ClockReading;
use super::event::Event;
use super::fight::Turn;
use super::limits::Positive;

/// The clock ran out, the hero defended, or the hero failed to run away.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Clock,
    Defend,
    RunAway,
}

pub(super) fn strike(turn: Turn<'_>, cause: Cause) -> Vec<Event> {
    let Turn { hero, fight, clock } = turn;
    let (scene, clock) = (turn.scene(), clock.refilled(fight.beast.fuse()));
    if fight.stuns.get() > 0 {
        let (stuns, clock) = (fight.stuns.minus(1), clock.started());
        return vec![Event::StrikeSkipped { scene, cause, stuns, clock }];
    }
    let guard = if cause == Cause::Defend { classes::of(hero.class.as_ref()).guard } else { 1 };
    let damage = Positive::clamped(fight.beast.attack.get() / guard);
    let hp = hero.hp.minus(damage.get());
    let down = hp.get() == 0;
    // The clock waits for an answer, so a hero who walked away takes one strike and no more.
    let clock = ClockReading { running: cause != Cause::Clock && !down, ..clock };
    let mut events = vec![Event::BeastStruck { scene, cause, damage, hp, clock }];
    events.extend(down.then(|| Event::FightLost { scene: turn.scene(), hp: Positive::clamped(1) }));
    events
}
