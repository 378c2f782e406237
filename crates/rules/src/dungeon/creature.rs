//! A character or a monster. They differ only in that a monster has a mind of its own.

use serde::{Deserialize, Serialize};
use skald_core::{Id, Name, Sentence};

use super::object::Object;
use super::setup::MonsterPlan;
use super::turns::Turn;
use crate::roll::Roll;

#[derive(Serialize, Deserialize)]
pub(super) struct Creature {
    pub(super) id: Id,
    pub(super) name: Name,
    pub(super) room: Id,
    pub(super) hp: i64,
    pub(super) max_hp: i64,
    /// Without gear or a guard.
    pub(super) armor: i64,
    pub(super) attack: i64,
    /// Without a weapon.
    pub(super) damage: Roll,
    /// What was equipped longest comes first.
    pub(super) equipped: Vec<Object>,
    pub(super) backpack: Vec<Object>,
    /// The turn of its last timed action.
    pub(super) spent_turn: Option<Turn>,
    pub(super) guard: Option<Guard>,
    pub(super) mind: Option<Behavior>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) memory: Option<Box<Memory>>,
}

/// What `again` and `it` mean.
#[derive(Serialize, Deserialize)]
pub(super) struct Memory {
    /// The last sentence that was not refused.
    pub(super) sentence: Sentence,
    /// From the last sentence that named anything, in its order.
    pub(super) named: Vec<Id>,
}

/// What `defend` gives.
#[derive(Serialize, Deserialize)]
pub(super) struct Guard {
    pub(super) bonus: i64,
    pub(super) last_turn: Turn,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Behavior {
    pub(super) plan: Id,
    pub(super) hostile: bool,
    pub(super) loots: bool,
    pub(super) chases: bool,
    pub(super) last_attacker: Option<Id>,
    pub(super) pursuit: Option<Pursuit>,
    /// Its entry in the world's agenda.
    pub(super) due_turn: Option<Turn>,
}

/// Whom a monster is after, and the room in which it last saw them.
#[derive(Serialize, Deserialize)]
pub(super) struct Pursuit {
    pub(super) quarry: Id,
    pub(super) room: Id,
}

impl Behavior {
    pub(super) fn new(plan: &MonsterPlan) -> Self {
        Self {
            plan: plan.id.clone(),
            hostile: plan.hostile,
            loots: plan.loots,
            chases: plan.chases,
            last_attacker: None,
            pursuit: None,
            due_turn: None,
        }
    }
}

impl Creature {
    pub(super) fn is_alive(&self) -> bool {
        self.hp > 0
    }

    pub(super) fn is_character(&self) -> bool {
        self.mind.is_none()
    }

    pub(super) fn is_hostile(&self) -> bool {
        self.mind.as_ref().is_some_and(|mind| mind.hostile)
    }

    /// What an attack must reach in `turn`.
    pub(super) fn armor_in(&self, turn: Turn) -> i64 {
        let guard = self.guard.as_ref().filter(|guard| turn <= guard.last_turn);
        let worn: i64 = self.equipped.iter().map(|object| object.armor).sum();
        self.armor + worn + guard.map_or(0, |guard| guard.bonus)
    }

    pub(super) fn last_named(&self) -> &[Id] {
        self.memory.as_ref().map_or(&[], |memory| &memory.named)
    }

    pub(super) fn carried(&self) -> impl Iterator<Item = &Object> {
        self.equipped.iter().chain(&self.backpack)
    }
}
