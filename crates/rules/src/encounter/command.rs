//! What may be asked of an encounter, and by whom.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Id, Name, Problem, Revision, Sender};

use super::adding::NewCombatant;
use super::attacks::AttackCommand;
use super::bestiary::BestiaryReading;
use super::combatant::{MaxHp, Side};
use super::conditions::NewCondition;
use super::damage::Damage;
use super::editing::Edit;
use super::edition::Edition;
use super::figures::D20;
use super::gates::Gates;
use super::rights::{admit_own, admit_targets};
use super::stat_block::{StatBlock, check_attacks};
use super::state::State;
use crate::nullable::or_default;
use crate::roll::Roll;

/// A command for an encounter. One that would change nothing succeeds with no event. Once the
/// encounter has ended, all but `undo`, `next_encounter` and a `redo` of that are refused with
/// `ended`.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Command {
    /// Adds a combatant, or `count` of them. For a GM. Refusals: `already_exists`, `game_full`,
    /// `no_such_monster`.
    AddCombatant(NewCombatant),
    /// Changes, hides or reveals a combatant. For a GM, or a player who changes their own
    /// `initiative`. Refusals: `no_such_combatant`, `game_full`.
    UpdateCombatant(Edit),
    /// Takes a combatant out. For a GM. Refusals: `no_such_combatant`, `game_full`.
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
    /// Puts a combatant just ahead of another of the same initiative. For a GM. Refusals:
    /// `no_such_combatant`, `not_tied`.
    MoveCombatant {
        /// Its id.
        combatant: Id,
        /// The id of the one that it is to go before.
        before: Id,
    },
    /// Makes one of a combatant's attacks, and deals the damage of a hit. For a GM. Refusals:
    /// `no_such_combatant`, `no_such_attack`, `no_ac`.
    Attack(AttackCommand),
    /// Deals damage. For a GM, or a player to their own combatant. Refusal: `no_such_combatant`.
    Damage(Damage),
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
    /// Takes away temporary hit points. For a GM, or a player's own. Refusal: `no_such_combatant`.
    ClearTempHp {
        /// Its id.
        combatant: Id,
    },
    /// Puts a condition on a combatant. For a GM, or a player's own. Refusals:
    /// `no_such_combatant`, `cannot_concentrate`, `game_full`.
    AddCondition(NewCondition),
    /// Ends a combatant's conditions of one name, or one level of its exhaustion. For a GM, or a
    /// player's own. Refusal: `no_such_combatant`.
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
    /// Makes a dying PC stable. For a GM, or a player's own. Refusals: `no_such_combatant`,
    /// `not_dying`.
    Stabilize {
        /// Its id.
        combatant: Id,
    },
    /// Brings a dead combatant back, with one level of exhaustion less. For a GM. Refusals:
    /// `no_such_combatant`, `not_dead`.
    Revive {
        /// Its id.
        combatant: Id,
        /// The hit points that it comes back with, up to its maximum.
        #[serde(default, deserialize_with = "or_default")]
        hp: MaxHp,
    },
    /// Takes back the last command, up to 100 deep. For a GM. Refusal: `nothing_to_undo`.
    Undo {},
    /// Takes back the last undo. For a GM. Refusal: `nothing_to_redo`.
    Redo {},
    /// Ends the encounter, and counts its XP. For a GM.
    EndEncounter {},
    /// Starts another encounter, with the PCs and the party side. For a GM. Refusal: `running`.
    NextEncounter {},
    /// Keeps a stat block in the game for `monster` to find, in place of any of the same name. For
    /// a GM. Refusal: `game_full`.
    SaveMonster(Box<StatBlock>),
}

impl Command {
    pub(super) fn admit(&self, sender: &Sender, revision: Revision) -> Result<(), Problem> {
        if let Some(addition) = self.addition().filter(|_| !revision.takes_additions()) {
            return Err(Problem::invalid(format!("{addition} is not in revision {revision}.")));
        }
        match self {
            Self::AddCombatant(NewCombatant { name: None, monster: None, .. }) => {
                Err(Problem::invalid("`name` is missing. Give it, or a `monster`."))
            }
            Self::AddCombatant(newcomer) => {
                sender.require_gm("add a combatant").and_then(|()| newcomer.check())
            }
            Self::UpdateCombatant(edit) => edit.admit(sender),
            Self::RemoveCombatant { .. } => sender.require_gm("remove a combatant"),
            Self::ToggleSide { .. } | Self::SetSide { .. } => sender.require_gm("change a side"),
            Self::SetEdition { .. } => sender.require_gm("set the edition"),
            Self::RollInitiative {} => sender.require_gm("roll everyone's initiative"),
            Self::NextTurn {} => Ok(()),
            Self::MoveCombatant { .. } => sender.require_gm("move a combatant"),
            Self::Attack(_) => sender.require_gm("make an attack"),
            Self::Revive { .. } => sender.require_gm("revive a combatant"),
            Self::Damage(dealt) => dealt.admit(sender),
            Self::Heal { combatants, .. } => admit_targets(combatants, sender).map(drop),
            Self::AddCondition(NewCondition { combatant, .. })
            | Self::GrantTempHp { combatant, .. }
            | Self::RemoveCondition { combatant, .. }
            | Self::EndConcentration { combatant }
            | Self::ClearTempHp { combatant }
            | Self::Stabilize { combatant }
            | Self::DeathSave { combatant, .. } => admit_own(combatant, sender),
            Self::Undo {} | Self::Redo {} => sender.require_gm("undo or redo"),
            Self::EndEncounter {} => sender.require_gm("end the encounter"),
            Self::NextEncounter {} => sender.require_gm("start the next encounter"),
            Self::SaveMonster(block) => {
                sender.require_gm("save a monster").and_then(|()| check_attacks(&block.attacks))
            }
        }
    }

    /// Something in this command that revision 1 did not take.
    fn addition(&self) -> Option<&'static str> {
        match self {
            Self::AddCombatant(newcomer) => newcomer.addition(),
            Self::UpdateCombatant(edit) => edit.addition(),
            Self::Damage(dealt) => dealt.addition(),
            Self::Heal { amount, .. } | Self::GrantTempHp { amount, .. } => {
                amount.is_sum().then_some("A sum of dice")
            }
            Self::MoveCombatant { .. }
            | Self::Attack(_)
            | Self::ClearTempHp { .. }
            | Self::Stabilize { .. }
            | Self::Revive { .. }
            | Self::NextEncounter {}
            | Self::SaveMonster(_) => Some("This command"),
            _ => None,
        }
    }

    pub(super) fn is_taken_after_the_end(&self, state: &State) -> bool {
        match self {
            Self::Undo {} | Self::NextEncounter {} => true,
            // Ending clears redo, so all that can be waiting is a `next_encounter`.
            Self::Redo {} => !state.history.undone.is_empty(),
            _ => false,
        }
    }

    pub(super) fn resolve(&mut self) -> Result<(), Problem> {
        match self {
            Self::AddCombatant(NewCombatant { monster, bestiary, .. })
            | Self::UpdateCombatant(Edit { monster, bestiary, .. }) => {
                BestiaryReading::resolve(monster.as_ref(), bestiary)
            }
            _ => Ok(()),
        }
    }
}
