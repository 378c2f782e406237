//! A room and what is in it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skald_core::{Description, Id, Name, Refusal};

use super::direction::Direction;
use super::event::Label;
use super::object::Object;

/// Its lists are in order of arrival.
#[derive(Serialize, Deserialize)]
pub(super) struct Room {
    pub(super) id: Id,
    pub(super) name: Name,
    pub(super) brief: Description,
    pub(super) description: Description,
    pub(super) capacity: usize,
    pub(super) exits: BTreeMap<Direction, Exit>,
    pub(super) objects: Vec<Object>,
    /// The living characters.
    pub(super) characters: Vec<Id>,
    /// The characters who died here and have not joined again. They still watch.
    pub(super) fallen: Vec<Id>,
    /// The living monsters.
    pub(super) monsters: Vec<Id>,
    pub(super) corpses: Vec<Corpse>,
    /// The last few monsters that died here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) slain: Vec<Id>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Exit {
    pub(super) to: Id,
    /// A place in the world's list of doors.
    pub(super) door: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Door {
    pub(super) id: Id,
    pub(super) name: Name,
    pub(super) brief: Description,
    pub(super) open: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Corpse {
    pub(super) id: Id,
    pub(super) name: Name,
    /// The id of the creature that it was.
    pub(super) of: Id,
    pub(super) of_character: bool,
    pub(super) objects: Vec<Object>,
}

impl Room {
    /// The characters whom an event here reaches.
    pub(super) fn witnesses(&self) -> Vec<Id> {
        self.characters.iter().chain(&self.fallen).cloned().collect()
    }
}

impl Corpse {
    pub(super) fn label(&self) -> Label {
        Label { id: self.id.clone(), name: self.name.clone() }
    }
}

pub(super) fn exit(room: &Room, direction: Direction) -> Result<&Exit, Refusal> {
    let none = || Refusal::new("no_exit", format!("There is no way {direction} from here."));
    room.exits.get(&direction).ok_or_else(none)
}
