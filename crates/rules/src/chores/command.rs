//! What a client may ask of a household.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use skald_core::input::figure;
use skald_core::{Amount, Id, Name, Sentence};

use super::compendium::Scope;
use super::fight_input::{ChoreReview, SaveRoutine, StartFight};
use super::hero_input::{AddHero, Grant, UpdateHero};
use super::limits::{HANDS, Positive};

/// A command for a `chores` game. Items, potions, classes and Powers may be named in any letter
/// case, with or without accents, apostrophes and hyphens.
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
    /// Takes a Power out of the Compendium, and from those who were granted it. Fights that have
    /// begun keep it. For a GM.
    RemovePower {
        /// The Power's id or name.
        id: Name,
    },
    /// Begins a fight. A hero has one at a time.
    StartFight(StartFight),
    /// Finishes a chore, which hurts the beast, adds its minutes to the clock and starts the clock.
    /// In a fight with `approval`, a player only claims it.
    Tackle {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The fight that this is meant for. Once that one is over, the command is refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        fight: Option<Id>,
        /// The id of an open chore.
        chore: Id,
    },
    /// Takes the next strike now, softened, for a full fuse.
    Defend {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The fight that this is meant for. Once that one is over, the command is refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        fight: Option<Id>,
    },
    /// Tries to leave the fight. A failure costs a full strike.
    RunAway {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The fight that this is meant for. Once that one is over, the command is refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        fight: Option<Id>,
    },
    /// Applies the effect of an unlocked item, held or not, for MP.
    UseItem {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The fight that this is meant for. Once that one is over, the command is refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        fight: Option<Id>,
        /// The item's name.
        item: Name,
        /// The chore to recall. Other effects ignore it.
        chore: Option<Id>,
    },
    /// Applies the effect of an unlocked in-game Power, for MP.
    CastPower {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The fight that this is meant for. Once that one is over, the command is refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        fight: Option<Id>,
        /// The Power's id or name.
        power: Name,
        /// The chore to recall. Other effects ignore it.
        chore: Option<Id>,
    },
    /// Drinks one potion from the pack, in a fight.
    DrinkPotion {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The fight that this is meant for. Once that one is over, the command is refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        fight: Option<Id>,
        /// The potion's id or name.
        potion: Name,
    },
    /// Stops a hero's clock, and holds a Time Stop. For a GM.
    Pause {
        /// The hero. It must be given.
        actor: Option<Id>,
        /// The fight that this is meant for. Once that one is over, the command is refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        fight: Option<Id>,
    },
    /// Starts a stopped clock.
    Resume {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The fight that this is meant for. Once that one is over, the command is refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        fight: Option<Id>,
    },
    /// Changes a hero's name, class or maximums, outside a fight. For a GM.
    UpdateHero(UpdateHero),
    /// Takes a hero out of the household, outside a fight. For a GM.
    RemoveHero {
        /// The hero. It must be given.
        actor: Option<Id>,
    },
    /// Takes from what a hero has, as far as the hero has it. For a GM.
    TakeBack(Grant),
    /// Takes GP from a hero for something real. For a GM.
    Spend {
        /// The hero. It must be given.
        actor: Option<Id>,
        /// The price.
        #[serde(deserialize_with = "figure")]
        gp: Positive,
        /// What it buys.
        on: Sentence,
    },
    /// Spends the MP of an unlocked real-life Power, outside a fight.
    RedeemPower {
        /// The hero. A player's own is implied.
        actor: Option<Id>,
        /// The Power's id or name.
        power: Name,
    },
    /// Keeps a fight for reuse, or replaces the routine with its id. For a GM.
    SaveRoutine(SaveRoutine),
    /// Forgets a routine. Fights that have begun go on. For a GM.
    RemoveRoutine {
        /// The routine's id.
        id: Id,
    },
    /// Accepts a claimed chore, which hurts the beast. For a GM.
    Approve(ChoreReview),
    /// Opens a claimed chore again. For a GM.
    Reject(ChoreReview),
    /// Opens a done chore again, and gives the beast its damage back. For a GM.
    ReopenChore(ChoreReview),
    /// Ends a fight with no reward and no loss. For a GM.
    CancelFight {
        /// The hero. It must be given.
        actor: Option<Id>,
        /// The fight that this is meant for. Once that one is over, the command is refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        fight: Option<Id>,
    },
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

/// The entries of a list that may be left out.
pub(super) fn listed<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}
