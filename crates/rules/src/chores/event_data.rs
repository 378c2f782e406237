//! The fields of the larger events.
#![allow(clippy::disallowed_types, reason = "what serde derives for `flatten` names the floats")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Millis, Name, Sentence};

use super::clock::ClockReading;
use super::effects::{EffectSource, Outcome};
use super::fight::{FightContext, Reward};
use super::limits::{Percent, Positive};
use super::pack::Goods;

/// A field that revision 1 did not have is left out at its default, so that old records run again
/// to the same text.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct HeroUpdated {
    /// The hero's id.
    pub(super) actor: Id,
    /// The hero's name.
    pub(super) hero_name: Name,
    /// The hero's class.
    pub(super) class: Option<Name>,
    /// The hero's HP now.
    pub(super) hp: Amount,
    /// The most HP that the hero can have.
    pub(super) max_hp: Positive,
    /// The hero's MP now.
    pub(super) mp: Amount,
    /// The most MP that the hero can have.
    pub(super) max_mp: Amount,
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
    /// The XP that was added, if any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) xp: Amount,
    /// The GP that was added, if any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) gp: Amount,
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
    /// The pack row that it came from, if that spells the name otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) row: Option<Name>,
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

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct TakenBack {
    /// The hero's id.
    pub(super) actor: Id,
    /// The hero's name.
    pub(super) hero_name: Name,
    /// The equipment that the hero no longer has or holds.
    pub(super) items: Vec<Name>,
    /// Those of `items` that are locked although all other equipment is unlocked.
    pub(super) withheld: Vec<Name>,
    /// What was taken from the pack.
    pub(super) pack: Vec<Goods>,
    /// The ids of the Powers that are no longer granted.
    pub(super) powers: Vec<Id>,
    /// The AP that was taken.
    pub(super) ap: Amount,
    /// The XP that was taken.
    pub(super) xp: Amount,
    /// The GP that was taken.
    pub(super) gp: Amount,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct GpSpent {
    /// The hero's id.
    pub(super) actor: Id,
    /// The hero's name.
    pub(super) hero_name: Name,
    /// What was bought.
    pub(super) on: Sentence,
    /// The price.
    pub(super) gp_spent: Positive,
    /// The hero's GP now.
    pub(super) gp: Amount,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct PowerRedeemed {
    /// The hero's id.
    pub(super) actor: Id,
    /// The hero's name.
    pub(super) hero_name: Name,
    /// The Power's id.
    pub(super) power: Id,
    /// The Power's name.
    pub(super) power_name: Name,
    /// The bill, after the class discount.
    pub(super) mp_spent: Amount,
    /// The hero's MP now.
    pub(super) mp: Amount,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct ChoreTackled {
    #[serde(flatten)]
    pub(super) context: FightContext,
    /// The chore's id.
    pub(super) chore: Id,
    /// The chore's name.
    pub(super) chore_name: Name,
    /// The HP that the beast lost.
    pub(super) damage: Amount,
    /// The HP that the beast has left.
    pub(super) beast_hp: Amount,
    /// The time that went on the clock.
    pub(super) added_ms: Millis,
    /// The clock afterwards.
    pub(super) clock: ClockReading,
    /// Whether a GM approved a claim, which had already earned the chore's minutes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) approved: bool,
    /// The beast's new maximum, if it had less than 1 HP for each chore left and was raised.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) beast_max_hp: Option<Amount>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct ChoreReopened {
    #[serde(flatten)]
    pub(super) context: FightContext,
    /// The chore's id.
    pub(super) chore: Id,
    /// The chore's name.
    pub(super) chore_name: Name,
    /// True if the chore was claimed, and false if it was done.
    pub(super) rejected: bool,
    /// The HP that the beast got back.
    pub(super) hp_restored: Amount,
    /// The beast's HP now.
    pub(super) beast_hp: Amount,
    /// The clock afterwards.
    pub(super) clock: ClockReading,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct FightWon {
    #[serde(flatten)]
    pub(super) context: FightContext,
    /// The quest that the fight belonged to.
    pub(super) quest: Option<Id>,
    /// The fight's reward, scaled by chores done over chores set.
    pub(super) reward: Reward,
    /// The hero's AP now.
    pub(super) ap: Amount,
    /// The hero's XP now. Revision 1 kept none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) xp: Option<Amount>,
    /// The hero's GP now. Revision 1 kept none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) gp: Option<Amount>,
}
