//! What happens in a dungeon. An event holds all that is needed to word it and to tell whom it
//! reaches, so that neither needs the state.
#![expect(clippy::disallowed_types, reason = "serde derives float visitors for `flatten`")]

use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Int, Name, Sentence};

use super::direction::Direction;

/// Something that happened in a dungeon.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Event {
    /// A character was made, or came back.
    CharacterJoined {
        #[serde(flatten)]
        action: Action,
        /// The id of its room.
        room: Id,
        /// The room in words. For the character and the GM.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        line: Option<String>,
    },
    /// A character was taken out, with what it carries.
    CharacterLeft {
        #[serde(flatten)]
        action: Action,
    },
    /// A creature went through an exit.
    Moved(Moved),
    /// A creature looked at something, at its inventory or at the help. For the looker and the GM.
    Looked {
        #[serde(flatten)]
        action: Action,
        /// What it saw.
        line: String,
    },
    /// An object went from the backpack or the floor into the hands or onto the body.
    Equipped {
        #[serde(flatten)]
        action: Action,
        /// What was equipped.
        object: Label,
        /// What was stashed to make way.
        displaced: Vec<Label>,
    },
    /// An object went from the hands, the body or the floor into the backpack.
    Stashed {
        #[serde(flatten)]
        action: Action,
        /// What was stashed.
        object: Label,
    },
    /// An object went to the floor.
    Dropped {
        #[serde(flatten)]
        action: Action,
        /// What was dropped.
        object: Label,
    },
    /// An object went from a creature into a character's backpack.
    Given {
        #[serde(flatten)]
        action: Action,
        /// What was given.
        object: Label,
        /// The id of the character who got it.
        target: Id,
        /// That character's name.
        target_name: Name,
    },
    /// A creature struck or shot at another.
    Attacked(Attacked),
    /// A creature is on guard until the end of the next turn, or its next timed action.
    Defended {
        #[serde(flatten)]
        action: Action,
        /// Added to its armor.
        bonus: Amount,
    },
    /// A potion or a wand was used.
    ItemUsed(ItemUsed),
    /// A door was opened or closed, for both its rooms.
    DoorToggled(DoorToggled),
    /// Objects went from a corpse into a backpack.
    Looted {
        #[serde(flatten)]
        action: Action,
        /// Whose they were.
        corpse: Label,
        /// What was taken.
        objects: Vec<Label>,
    },
    /// A creature spoke to the room, or whispered.
    Said {
        #[serde(flatten)]
        action: Action,
        /// The id of the only one who hears a whisper.
        target: Option<Id>,
        /// That one's name.
        target_name: Option<Name>,
        /// The words, as they were typed.
        words: Sentence,
    },
    /// A creature fell to 0 HP. All that it carried stays on its corpse.
    Died {
        /// Its id.
        target: Id,
        /// Its name.
        name: Name,
        /// The ids of the characters whom this reaches. For the GM.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        witnesses: Vec<Id>,
    },
    /// A corpse with nothing on it disappeared.
    CorpseVanished {
        /// Which one.
        corpse: Label,
        /// The id of its room.
        room: Id,
        /// The ids of the characters whom this reaches. For the GM.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        witnesses: Vec<Id>,
    },
}

// Who did something, and before whose eyes. A doc comment would replace each event's own.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Action {
    /// The id of the character or monster who did it.
    pub(super) actor: Id,
    /// The actor's name.
    pub(super) name: Name,
    /// Whether it spent the actor's turn. For the GM.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) timed: bool,
    /// The ids of the characters whom this reaches in the actor's room. For the GM.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) witnesses: Vec<Id>,
    /// The sentence behind it, on an action's first event. For the GM.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) typed: Option<Typed>,
}

/// A sentence that was played, which `again` and `it` go back to.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Typed {
    /// The id of the character or monster whose sentence it was.
    pub(super) actor: Id,
    /// The sentence; for `again`, the one repeated.
    pub(super) sentence: Sentence,
    /// The ids of the one or two things that it named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) named: Vec<Id>,
}

