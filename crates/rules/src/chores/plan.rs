//! A fight before it begins, with every default filled in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Int, Revision};

use super::fight::{Beast, Chore, Reward};
use super::fight_input::{NewBeast, NewChore, NewReward};
use super::gates::Gates;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct FightPlan {
    /// What the hero fights.
    pub(super) beast: Beast,
    /// What must be done to win.
    pub(super) chores: Vec<Chore>,
    /// What doing every chore pays.
    pub(super) reward: Reward,
    /// Whether a player's chores wait for a GM's approval.
    pub(super) approval: bool,
}

impl FightPlan {
    pub(super) fn new(
        beast: &NewBeast,
        chores: &[NewChore],
        reward: Reward,
        approval: Option<bool>,
        revision: Revision,
    ) -> Self {
        let NewBeast { name, hp, attack, minutes, escape_percent } = beast;
        let least_hp = match revision.every_chore_hurts() {
            true => i64::try_from(chores.len()).unwrap_or(i64::MAX),
            false => 1,
        };
        let chore = |NewChore { id, name, minutes }: &NewChore| Chore {
            id: id.clone(),
            name: name.clone(),
            minutes: minutes.unwrap_or(Int::clamped(5)),
        };
        Self {
            beast: Beast {
                name: name.clone(),
                hp: Amount::clamped(hp.map_or(100, Int::get).max(least_hp)),
                attack: attack.unwrap_or(Int::clamped(10)),
                minutes: minutes.unwrap_or(Int::clamped(10)),
                escape_percent: escape_percent.unwrap_or(Int::clamped(75)),
            },
            chores: chores.iter().map(chore).collect(),
            reward,
            approval: approval.unwrap_or_default(),
        }
    }
}

/// What a fight pays that a GM set up.
pub(super) fn gm_reward(set: &Option<NewReward>) -> Reward {
    match set {
        Some(NewReward { xp, gp, ap }) => Reward {
            xp: xp.unwrap_or_default(),
            gp: gp.unwrap_or_default(),
            ap: ap.unwrap_or_default(),
        },
        None => Reward { ap: Amount::clamped(1), ..Reward::default() },
    }
}
