//! The seven effects that items and Powers share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Millis, Name, Refusal, Timestamp};

use super::Ruling;
use super::clock::ClockReading;
use super::event::{EffectApplied, Event};
use super::fight::{ChoreStatus, Turn};
use super::household::Hero;
use super::limits::Positive;

const FROST: Millis = Millis::minutes(10);
const TIME_STOP: Millis = Millis::minutes(15);

/// What an item or a Power does in a fight.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Effect {
    Frost,
    TimeStop,
    Stun,
    Recall,
    Weaken,
    Kindle,
    Heal,
}

impl Effect {
    pub(super) const ALL: [Self; 7] = {
        use Effect::*;
        [Frost, TimeStop, Stun, Recall, Weaken, Kindle, Heal]
    };

    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Frost => "frost",
            Self::TimeStop => "time-stop",
            Self::Stun => "stun",
            Self::Recall => "recall",
            Self::Weaken => "weaken",
            Self::Kindle => "kindle",
            Self::Heal => "heal",
        }
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Frost => "+10 minutes on the clock",
            Self::TimeStop => "Pauses the clock for 15 minutes",
            Self::Stun => "The beast skips its next strike",
            Self::Recall => "Sends one chore back to the board",
            Self::Weaken => "Halves the beast's attack",
            Self::Kindle => "Chores earn 1.5x the minutes",
            Self::Heal => "Heals 25% of max HP",
        }
    }

    pub(super) fn once_per_fight(self) -> bool {
        matches!(self, Self::TimeStop | Self::Weaken | Self::Kindle | Self::Heal)
    }
}

/// Which effect was applied, and what came of it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "effect", rename_all = "kebab-case")]
pub(crate) enum Outcome {
    /// Time went on the clock.
    Frost {
        /// How much.
        added_ms: Millis,
        /// The clock afterwards.
        clock: ClockReading,
    },
    /// The time left stands still for a while.
    TimeStop {
        /// For how long.
        frozen_ms: Millis,
        /// The clock afterwards.
        clock: ClockReading,
    },
    /// The beast will miss one more strike.
    Stun {
        /// How many it will miss in all.
        stuns: Amount,
    },
    /// An open chore left the fight.
    Recall {
        /// The chore's id.
        chore: Id,
    },
    /// The beast's attack was halved.
    Weaken {
        /// Its attack now.
        attack: Positive,
    },
    /// Chores tackled from now on earn half as much time again.
    Kindle,
    /// The hero was healed.
    Heal {
        /// The HP that was really gained.
        hp_gained: Amount,
        /// The hero's HP now.
        hp: Positive,
    },
}

impl Outcome {
    pub(super) fn effect(&self) -> Effect {
        match self {
            Self::Frost { .. } => Effect::Frost,
            Self::TimeStop { .. } => Effect::TimeStop,
            Self::Stun { .. } => Effect::Stun,
            Self::Recall { .. } => Effect::Recall,
            Self::Weaken { .. } => Effect::Weaken,
            Self::Kindle => Effect::Kindle,
            Self::Heal { .. } => Effect::Heal,
        }
    }
}

/// The item or Power behind an effect.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Source {
    /// Which of the two it is.
    pub(super) kind: SourceKind,
    /// What it is called.
    pub(super) name: Name,
}

/// An item from the bag, or a Power from the Compendium.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum SourceKind {
    Item,
    Power,
}

/// An item or a Power with an effect, as it is for one hero.
pub(super) struct Spell {
    pub(super) effect: Effect,
    pub(super) source: Source,
    pub(super) bill: Amount,
    pub(super) lock: Option<Lock>,
}

/// What it would take to unlock something.
#[derive(Clone, Copy)]
pub(super) enum Lock {
    Grant,
    Ap(Amount),
}

impl Lock {
    pub(super) fn refusal(self, name: &str) -> Refusal {
        let hint = match self {
            Self::Grant => format!("ask your GM to grant {name}"),
            Self::Ap(ap) => format!("reach {ap} AP to learn {name}"),
        };
        Refusal::new("locked", format!("Locked: {hint}."))
    }
}

