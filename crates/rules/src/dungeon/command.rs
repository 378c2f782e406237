//! What may be asked of a dungeon.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Id, Name, Problem, Revision, Sender, Sentence};

use super::gates::Gates;
use super::roster;

/// A command for a dungeon.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Command {
    /// Makes the actor's character in the start room, or brings back one who left to where it was.
    /// Refusals: `name_taken`, `already_joined`, `already_exists`, `game_full`.
    Join {
        /// The character's id. A player's own is implied.
        actor: Option<Id>,
        /// What others call the character. It must be visible, and no word of the game.
        name: Name,
    },
    /// Takes the character out, with what it carries. Beside hostile monsters this is timed, and
    /// each of them attacks first. Refusals: `not_joined`, `dead`, `too_early`.
    Leave {
        /// The character's id. A player's own is implied.
        actor: Option<Id>,
    },
    /// Does what a sentence says. Refusals: `not_joined`, `dead`, `not_understood`, `not_here`,
    /// `ambiguous` (with `choices`), `too_early` (with `retry_ms`), and those of its verb.
    Act {
        /// A character's id or, from a GM, a monster's. A player's own is implied.
        actor: Option<Id>,
        /// Such as `attack goblin with dagger`.
        sentence: Sentence,
    },
}

impl Command {
    pub(super) fn admit(&mut self, sender: &Sender, revision: Revision) -> Result<(), Problem> {
        let (Self::Join { actor, .. } | Self::Leave { actor } | Self::Act { actor, .. }) = self;
        sender.imply_actor(actor)?;
        match self {
            Self::Join { name, .. } if revision.reserves_names() => roster::admit(name),
            _ => Ok(()),
        }
    }

    pub(super) fn actor(&self) -> Option<&Id> {
        let (Self::Join { actor, .. } | Self::Leave { actor } | Self::Act { actor, .. }) = self;
        actor.as_ref()
    }
}
