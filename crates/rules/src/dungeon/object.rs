//! An object. It is held by value in the one place where it is.

use serde::{Deserialize, Serialize};
use skald_core::{Amount, FoldError, Id, Name};

use super::event::Label;
use super::setup::{ObjectKind, ObjectPlan};
use super::turns::Turn;
use crate::roll::Roll;

#[derive(Serialize, Deserialize)]
pub(super) struct Object {
    pub(super) id: Id,
    /// Its long texts stay in its plan.
    pub(super) plan: Id,
    pub(super) name: Name,
    pub(super) kind: ObjectKind,
    /// What it takes or, for a potion, gives.
    pub(super) power: Option<Roll>,
    pub(super) hands: i64,
    pub(super) armor: i64,
    pub(super) fixed: bool,
    /// None is for ever.
    pub(super) uses: Option<i64>,
    pub(super) recharge: i64,
    pub(super) ready_turn: Turn,
}

impl Object {
    pub(super) fn new(id: Id, plan: &ObjectPlan) -> Self {
        Self {
            id,
            plan: plan.id.clone(),
            name: plan.name.clone(),
            kind: plan.kind,
            power: plan.damage.or(plan.heal),
            hands: match plan.kind {
                ObjectKind::Armor => 0,
                ObjectKind::Ranged => 2,
                _ => plan.hands.map_or(1, |hands| hands.get()),
            },
            armor: plan.armor.map_or(0, Amount::get),
            fixed: plan.fixed == Some(true),
            uses: plan.uses.map(Amount::get),
            recharge: plan.recharge.map_or(0, Amount::get),
            ready_turn: 0,
        }
    }

    pub(super) fn label(&self) -> Label {
        Label { id: self.id.clone(), name: self.name.clone() }
    }

    pub(super) fn is_weapon(&self) -> bool {
        matches!(self.kind, ObjectKind::Melee | ObjectKind::Ranged)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.uses == Some(0)
    }

    /// How many turns after `turn` it is ready, if it is not yet.
    pub(super) fn recharging(&self, turn: Turn) -> Option<i64> {
        Some(self.ready_turn - turn).filter(|left| *left > 0)
    }
}

/// Takes the object called `id` out of whichever of `places` has it.
pub(super) fn take<const N: usize>(
    places: [&mut Vec<Object>; N],
    id: &Id,
) -> Result<Object, FoldError> {
    let found = places.into_iter().find_map(|place| {
        place.iter().position(|object| object.id == *id).map(|at| place.remove(at))
    });
    found.ok_or_else(|| FoldError::new(format!("the object {id} is not within reach")))
}
