//! What a client may ask of a household.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use skald_core::{Amount, Id, Name};

use super::compendium::Scope;
use super::limits::{CHORES, HANDS, ITEMS, PACK_ROWS, POWERS, Percent, Positive};

/// A command for a `chores` game. Items, potions, classes and Powers may be named in any letter
/// case, with a plain or a typographic apostrophe.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Command {
    /// Adds a hero to the household. For a GM.
    AddHero(AddHero),
    /// Adds to what a hero has. For a GM.
    Grant(Grant),
    /// Sets what a hero holds. For a GM.
    Equip {
        /// The hero. It must be given.
        actor: Option<Id>,
        /// Up to two of the hero's unlocked items.
        #[schemars(length(max = HANDS.most))]
        hands: Vec<Name>,
    },
    /// Refills a hero's HP and MP, outside a fight. For a GM.
    Rest {
        /// The hero. It must be given.
        actor: Option<Id>,
    },
    /// Adds a Power to the Compendium, or replaces the one with its id. For a GM.
    SavePower(SavePower),
    /// Takes a Power out of the Compendium. Fights that have begun keep it. For a GM.
    RemovePower {
        /// The Power's id or name.
        id: Name,
    },
    /// Begins a fight. A hero has one at a time.
    StartFight(StartFight),
    /// Finishes a chore, which hurts the beast, adds its minutes to the clock and starts the clock.
    Tackle {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The id of an open chore.
        chore: Id,
    },
    /// Takes the next strike now, softened, for a full fuse.
    Defend {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
    },
    /// Tries to leave the fight. A failure costs a full strike.
    RunAway {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
    },
    /// Applies the effect of an unlocked item, held or not, for MP.
    UseItem {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The item's name.
        item: Name,
        /// The chore to recall. Other effects ignore it.
        chore: Option<Id>,
    },
    /// Applies the effect of an unlocked in-game Power, for MP.
    CastPower {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The Power's id or name.
        power: Name,
        /// The chore to recall. Other effects ignore it.
        chore: Option<Id>,
    },
    /// Drinks one potion from the pack, in a fight.
    DrinkPotion {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The potion's id or name.
        potion: Name,
    },
    /// Stops a hero's clock, and holds a Time Stop. For a GM.
    Pause {
        /// The hero. It must be given.
        actor: Option<Id>,
    },
    /// Starts a stopped clock.
    Resume {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
    },
}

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
    pub(super) max_hp: Option<Positive>,
    /// 100 unless given.
    pub(super) max_mp: Option<Amount>,
    /// At most `max_hp`, and that unless given.
    pub(super) hp: Option<Positive>,
    /// At most `max_mp`, and that unless given.
    pub(super) mp: Option<Amount>,
    /// Ability points, which unlock Powers. 0 unless given.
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
pub(crate) struct Grant {
    /// The hero. It must be given.
    pub(super) actor: Option<Id>,
    /// Equipment to unlock.
    #[schemars(length(max = ITEMS.most))]
    pub(super) items: Option<Vec<Name>>,
    /// Goods to put in the pack.
    #[schemars(length(max = PACK_ROWS.most))]
    pub(super) pack: Option<Vec<NewGoods>>,
    /// The ids or names of Powers to unlock.
    #[schemars(length(max = POWERS.most))]
    pub(super) powers: Option<Vec<Name>>,
    /// Ability points to add.
    pub(super) ap: Option<Amount>,
}

/// Something to put in a pack.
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

/// A Power as a GM writes it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavePower {
    /// Its id in the Compendium.
    pub(super) id: Id,
    /// What it is called.
    pub(super) name: Name,
    /// Only an in-game Power can be cast in a fight.
    pub(super) scope: Scope,
    /// Its price, before the class discount.
    pub(super) mp: Amount,
    /// The AP at which it unlocks. 0 unless given.
    pub(super) ap: Option<Amount>,
    /// An effect's id. `none`, a blank or any other word gives no effect. Left out, the Power has
    /// the effect of the preset with the same name.
    #[serde(default, deserialize_with = "blank_as_none")]
    #[schemars(with = "Option<String>", length(max = 100), pattern(r"^[^\x00-\x1f\x7f-\x9f]*$"))]
    pub(super) battle_effect: Option<Name>,
}

/// A form sends a blank for its empty choice, and a [`Name`] cannot be blank.
fn blank_as_none<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Name>, D::Error> {
    let read = |word: String| if word.trim().is_empty() { "none" } else { &word }.parse();
    Option::deserialize(field)?.map(read).transpose().map_err(D::Error::custom)
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StartFight {
    /// The hero. A player's own is implied.
    pub(super) actor: Option<Id>,
    /// What the hero fights.
    pub(super) beast: NewBeast,
    /// What must be done to win. Each has its own id.
    #[schemars(length(min = 1, max = CHORES.most))]
    pub(super) chores: Vec<NewChore>,
    /// The client's id for the quest that this fight belongs to. It changes no rule.
    pub(super) quest: Option<Id>,
    /// For a GM only, and then 1 AP unless given. A fight that a player starts pays nothing.
    pub(super) reward: Option<NewReward>,
}

/// A beast to fight.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewBeast {
    /// What it is called.
    pub(super) name: Name,
    /// 100 unless given.
    pub(super) hp: Option<Positive>,
    /// The damage of a full strike. 10 unless given.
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
    /// Experience, for another service to pay. 0 unless given.
    pub(super) xp: Option<Amount>,
    /// Gold, for another service to pay. 0 unless given.
    pub(super) gp: Option<Amount>,
    /// Ability points, which go to the hero. 0 unless given.
    pub(super) ap: Option<Amount>,
}

/// The entries of a list that may be left out.
pub(super) fn listed<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}
