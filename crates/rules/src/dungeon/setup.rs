//! A world as its author writes it. Reading one writes out every default, and that is logged.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use skald_core::input::figure;
use skald_core::{Amount, Description, Duration, Id, Int, MAX_NUMBER, Name, Sentence};

use super::direction::Direction;
use super::limits::LIST;
use crate::cr::Cr;
use crate::roll::Roll;

pub(super) type Bonus = Int<{ -MAX_NUMBER }>;
type TurnLength = Int<1, { Duration::clamped(i64::MAX).get() }>;

/// A world. Left out, it is the bundled one.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// The id of the room in which characters begin.
    pub(super) start: Id,
    /// How long a turn lasts.
    #[serde(default = "two_seconds")]
    pub(super) turn_ms: TurnLength,
    /// How many objects a character or monster can stash.
    #[serde(default = "amount::<10>")]
    pub(super) backpack: Amount,
    /// What every new character is like.
    #[serde(default)]
    pub(super) character: CharacterPlan,
    /// The places.
    pub(super) rooms: Vec<RoomPlan>,
    /// The doors between them.
    #[serde(default)]
    pub(super) doors: Vec<DoorPlan>,
    /// The objects that rooms and creatures may mention. Each mention makes a new one.
    #[serde(default, deserialize_with = "pinned")]
    pub(super) objects: Vec<ObjectPlan>,
    /// The monsters that rooms may mention. Each mention makes a new one.
    #[serde(default)]
    pub(super) monsters: Vec<MonsterPlan>,
}

/// What every new character is like.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CharacterPlan {
    /// Full health.
    #[serde(deserialize_with = "figure")]
    pub(super) hp: Int<1>,
    /// What an attack must reach to hit.
    #[serde(deserialize_with = "figure")]
    pub(super) armor: Amount,
    /// Added to the d20 of an attack.
    pub(super) attack: Bonus,
    /// The ids of the objects that start stashed. They must fit in the backpack.
    #[schemars(length(max = LIST))]
    pub(super) carries: Vec<Id>,
}

/// A place.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RoomPlan {
    /// What `start`, exits and doors call it.
    pub(super) id: Id,
    /// What players call it.
    pub(super) name: Name,
    /// How it looks from next door.
    pub(super) brief: Description,
    /// How it looks from within.
    pub(super) description: Description,
    /// How many objects the floor holds.
    #[serde(default = "amount::<15>")]
    pub(super) capacity: Amount,
    /// The id of the room in each direction. An exit leads one way.
    #[serde(default)]
    pub(super) exits: BTreeMap<Direction, Id>,
    /// The ids of the objects on the floor.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub(super) objects: Vec<Id>,
    /// The ids of the monsters here.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub(super) monsters: Vec<Id>,
}

/// A door across the exits between two rooms.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct DoorPlan {
    /// What players call it.
    pub(super) name: Name,
    /// How it looks.
    pub(super) brief: Description,
    /// The ids of the two rooms.
    #[schemars(length(equal = 2))]
    pub(super) between: Vec<Id>,
    /// Whether it starts open.
    #[serde(default)]
    pub(super) open: bool,
}

/// A sort of object. It takes only the fields of its `kind`.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ObjectPlan {
    /// What rooms and creatures call it.
    pub(super) id: Id,
    /// What players call it.
    pub(super) name: Name,
    /// How it looks on the floor.
    pub(super) brief: Description,
    /// How it looks to whoever carries it.
    pub(super) description: Description,
    /// What it does.
    pub(super) kind: ObjectKind,
    /// What a hit takes. Required of `melee`, `ranged` and `wand`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) damage: Option<Roll>,
    /// How many hands a `melee` weapon needs; 1 if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) hands: Option<Int<1, 2>>,
    /// Added to the wearer's. Required of `armor`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) armor: Option<Amount>,
    /// What a drink gives. Required of a `potion`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) heal: Option<Roll>,
    /// How often it works. Left out, a `potion` works once and a `wand` for ever.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) uses: Option<Amount>,
    /// How many turns after a use a `wand` is ready; 0 if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) recharge: Option<Amount>,
    /// Whether a `thing` cannot be taken; false if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) fixed: Option<bool>,
}

/// A sort of monster.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MonsterPlan {
    /// What rooms call it. Each one made has this id and a number, such as `goblin-1`.
    pub(super) id: Id,
    /// What players call it.
    pub(super) name: Name,
    /// How it looks.
    pub(super) description: Description,
    /// Full health.
    #[serde(deserialize_with = "figure")]
    pub(super) hp: Int<1>,
    /// What an attack must reach to hit.
    #[serde(deserialize_with = "figure")]
    pub(super) armor: Amount,
    /// Added to the d20 of an attack.
    pub(super) attack: Bonus,
    /// What a hit takes when it has no weapon equipped.
    pub(super) damage: Roll,
    /// Its challenge rating, which a look shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) cr: Option<Cr>,
    /// The ids of the objects that start stashed.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub(super) carries: Vec<Id>,
    /// Whether it attacks unprovoked.
    #[serde(default = "yes")]
    pub(super) hostile: bool,
    /// Its greeting to a character who comes in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) says: Option<Sentence>,
    /// Whether it robs corpses when there is nobody to fight.
    #[serde(default)]
    pub(super) loots: bool,
    /// Whether it follows a character who leaves.
    #[serde(default)]
    pub(super) chases: bool,
}

impl Default for Setup {
    fn default() -> Self {
        static BUNDLED: LazyLock<Setup> = LazyLock::new(|| {
            serde_json::from_str(include_str!("world.json")).expect("the bundled world is tested")
        });
        BUNDLED.clone()
    }
}

impl Default for CharacterPlan {
    fn default() -> Self {
        let (hp, armor, attack) = (Int::clamped(20), Int::clamped(10), Int::clamped(2));
        Self { hp, armor, attack, carries: Vec::new() }
    }
}

fn two_seconds() -> TurnLength {
    Int::clamped(2000)
}

fn amount<const VALUE: i64>() -> Amount {
    Int::clamped(VALUE)
}

fn yes() -> bool {
    true
}

/// An object's defaults depend on its kind, which serde cannot say.
fn pinned<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<ObjectPlan>, D::Error> {
    let mut plans = Vec::<ObjectPlan>::deserialize(deserializer)?;
    for plan in &mut plans {
        match plan.kind {
            ObjectKind::Melee => plan.hands = plan.hands.or(Some(Int::clamped(1))),
            ObjectKind::Potion => plan.uses = plan.uses.or(Some(Int::clamped(1))),
            ObjectKind::Wand => plan.recharge = plan.recharge.or(Some(Int::clamped(0))),
            ObjectKind::Thing => plan.fixed = plan.fixed.or(Some(false)),
            ObjectKind::Ranged | ObjectKind::Shield | ObjectKind::Armor => {}
        }
    }
    Ok(plans)
}

/// What an object does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ObjectKind {
    /// A weapon for this room, in one hand or two.
    Melee,
    /// A weapon for this room and the next, in two hands.
    Ranged,
    /// The best defence, in one hand.
    Shield,
    /// Worn on the body.
    Armor,
    /// Heals.
    Potion,
    /// Always hits.
    Wand,
    /// Does nothing.
    Thing,
}
