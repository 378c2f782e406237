//! What can happen in a household. Every viewer sees all of it.
#![allow(clippy::disallowed_types, reason = "what serde derives for `flatten` names the floats")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Millis, Name, RowChange};

use super::clock::ClockReading;
use super::compendium::Power;
use super::effects::EffectSource;
use super::event_data::{
    ChoreReopened, ChoreTackled, ClockSwitched, EffectApplied, Escape, FightWon, GpSpent, Granted,
    HeroUpdated, PotionDrunk, PowerRedeemed, TakenBack,
};
use super::fight::{FightContext, FightStarted};
use super::household::Sheet;
use super::limits::Positive;
use super::routines::Routine;

/// An event of a `chores` game.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) enum Event {
    /// A hero joined the household.
    HeroAdded(Sheet),
    /// A GM added to what a hero has.
    Granted(Granted),
    /// A GM set what a hero holds.
    HandsSet {
        /// The hero's id.
        actor: Id,
        /// The hero's name.
        hero_name: Name,
        /// What the hero holds now.
        hands: Vec<Name>,
    },
    /// A hero's HP and MP were refilled.
    Rested {
        /// The hero's id.
        actor: Id,
        /// The hero's name.
        hero_name: Name,
        /// The hero's HP now.
        hp: Positive,
        /// The hero's MP now.
        mp: Amount,
    },
    /// A Power was added to the Compendium, or replaced.
    PowerSaved(Power),
    /// A Power left the Compendium.
    PowerRemoved {
        /// The Power's id.
        id: Id,
        /// The Power's name.
        name: Name,
        /// The heroes who had been granted it and no longer are, if any.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        taken_from: Vec<Id>,
    },
    /// A fight began, with a running clock and the Compendium as it stood.
    FightStarted(FightStarted),
    /// The hero finished a chore, or a GM approved a claimed one.
    ChoreTackled(ChoreTackled),
    /// The hero braced. `BeastStruck` or `StrikeSkipped` follows.
    Defended(FightContext),
    /// The hero failed to get away. `BeastStruck` or `StrikeSkipped` follows.
    EscapeFailed(Escape),
    /// The beast struck the hero.
    BeastStruck {
        #[serde(flatten)]
        context: FightContext,
        /// What brought the strike on.
        cause: Cause,
        /// The strike's force, which may be more than the hero had left.
        damage: Positive,
        /// The hero's HP now. At 0, `FightLost` follows.
        hp: Amount,
        /// The clock afterwards.
        clock: ClockReading,
    },
    /// A stun cancelled a strike.
    StrikeSkipped {
        #[serde(flatten)]
        context: FightContext,
        /// What would have brought the strike on.
        cause: Cause,
        /// How many stuns are left.
        stuns: Amount,
        /// The clock afterwards.
        clock: ClockReading,
    },
    /// An item or a Power took effect, and was paid for.
    EffectApplied(EffectApplied),
    /// A recall needs a chore. Nothing changed: send the command again with `chore`.
    ChorePickRequested {
        #[serde(flatten)]
        context: FightContext,
        /// The item or Power that asks.
        source: EffectSource,
        /// The question, for the dialog.
        line: String,
        /// A name for the client's own sound.
        sound: String,
    },
    /// The hero drank a potion.
    PotionDrunk(PotionDrunk),
    /// A GM stopped the clock.
    ClockPaused(ClockSwitched),
    /// The clock runs again.
    ClockResumed(ClockSwitched),
    /// The last chore was done.
    FightWon(FightWon),
    /// The hero fell to 0 HP.
    FightLost {
        #[serde(flatten)]
        context: FightContext,
        /// The HP that the hero is left with.
        hp: Positive,
    },
    /// The hero got away.
    FightFled(Escape),
    /// A GM changed a hero's name, class or maximums.
    HeroUpdated(HeroUpdated),
    /// A hero left the household.
    HeroRemoved {
        /// The hero's id.
        actor: Id,
        /// The hero's name.
        hero_name: Name,
    },
    /// A GM took from what a hero has.
    TakenBack(TakenBack),
    /// A hero paid GP for something real.
    GpSpent(GpSpent),
    /// A hero paid MP for a real-life Power.
    PowerRedeemed(PowerRedeemed),
    /// A routine was added, or replaced.
    RoutineSaved(Routine),
    /// A routine was removed.
    RoutineRemoved {
        /// The routine's id.
        id: Id,
        /// The routine's name.
        name: Name,
    },
    /// A player says that a chore is done. It hurts the beast once a GM approves.
    ChoreClaimed {
        #[serde(flatten)]
        context: FightContext,
        /// The chore's id.
        chore: Id,
        /// The chore's name.
        chore_name: Name,
        /// The time that went on the clock.
        added_ms: Millis,
        /// The clock afterwards. It stands still if no chore is open.
        clock: ClockReading,
    },
    /// A GM opened a done or claimed chore again.
    ChoreReopened(ChoreReopened),
    /// A GM ended the fight, with no reward and no loss.
    FightCancelled(FightContext),
}

impl Event {
    /// The fight that this event moves on.
    pub(super) fn row_change(&self) -> Option<RowChange<String>> {
        Some(match self {
            Self::HeroAdded(_)
            | Self::HeroUpdated(_)
            | Self::HeroRemoved { .. }
            | Self::Granted(_)
            | Self::TakenBack(_)
            | Self::GpSpent(_)
            | Self::PowerRedeemed(_)
            | Self::RoutineSaved(_)
            | Self::RoutineRemoved { .. }
            | Self::HandsSet { .. }
            | Self::Rested { .. }
            | Self::PowerSaved(_)
            | Self::PowerRemoved { .. }
            | Self::ChorePickRequested { .. } => return None,
            Self::FightStarted(started) => RowChange::Updated(started.fight.to_string()),
            Self::ChoreTackled(ChoreTackled { context, .. })
            | Self::ChoreClaimed { context, .. }
            | Self::ChoreReopened(ChoreReopened { context, .. })
            | Self::Defended(context)
            | Self::EscapeFailed(Escape { context, .. })
            | Self::BeastStruck { context, .. }
            | Self::StrikeSkipped { context, .. }
            | Self::EffectApplied(EffectApplied { context, .. })
            | Self::PotionDrunk(PotionDrunk { context, .. })
            | Self::ClockPaused(ClockSwitched { context, .. })
            | Self::ClockResumed(ClockSwitched { context, .. }) => {
                RowChange::Updated(context.fight.to_string())
            }
            Self::FightWon(FightWon { context, .. })
            | Self::FightCancelled(context)
            | Self::FightLost { context, .. }
            | Self::FightFled(Escape { context, .. }) => {
                RowChange::Finished(context.fight.to_string())
            }
        })
    }
}

/// The clock ran out, the hero defended, or the hero failed to run away.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Clock,
    Defend,
    RunAway,
}
