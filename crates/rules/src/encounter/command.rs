//! What may be asked of an encounter, and by whom.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Id, Name, Problem, Sender};

use super::adding::Newcomer;
use super::bestiary::Reading;
use super::conditions::Affliction;
use super::difficulty::Edition;
use super::editing::Edit;
use super::sides::Side;
use super::vitals::{Blow, D20, admit_targets};
use crate::roll::Roll;

/// A command for an encounter. One that would change nothing succeeds with no event. Once the
/// encounter has ended, all but `undo` are refused with `ended`.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Command {
    /// Adds a combatant, or `count` of them. For a GM. Refusals: `already_exists`, `game_full`,
    /// `no_such_monster`.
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
    /// Rolls a d20 and adds the bonus for everyone who has no initiative. For a GM.
    RollInitiative {},
    /// Starts the next turn. For a GM, or the player who is up. Refusals: `nobody_to_act`,
    /// `not_your_turn`.
    NextTurn {},
    /// Deals damage. For a GM, or a player to their own combatant. Refusal: `no_such_combatant`.
    Damage(Blow),
    /// Heals up to the maximum. For a GM, or a player's own. Refusal: `no_such_combatant`.
    Heal {
        /// The ids of the targets.
        #[schemars(length(min = 1, max = 1000))]
        combatants: Vec<Id>,
        /// How much. Dice are rolled once, for all the targets.
        amount: Roll,
    },
    /// Gives temporary hit points, of which the higher value is kept. For a GM, or a player's own.
    /// Refusal: `no_such_combatant`.
    GrantTempHp {
        /// Its id.
        combatant: Id,
        /// How many.
        amount: Roll,
    },
    /// Puts a condition on a combatant. For a GM, or a player's own. Refusals:
    /// `no_such_combatant`, `cannot_concentrate`, `game_full`.
    AddCondition(Affliction),
    /// Ends a combatant's conditions of one name. For a GM, or a player's own. Refusal:
    /// `no_such_combatant`.
    RemoveCondition {
        /// Its id.
        combatant: Id,
        /// The name, in any case.
        condition: Name,
    },
    /// Ends every condition that a caster's concentration holds. For a GM, or a player's own.
    /// Refusal: `no_such_combatant`.
    EndConcentration {
        /// Its id.
        combatant: Id,
    },
    /// Makes a death save. For a GM, or a player's own. Refusals: `no_such_combatant`, `not_dying`.
    DeathSave {
        /// Its id.
        combatant: Id,
        /// The d20, if it was rolled at the table.
        #[serde(skip_serializing_if = "Option::is_none")]
        roll: Option<D20>,
    },
    /// Takes back the last command, up to 100 deep. For a GM. Refusal: `nothing_to_undo`.
    Undo {},
    /// Takes back the last undo. For a GM. Refusal: `nothing_to_redo`.
    Redo {},
    /// Ends the encounter, and counts its XP. For a GM.
    EndEncounter {},
}

/// A GM may act on anyone, and a player on the combatant whose id is their actor.
pub(super) fn admit_own(id: &Id, sender: &Sender) -> Result<(), Problem> {
    if sender.viewer().is(id) { Ok(()) } else { sender.require_gm("change another's combatant") }
}

impl Command {
    pub(super) fn admit(&self, sender: &Sender) -> Result<(), Problem> {
        match self {
            Self::AddCombatant(Newcomer { name: None, monster: None, .. }) => {
                Err(Problem::invalid("`name` is missing. Give it, or a `monster`."))
            }
            Self::AddCombatant(_) => sender.require_gm("add a combatant"),
            Self::UpdateCombatant(edit) => edit.admit(sender),
            Self::RemoveCombatant { .. } => sender.require_gm("remove a combatant"),
            Self::ToggleSide { .. } | Self::SetSide { .. } => sender.require_gm("change a side"),
            Self::SetEdition { .. } => sender.require_gm("set the edition"),
            Self::RollInitiative {} => sender.require_gm("roll everyone's initiative"),
            Self::NextTurn {} => Ok(()),
            Self::Damage(blow) => blow.admit(sender),
            Self::Heal { combatants, .. } => admit_targets(combatants, sender).map(drop),
            Self::AddCondition(Affliction { combatant, .. })
            | Self::GrantTempHp { combatant, .. }
            | Self::RemoveCondition { combatant, .. }
            | Self::EndConcentration { combatant }
            | Self::DeathSave { combatant, .. } => admit_own(combatant, sender),
            Self::Undo {} | Self::Redo {} => sender.require_gm("undo or redo"),
            Self::EndEncounter {} => sender.require_gm("end the encounter"),
        }
    }

    pub(super) fn resolve(&mut self) -> Result<(), Problem> {
        match self {
            Self::AddCombatant(Newcomer { monster, bestiary, .. })
            | Self::UpdateCombatant(Edit { monster, bestiary, .. }) => {
                Reading::resolve(monster.as_ref(), bestiary)
            }
            _ => Ok(()),
        }
    }
}