/// An object or a corpse.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Label {
    /// Its id.
    pub(super) id: Id,
    /// Its name.
    pub(super) name: Name,
}

/// A step from one room to another.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Moved {
    #[serde(flatten)]
    pub(super) action: Action,
    /// The exit taken.
    pub(super) direction: Direction,
    /// The id of the room left. Hidden from those in the other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) from: Option<Id>,
    /// The id of the room entered. Hidden from those left behind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) to: Option<Id>,
    /// The exit that leads back, if there is one. Hidden from those left behind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) back: Option<Direction>,
    /// The room entered, in words. For the mover and the GM.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<String>,
    /// The ids of the characters whom this reaches in the room entered. For the GM.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) witnesses_beyond: Vec<Id>,
}

/// A blow or a shot. It always spends the attacker's turn.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Attacked {
    /// The attacker's id.
    pub(super) attacker: Id,
    /// The attacker's name.
    pub(super) attacker_name: Name,
    /// The target's id.
    pub(super) target: Id,
    /// The target's name.
    pub(super) target_name: Name,
    /// The weapon's name; null for bare hands, teeth or claws.
    pub(super) weapon: Option<Name>,
    /// The bare d20.
    pub(super) roll: Int<1, 20>,
    /// The target's armor, with its gear and its guard.
    pub(super) armor: i64,
    /// Whether it hit.
    pub(super) hit: bool,
    /// The damage rolled; 0 for a miss.
    pub(super) damage: Amount,
    /// The target's HP afterwards.
    pub(super) hp: Amount,
    /// The ids of the characters whom this reaches, in both rooms for a shot. For the GM.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) witnesses: Vec<Id>,
    /// The sentence behind it, on an action's first event. For the GM.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) typed: Option<Typed>,
}

/// A drink or a zap.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct ItemUsed {
    #[serde(flatten)]
    pub(super) action: Action,
    /// The potion or wand.
    pub(super) object: Label,
    /// The id of whom it was used on.
    pub(super) target: Id,
    /// The target's name.
    pub(super) target_name: Name,
    /// The health that a potion really gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) healed: Option<Amount>,
    /// The damage that a wand rolled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) damage: Option<Amount>,
    /// The target's HP afterwards.
    pub(super) hp: Amount,
    /// The uses left, unless it works for ever. For the user and the GM.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) uses: Option<Amount>,
}

/// A door's swing. Those on its far side are not told who moved it.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct DoorToggled {
    #[serde(flatten)]
    pub(super) action: Option<Action>,
    /// The door's name.
    pub(super) door: Name,
    /// Where the door is from the actor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) direction: Option<Direction>,
    /// Whether it is open now.
    pub(super) open: bool,
    /// The ids of the characters whom this reaches on the far side. For the GM.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) witnesses_beyond: Vec<Id>,
}

impl Event {
    pub(super) fn typed_mut(&mut self) -> Option<&mut Option<Typed>> {
        match self {
            Self::Attacked(blow) => Some(&mut blow.typed),
            other => other.action_mut().map(|action| &mut action.typed),
        }
    }

    pub(super) fn action_mut(&mut self) -> Option<&mut Action> {
        match self {
            Self::CharacterJoined { action, .. }
            | Self::CharacterLeft { action }
            | Self::Moved(Moved { action, .. })
            | Self::Looked { action, .. }
            | Self::Equipped { action, .. }
            | Self::Stashed { action, .. }
            | Self::Dropped { action, .. }
            | Self::Given { action, .. }
            | Self::Defended { action, .. }
            | Self::ItemUsed(ItemUsed { action, .. })
            | Self::Looted { action, .. }
            | Self::Said { action, .. } => Some(action),
            Self::DoorToggled(toggled) => toggled.action.as_mut(),
            Self::Attacked(_) | Self::Died { .. } | Self::CorpseVanished { .. } => None,
        }
    }
}
