//! What happens in an encounter.
#![expect(clippy::disallowed_types, reason = "serde derives float visitors for `flatten`")]

use std::fmt;
use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Int, Name};

use super::Decision;
use super::combatant::{Combatant, DeathSaves, Health, Initiative, Side};
use super::condition::{Cause, Condition};
use super::edition::Edition;
use super::marker::Marker;
use super::row::Row;
use super::state::Status;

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
        who: Subject,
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
        who: Subject,
        /// The roll and its bonus.
        initiative: Initiative,
        /// The bare d20. Players and spectators get it only for a PC.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        roll: Option<D20>,
    },
    /// A combatant is up.
    TurnStarted {
        #[serde(flatten)]
        who: Subject,
        /// The round, from 1.
        round: u32,
    },
    /// A combatant took damage. Players and spectators get the numbers only for a PC.
    Damaged {
        #[serde(flatten)]
        who: Subject,
        /// How it is doing now.
        health: Health,
        #[serde(flatten)]
        wound: Option<Wound>,
    },
    /// A combatant regained hit points. Players and spectators get the numbers only for a PC.
    Healed {
        #[serde(flatten)]
        who: Subject,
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
        who: Subject,
        /// How many it has now.
        temp_hp: Amount,
    },
    /// A combatant came under a condition.
    ConditionAdded {
        #[serde(flatten)]
        who: Subject,
        /// The condition, which is now the last of its `conditions`.
        condition: Condition,
    },
    /// One of a combatant's conditions ended.
    ConditionEnded {
        #[serde(flatten)]
        who: Subject,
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
        who: Subject,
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
pub(crate) struct Subject {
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

impl From<&Combatant> for Subject {
    fn from(Combatant { id, name, pc, hidden, .. }: &Combatant) -> Self {
        Self { combatant: id.clone(), name: name.clone(), pc: *pc, hidden: *hidden, follows: false }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl Event {
    pub(super) fn who_mut(&mut self) -> Option<&mut Subject> {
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

pub(super) type D20 = Int<1, 20>;

/// A combatant's hit points after an event. Players and spectators get them only for a PC.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Vitals {
    /// Its hit points; null without `max_hp`.
    pub(super) hp: Option<Amount>,
    /// Its temporary hit points.
    pub(super) temp_hp: Amount,
    /// Its death saves.
    pub(super) death_saves: DeathSaves,
}

/// What a blow did.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Wound {
    /// What was given or rolled.
    pub(super) amount: Amount,
    /// What this target took of it, temporary hit points included.
    pub(super) damage: Int<0, 2_000_000>,
    /// The DC of its save to keep concentrating; null if it has none to make.
    pub(super) concentration_dc: Option<Amount>,
    #[serde(flatten)]
    pub(super) vitals: Vitals,
}

/// What the encounter was worth. It tells of non-PCs, hidden ones too, so only a GM gets it.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Award {
    /// The XP of the non-PCs that are at 0 hit points, whatever their side.
    pub(super) xp: i64,
    /// How many PCs share it.
    pub(super) pcs: i64,
    /// Each PC's share, rounded down.
    pub(super) share: i64,
}

/// What an undo or a redo restores. What it leaves alone is null.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Restored {
    /// The combatants that it changes.
    pub(super) changes: Vec<Change>,
    /// Whose turn it is now.
    pub(super) turn: Option<Marker>,
    /// For a GM, when it moves: whose turn the players are now shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) shown_turn: Option<Marker>,
    /// The rules that now rate the difficulty.
    pub(super) edition: Option<Edition>,
    /// How the encounter now stands.
    pub(super) status: Option<Status>,
}

/// One combatant, restored.
#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "CombatantChange")]
pub(super) struct Change {
    /// Its id.
    pub(super) combatant: Id,
    /// How it was; null if it was not there.
    pub(super) before: Option<Row>,
    /// How it is now; null if it is gone.
    pub(super) after: Option<Row>,
}
