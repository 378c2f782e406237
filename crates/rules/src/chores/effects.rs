//! The seven effects that items and Powers share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Millis, Name};

use super::clock::ClockReading;
use super::limits::Positive;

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
        /// The clock afterwards, if it now stands still because every chore left is claimed.
        #[serde(skip_serializing_if = "Option::is_none")]
        clock: Option<ClockReading>,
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
#[schemars(rename = "Source")]
pub(crate) struct EffectSource {
    /// Which of the two it is.
    pub(super) kind: EffectSourceKind,
    /// What it is called.
    pub(super) name: Name,
}

/// An item from the bag, or a Power from the Compendium.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "SourceKind")]
pub(super) enum EffectSourceKind {
    Item,
    Power,
}
