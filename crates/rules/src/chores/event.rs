//! What can happen in a household. Every viewer sees all of it.
#![allow(clippy::disallowed_types, reason = "what serde derives for `flatten` names the floats")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Millis, Name, RowChange};

use super::clock::ClockReading;
use super::compendium::Power;
use super::effects::{EffectSource, Outcome};
use super::fight::{FightContext, FightStarted, Reward};
use super::household::Sheet;
use super::limits::{Percent, Positive};
use super::pack::Goods;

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
    },
    /// A fight began, with a running clock and the Compendium as it stood.
    FightStarted(FightStarted),
    /// The hero finished a chore.
    ChoreTackled {
        #[serde(flatten)]
        context: FightContext,
        /// The chore's id.
        chore: Id,
        /// The chore's name.
        chore_name: Name,
        /// The HP that the beast lost.
        damage: Amount,
        /// The HP that the beast has left.
        beast_hp: Amount,
        /// The time that went on the clock.
        added_ms: Millis,
        /// The clock afterwards.
        clock: ClockReading,
    },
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
    /// The last open chore was done.
    FightWon {
        #[serde(flatten)]
        context: FightContext,
        /// The quest that the fight belonged to.
        quest: Option<Id>,
        /// The fight's reward, scaled by chores done over chores set.
        reward: Reward,
        /// The hero's AP now.
        ap: Amount,
    },
    /// The hero fell to 0 HP.
    FightLost {
        #[serde(flatten)]
        context: FightContext,
        /// The HP that the hero is left with.
        hp: Positive,
    },
    /// The hero got away.
    FightFled(Escape),
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Granted {
    /// The hero's id.
    pub(super) actor: Id,
    /// The hero's name.
    pub(super) hero_name: Name,
    /// The equipment that is new to the hero.
    pub(super) items: Vec<Name>,
    /// What was added to the pack.
    pub(super) pack: Vec<Goods>,
    /// The ids of the Powers that are new to the hero.
    pub(super) powers: Vec<Id>,
    /// The AP that was added.
    pub(super) ap: Amount,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Escape {
    #[serde(flatten)]
    pub(super) context: FightContext,
    /// The roll, from 0 to 99.
    pub(super) roll: Percent,
    /// What the roll had to be under.
    pub(super) escape_percent: Percent,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct EffectApplied {
    #[serde(flatten)]
    pub(super) context: FightContext,
    #[serde(flatten)]
    pub(super) outcome: Outcome,
    /// Whether the effect is now spent for this fight.
    pub(super) once_per_fight: bool,
    /// The item or Power that was used.
    pub(super) source: EffectSource,
    /// The bill, after the class discount.
    pub(super) mp_spent: Amount,
    /// The hero's MP now.
    pub(super) mp: Amount,
    /// What happened, for the dialog.
    pub(super) line: String,
    /// A name for the client's own sound: the effect's id.
    pub(super) sound: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct PotionDrunk {
    #[serde(flatten)]
    pub(super) context: FightContext,
    /// The potion's name.
    pub(super) potion: Name,
    /// The HP that was really gained.
    pub(super) hp_gained: Amount,
    /// The MP that was really gained.
    pub(super) mp_gained: Amount,
    /// The hero's HP now.
    pub(super) hp: Positive,
    /// The hero's MP now.
    pub(super) mp: Amount,
    /// How many of this potion the hero still has.
    pub(super) left: Amount,
    /// What happened, for the dialog.
    pub(super) line: String,
    /// A name for the client's own sound: `heal`.
    pub(super) sound: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct ClockSwitched {
    #[serde(flatten)]
    pub(super) context: FightContext,
    /// The clock afterwards.
    pub(super) clock: ClockReading,
}

impl Event {
    /// The fight that this event moves on.
    pub(super) fn row_change(&self) -> Option<RowChange<String>> {
        Some(match self {
            Self::HeroAdded(_)
            | Self::Granted(_)
            | Self::HandsSet { .. }
            | Self::Rested { .. }
            | Self::PowerSaved(_)
            | Self::PowerRemoved { .. }
            | Self::ChorePickRequested { .. } => return None,
            Self::FightStarted(started) => RowChange::Updated(started.fight.to_string()),
            Self::ChoreTackled { context, .. }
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
            Self::FightWon { context, .. }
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
