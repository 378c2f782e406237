//! The fields of the commands that make, change and outfit heroes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::input::figure;
use skald_core::{Amount, Id, Name};

use super::limits::{HANDS, ITEMS, PACK_ROWS, POWERS, Positive};
use crate::nullable::{self, Change};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AddHero {
    /// The `actor` of this hero's commands and tokens.
    pub(super) id: Id,
    /// What the hero is called.
    pub(super) name: Name,
    /// Decides the weapon icon, the MP discount and how well the hero defends. Any name will do.
    pub(super) class: Option<Name>,
    /// 100 unless given.
    #[serde(default, deserialize_with = "figure")]
    pub(super) max_hp: Option<Positive>,
    /// 100 unless given.
    #[serde(default, deserialize_with = "figure")]
    pub(super) max_mp: Option<Amount>,
    /// At most `max_hp`, and that unless given.
    #[serde(default, deserialize_with = "figure")]
    pub(super) hp: Option<Positive>,
    /// At most `max_mp`, and that unless given.
    #[serde(default, deserialize_with = "figure")]
    pub(super) mp: Option<Amount>,
    /// Ability points, which unlock Powers. 0 unless given.
    #[serde(default, deserialize_with = "figure")]
    pub(super) ap: Option<Amount>,
    /// The unlocked equipment. Left out, everything is unlocked.
    #[schemars(length(max = ITEMS.most))]
    pub(super) items: Option<Vec<Name>>,
    /// Up to two unlocked items.
    #[schemars(length(max = HANDS.most))]
    pub(super) hands: Option<Vec<Name>>,
    /// Potions and other goods. Rows of one name merge.
    #[schemars(length(max = PACK_ROWS.most))]
    pub(super) pack: Option<Vec<NewGoods>>,
    /// The ids or names of Powers that are unlocked whatever the hero's AP.
    #[schemars(length(max = POWERS.most))]
    pub(super) powers: Option<Vec<Name>>,
}

impl AddHero {
    pub(super) fn max_hp(&self) -> Positive {
        self.max_hp.unwrap_or(Positive::clamped(100))
    }

    pub(super) fn max_mp(&self) -> Amount {
        self.max_mp.unwrap_or(Amount::clamped(100))
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct UpdateHero {
    /// The hero. It must be given.
    pub(super) actor: Option<Id>,
    /// What the hero is called.
    pub(super) name: Option<Name>,
    /// The hero's class. Null leaves the hero with none.
    #[serde(
        default,
        deserialize_with = "nullable::given",
        skip_serializing_if = "Option::is_none"
    )]
    #[schemars(with = "Option<Name>")]
    pub(super) class: Change<Name>,
    /// HP above it are lost. Raising it heals nothing.
    #[serde(default, deserialize_with = "figure")]
    pub(super) max_hp: Option<Positive>,
    /// MP above it are lost. Raising it restores nothing.
    #[serde(default, deserialize_with = "figure")]
    pub(super) max_mp: Option<Amount>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Grant {
    /// The hero. It must be given.
    pub(super) actor: Option<Id>,
    /// Equipment.
    #[schemars(length(max = ITEMS.most))]
    pub(super) items: Option<Vec<Name>>,
    /// Potions and other goods.
    #[schemars(length(max = PACK_ROWS.most))]
    pub(super) pack: Option<Vec<NewGoods>>,
    /// The ids or names of Powers.
    #[schemars(length(max = POWERS.most))]
    pub(super) powers: Option<Vec<Name>>,
    /// Ability points.
    #[serde(default, deserialize_with = "figure")]
    pub(super) ap: Option<Amount>,
    /// Experience.
    #[serde(default, deserialize_with = "figure", skip_serializing_if = "Option::is_none")]
    pub(super) xp: Option<Amount>,
    /// Gold.
    #[serde(default, deserialize_with = "figure", skip_serializing_if = "Option::is_none")]
    pub(super) gp: Option<Amount>,
}

/// Something to put in a pack, or to take out.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewGoods {
    /// A potion's name, or anything else's.
    pub(super) name: Name,
    /// How many. None or 0 counts as 1.
    pub(super) qty: Option<Amount>,
    /// Another name for `qty`.
    pub(super) quantity: Option<Amount>,
}