/// Every refusal that needs no chore, in order. Commands and cards both ask here.
fn check(turn: Turn<'_>, spell: Option<Spell>) -> Result<Spell, Refusal> {
    let spell = spell.ok_or_else(|| Refusal::new("not_usable", "Can't use that in a fight."))?;
    if let Some(lock) = spell.lock {
        return Err(lock.refusal(&spell.source.name));
    }
    if turn.fight.used.contains(&spell.effect) {
        return Err(Refusal::new("already_used", "Already used this fight"));
    }
    if spell.effect == Effect::Heal {
        turn.hero.require_hurt()?;
    }
    if turn.hero.mp < spell.bill {
        return Err(Refusal::new("not_enough_mp", "Not enough MP"));
    }
    if matches!(spell.effect, Effect::Frost | Effect::TimeStop) {
        turn.clock.require_running()?;
    }
    Ok(spell)
}

/// Why `hero` could not use `spell` now.
pub(super) fn reason(hero: &Hero, now: Timestamp, spell: Option<Spell>) -> Option<String> {
    hero.turn(now).and_then(|turn| check(turn, spell)).err().map(|refusal| refusal.detail)
}

pub(super) fn cast(turn: Turn<'_>, spell: Option<Spell>, chore: &Option<Id>) -> Ruling {
    let Spell { effect, source, bill, .. } = check(turn, spell)?;
    let scene = turn.scene();
    let Some(outcome) = outcome(turn, effect, chore.as_ref())? else {
        let (line, sound) = ("Which chore flies back to the board?".into(), "select".into());
        return Ok(vec![Event::ChorePickRequested { scene, source, line, sound }]);
    };
    let mut line = line(&outcome, &scene.beast_name);
    if source.kind == SourceKind::Power {
        line = format!("{} casts {}! {line}", scene.hero_name, source.name);
    }
    Ok(vec![Event::EffectApplied(EffectApplied {
        scene,
        outcome,
        once_per_fight: effect.once_per_fight(),
        source,
        mp_spent: bill,
        mp: turn.hero.mp.minus(bill.get()),
        line,
        sound: effect.id().into(),
    })])
}

/// What `effect` does now, or nothing if it needs a chore to be picked first.
fn outcome(turn: Turn<'_>, effect: Effect, chore: Option<&Id>) -> Result<Option<Outcome>, Refusal> {
    let Turn { hero, fight, clock } = turn;
    Ok(Some(match effect {
        Effect::Frost => Outcome::Frost { added_ms: FROST, clock: clock.extended(FROST) },
        Effect::TimeStop => Outcome::TimeStop {
            frozen_ms: TIME_STOP,
            clock: ClockReading { frozen_ms: TIME_STOP, ..clock },
        },
        Effect::Stun => Outcome::Stun { stuns: fight.stuns.plus(1) },
        Effect::Recall => {
            let Some(chore) = chore else { return Ok(None) };
            fight.open_chore(chore)?;
            if fight.count(ChoreStatus::Open) == 1 {
                return Err(Refusal::new("last_chore", "The last chore cannot fly away."));
            }
            Outcome::Recall { chore: chore.clone() }
        }
        Effect::Weaken => {
            Outcome::Weaken { attack: Positive::clamped(fight.beast.attack.get() / 2) }
        }
        Effect::Kindle => Outcome::Kindle,
        Effect::Heal => {
            let quarter_rounded_half_up = (hero.max_hp.get() + 2) / 4;
            let gained = quarter_rounded_half_up.max(1).min(hero.missing_hp());
            let hp = Positive::clamped(hero.hp.get() + gained);
            Outcome::Heal { hp_gained: Amount::clamped(gained), hp }
        }
    }))
}

fn line(outcome: &Outcome, beast: &str) -> String {
    match outcome {
        Outcome::Frost { .. } => "Ice creeps over the clock: +10 minutes!".into(),
        Outcome::TimeStop { .. } => "Time stands still for 15 minutes!".into(),
        Outcome::Stun { .. } => format!("{beast} is stunned! It will miss its next strike."),
        Outcome::Recall { .. } => "The chore flies back to the board.".into(),
        Outcome::Weaken { .. } => format!("The sun blazes! {beast}'s attack is halved."),
        Outcome::Kindle => "The fuse burns slow: every chore earns 1.5x the minutes!".into(),
        Outcome::Heal { hp_gained, .. } => format!("+{hp_gained} HP"),
    }
}
