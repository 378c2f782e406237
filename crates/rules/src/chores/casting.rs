//! Using an item or casting a Power: the refusals, the bill and the outcome.

use skald_core::{Amount, Id, Millis, Refusal, Timestamp};

use super::Ruling;
use super::clock::ClockReading;
use super::effects::{Effect, EffectSource, EffectSourceKind, Outcome};
use super::event::Event;
use super::event_data::EffectApplied;
use super::fight::ChoreStatus;
use super::gates::NEWEST;
use super::household::{ActiveFight, Hero, Sheet};
use super::limits::Positive;

const FROST: Millis = Millis::minutes(10);

const TIME_STOP: Millis = Millis::minutes(15);

/// An item or a Power with an effect, as it is for one hero.
pub(super) struct Spell {
    pub(super) effect: Effect,
    pub(super) source: EffectSource,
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
fn check(active: ActiveFight<'_>, spell: Option<Spell>) -> Result<Spell, Refusal> {
    let spell = spell.ok_or_else(|| Refusal::new("not_usable", "Can't use that in a fight."))?;
    if let Some(lock) = spell.lock {
        return Err(lock.refusal(&spell.source.name));
    }
    if active.fight.used.contains(&spell.effect) {
        return Err(Refusal::new("already_used", "Already used this fight"));
    }
    if spell.effect == Effect::Heal {
        active.hero.require_hurt()?;
    }
    require_mp(active.hero, spell.bill)?;
    if matches!(spell.effect, Effect::Frost | Effect::TimeStop) {
        active.clock.require_running()?;
    }
    Ok(spell)
}

pub(super) fn require_mp(hero: &Sheet, bill: Amount) -> Result<(), Refusal> {
    if hero.mp < bill { Err(Refusal::new("not_enough_mp", "Not enough MP")) } else { Ok(()) }
}

/// Why `hero` could not use `spell` now.
pub(super) fn reason(hero: &Hero, now: Timestamp, spell: Option<Spell>) -> Option<String> {
    hero.active(now, NEWEST)
        .and_then(|active| check(active, spell))
        .err()
        .map(|refusal| refusal.detail)
}

pub(super) fn cast(active: ActiveFight<'_>, spell: Option<Spell>, chore: &Option<Id>) -> Ruling {
    let Spell { effect, source, bill, .. } = check(active, spell)?;
    let context = active.context();
    let Some(outcome) = outcome(active, effect, chore.as_ref())? else {
        let (line, sound) = ("Which chore flies back to the board?".into(), "select".into());
        return Ok(vec![Event::ChorePickRequested { context, source, line, sound }]);
    };
    let mut line = line(&outcome, &context.beast_name);
    if source.kind == EffectSourceKind::Power {
        line = format!("{} casts {}! {line}", context.hero_name, source.name);
    }
    Ok(vec![Event::EffectApplied(EffectApplied {
        context,
        outcome,
        once_per_fight: effect.once_per_fight(),
        source,
        mp_spent: bill,
        mp: active.hero.mp.minus(bill.get()),
        line,
        sound: effect.id().into(),
    })])
}

/// What `effect` does now, or nothing if it needs a chore to be picked first.
fn outcome(
    active: ActiveFight<'_>,
    effect: Effect,
    chore: Option<&Id>,
) -> Result<Option<Outcome>, Refusal> {
    let ActiveFight { hero, fight, clock, .. } = active;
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
            if fight.chores_left() == 1 {
                return Err(Refusal::new("last_chore", "The last chore cannot fly away."));
            }
            let only_claims_remain = fight.count(ChoreStatus::Open) == 1;
            Outcome::Recall {
                chore: chore.clone(),
                clock: only_claims_remain.then(|| clock.stopped()),
            }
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
