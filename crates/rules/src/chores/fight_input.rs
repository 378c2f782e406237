//! The fields of the commands that set a fight up, and that review its chores.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::input::figure;
use skald_core::{Amount, Id, Name};

use super::limits::{CHORES, Percent, Positive};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StartFight {
    /// The hero. A player's own is implied.
    pub(super) actor: Option<Id>,
    /// The id of a routine, in place of `beast`, `chores`, `reward` and `approval`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) routine: Option<Id>,
    /// What the hero fights. It must be given, unless `routine` is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "NewBeast")]
    pub(super) beast: Option<NewBeast>,
    /// What must be done to win. Each has its own id. It must be given, unless `routine` is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<NewChore>", length(min = 1, max = CHORES.most))]
    pub(super) chores: Option<Vec<NewChore>>,
    /// The client's id for the quest that this fight belongs to. It changes no rule.
    pub(super) quest: Option<Id>,
    /// For a GM only, and then 1 AP unless given. A fight that a player starts pays nothing.
    pub(super) reward: Option<NewReward>,
    /// Whether a player's chores wait for a GM's approval. False unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) approval: Option<bool>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SaveRoutine {
    /// Its id in the household.
    pub(super) id: Id,
    /// What it is called.
    pub(super) name: Name,
    /// What the hero fights.
    pub(super) beast: NewBeast,
    /// What must be done to win. Each has its own id.
    #[schemars(length(min = 1, max = CHORES.most))]
    pub(super) chores: Vec<NewChore>,
    /// What it pays, whoever starts it. 1 AP unless given.
    pub(super) reward: Option<NewReward>,
    /// Whether a player's chores wait for a GM's approval. False unless given.
    pub(super) approval: Option<bool>,
}

/// A beast to fight.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewBeast {
    /// What it is called.
    pub(super) name: Name,
    /// 100 unless given, and raised to 1 for each chore if it is less.
    #[serde(default, deserialize_with = "figure")]
    pub(super) hp: Option<Positive>,
    /// The damage of a full strike. 10 unless given.
    #[serde(default, deserialize_with = "figure")]
    pub(super) attack: Option<Positive>,
    /// A full fuse: the time between strikes. 10 unless given.
    pub(super) minutes: Option<Positive>,
    /// The chance that running away works. 75 unless given.
    pub(super) escape_percent: Option<Percent>,
}

/// A chore to set.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewChore {
    /// Its id in this fight.
    pub(super) id: Id,
    /// What is to be done.
    pub(super) name: Name,
    /// What finishing it puts on the clock. 5 unless given.
    pub(super) minutes: Option<Amount>,
}

/// What doing every chore pays.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewReward {
    /// Experience. 0 unless given.
    #[serde(default, deserialize_with = "figure")]
    pub(super) xp: Option<Amount>,
    /// Gold. 0 unless given.
    #[serde(default, deserialize_with = "figure")]
    pub(super) gp: Option<Amount>,
    /// Ability points. 0 unless given.
    #[serde(default, deserialize_with = "figure")]
    pub(super) ap: Option<Amount>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChoreReview {
    /// The hero. It must be given.
    pub(super) actor: Option<Id>,
    /// The fight that this is meant for. Once that one is over, the command is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fight: Option<Id>,
    /// The chore's id.
    pub(super) chore: Id,
}
