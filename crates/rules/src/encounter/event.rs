//! What happens in an encounter.
#![expect(clippy::disallowed_types, reason = "serde derives float visitors for `flatten`")]

use std::fmt;
use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Name};

use super::Decision;
use super::combatant::{Combatant, Health, Initiative};
use super::conditions::{Cause, Condition};
use super::difficulty::Edition;
use super::ending::Award;
use super::history::Restored;
use super::row::Row;
use super::sides::Side;
use super::vitals::{D20, Vitals, Wound};

/// An event of an encounter. Players and spectators get none about a hidden combatant.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) enum Event {
    /// A combatant joined. Players and spectators also get this when one is revealed.
    CombatantAdded {
        /// Who joined.
        combatant: Row,
        /// True when the same command caused the event before this one; otherwise left out.
        #[serde(default, skip_serializing_if = "Not::not")]
        follows: bool,
    },
    /// A combatant was edited. Players and spectators get this only if they can see a difference.
    CombatantUpdated {
        /// Its id.
        combatant: Id,
        /// How it was.
        before: Box<Row>,
        /// How it is now.
        after: Box<Row>,
    },
    /// A combatant left. Players and spectators also get this when one is hidden.
    CombatantRemoved {
        #[serde(flatten)]
        who: Who,
    },
    /// A combatant's side was set.
    SideToggled {
        /// Its id.
        combatant: Id,
        /// Its name.
        name: Name,
        /// Whether only the GM knows of it.
        hidden: bool,
        /// The side that it counted on. It equals `to` when a default side was made explicit.
        from: Side,
        /// The side that it is on now.
        to: Side,
    },
    /// The encounter changed to another edition's rules.
    EditionSet {
        /// The rules that now rate the difficulty.
        edition: Edition,
    },
    /// A combatant rolled for initiative.
    InitiativeRolled {
        #[serde(flatten)]
        who: Who,
        /// The roll and its bonus.
        initiative: Initiative,
        /// The bare d20. Players and spectators get it only for a PC.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        roll: Option<D20>,
    },
    /// A combatant is up.
    TurnStarted {
        #[serde(flatten)]
        who: Who,
        /// The round, from 1.
        round: u32,
    },
    /// A combatant took damage. Players and spectators get the numbers only for a PC.
    Damaged {
        #[serde(flatten)]
        who: Who,
        /// How it is doing now.
        health: Health,
        #[serde(flatten)]
        wound: Option<Wound>,
    },
    /// A combatant regained hit points. Players and spectators get the numbers only for a PC.
    Healed {
        #[serde(flatten)]
        who: Who,
        /// How it is doing now.
        health: Health,
        /// How many it really regained.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        healed: Option<Amount>,
        #[serde(flatten)]
        vitals: Option<Vitals>,
    },
    /// A combatant got more temporary hit points. Players and spectators get this only for a PC.
    TempHpGranted {
        #[serde(flatten)]
        who: Who,
        /// How many it has now.
        temp_hp: Amount,
    },
    /// A combatant came under a condition.
    ConditionAdded {
        #[serde(flatten)]
        who: Who,
        /// The condition, which is now the last of its `conditions`.
        condition: Condition,
    },
    /// One of a combatant's conditions ended.
    ConditionEnded {
        #[serde(flatten)]
        who: Who,
        /// The condition, as it last was.
        condition: Condition,
        /// Its place among the combatant's `conditions`, from 0.
        place: usize,
        /// Why.
        cause: Cause,
    },
    /// A dying PC made or failed a death save.
    DeathSaveRolled {
        #[serde(flatten)]
        who: Who,
        /// The d20.
        roll: D20,
        /// How it is doing now.
        health: Health,
        #[serde(flatten)]
        vitals: Vitals,
    },
    /// The last command was taken back. Players and spectators get this only if they can see it.
    Undone(Restored),
    /// The last undo was taken back. Players and spectators get this only if they can see it.
    Redone(Restored),
    /// The encounter is over.
    EncounterEnded {
        #[serde(flatten)]
        award: Option<Award>,
    },
}

/// The combatant that an event is about.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Who {
    /// Its id.
    pub(super) combatant: Id,
    /// Its name.
    pub(super) name: Name,
    /// Whether it is a player character.
    pub(super) pc: bool,
    /// Whether only the GM knows of it.
    pub(super) hidden: bool,
    /// For a GM: true when the same command caused the event before this one; otherwise left out.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) follows: bool,
}

impl From<&Combatant> for Who {
    fn from(Combatant { id, name, pc, hidden, .. }: &Combatant) -> Self {
        Self { combatant: id.clone(), name: name.clone(), pc: *pc, hidden: *hidden, follows: false }
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl Event {
    pub(super) fn who_mut(&mut self) -> Option<&mut Who> {
        match self {
            Self::CombatantRemoved { who }
            | Self::InitiativeRolled { who, .. }
            | Self::TurnStarted { who, .. }
            | Self::Damaged { who, .. }
            | Self::Healed { who, .. }
            | Self::TempHpGranted { who, .. }
            | Self::ConditionAdded { who, .. }
            | Self::ConditionEnded { who, .. }
            | Self::DeathSaveRolled { who, .. } => Some(who),
            _ => None,
        }
    }

    /// The mark by which undo knows where a command starts, from the events alone. An event that
    /// has none is the only one of its command.
    pub(super) fn follows(&mut self) -> Option<&mut bool> {
        match self {
            Self::CombatantAdded { follows, .. } => Some(follows),
            other => other.who_mut().map(|who| &mut who.follows),
        }
    }
}

/// Emits `event`, marked if it is not the first of its command.
pub(super) fn emit(decision: &mut Decision<'_>, mut event: Event) {
    if let Some(follows) = event.follows() {
        *follows = !decision.is_empty();
    }
    decision.emit(event);
}
