//! What may be asked of an encounter, and by whom.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Id, Problem, Sender};

use super::adding::Newcomer;
use super::difficulty::Edition;
use super::editing::Edit;
use super::sides::Side;

/// A command for an encounter. One that would change nothing succeeds with no event.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Command {
    /// Adds a combatant, or `count` of them. For a GM. Refusals: `already_exists`, `game_full`.
    AddCombatant(Newcomer),
    /// Changes, hides or reveals a combatant. For a GM, or a player who changes their own
    /// `initiative`. Refusals: `no_such_combatant`, `game_full`.
    UpdateCombatant(Edit),
    /// Takes a combatant out. For a GM. Refusal: `no_such_combatant`.
    RemoveCombatant {
        /// Its id.
        combatant: Id,
    },
    /// Moves a combatant to the other side. For a GM. Refusal: `no_such_combatant`.
    ToggleSide {
        /// Its id.
        combatant: Id,
    },
    /// Puts a combatant on a side. For a GM. Refusal: `no_such_combatant`.
    SetSide {
        /// Its id.
        combatant: Id,
        /// The side to count it on.
        side: Side,
    },
    /// Chooses the rules that rate the difficulty. For a GM.
    SetEdition {
        /// The rules to use.
        edition: Edition,
    },
}

impl Command {
    pub(super) fn admit(&self, sender: &Sender) -> Result<(), Problem> {
        match self {
            Self::AddCombatant(Newcomer { name: None, .. }) => {
                Err(Problem::invalid("`name` is missing."))
            }
            Self::AddCombatant(_) => sender.require_gm("add a combatant"),
            Self::UpdateCombatant(edit) => edit.admit(sender),
            Self::RemoveCombatant { .. } => sender.require_gm("remove a combatant"),
            Self::ToggleSide { .. } | Self::SetSide { .. } => sender.require_gm("change a side"),
            Self::SetEdition { .. } => sender.require_gm("set the edition"),
        }
    }
}
