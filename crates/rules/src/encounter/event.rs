//! What happens in an encounter.
#![expect(clippy::disallowed_types, reason = "serde derives float visitors for `flatten`")]

use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Name};

use super::combatant::{Health, Side, Signed};
use super::condition::{Cause, Condition};
use super::edition::Edition;
use super::figures::{AttackRoll, Award, D20, SaveRoll, Vitals, Wound};
use super::restoration::{Change, Restored};
use super::row::Row;
use super::stat_block::StatBlock;
use super::subject::Subject;
use super::terms::Ability;
use super::{Decision, exhaustion};

/// An event of an encounter. Players and spectators get none about a hidden combatant.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) enum Event {
    /// A combatant joined. Players and spectators also get this when one is revealed.
    CombatantAdded {
        /// Who joined.
        combatant: Box<Row>,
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
        /// For a GM: true when durations go on counting at its place; otherwise left out.
        #[serde(default, skip_serializing_if = "Not::not")]
        keeps_place: bool,
    },
    /// A combatant took another place among those who tie. Players and spectators get this only
    /// if they can see a difference.
    CombatantMoved {
        #[serde(flatten)]
        who: Subject,
        /// For a GM: the one that it now goes just before.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        before: Option<Box<Subject>>,
        /// The ids of those in sight who tie, in their new order; empty if that is as it was.
        tied: Vec<Id>,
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
        initiative: Signed,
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
    /// A duration counted a turn that nobody took. Only a GM gets this.
    TurnSkipped {
        /// The id of the combatant whose turn it would have been.
        combatant: Id,
        /// Its name.
        name: Name,
        /// The round that the turn was in.
        round: u32,
        /// If it was removed: the `arrival` of the place where it stood.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        vacancy: Option<u64>,
        /// True when the same command caused the event before this one; otherwise left out.
        #[serde(default, skip_serializing_if = "Not::not")]
        follows: bool,
    },
    /// A combatant attacked. Players and spectators get this only if both are in sight, and the
    /// attack's name and numbers only for a PC's.
    Attacked {
        #[serde(flatten)]
        who: Subject,
        /// Whom it attacked.
        target: Box<Subject>,
        /// Whether it hit.
        hit: bool,
        /// Whether the d20 was a 20.
        critical: bool,
        #[serde(flatten)]
        rolled: Option<AttackRoll>,
    },
    /// A combatant made a saving throw. Players and spectators get the numbers only for a PC.
    SaveRolled {
        #[serde(flatten)]
        who: Subject,
        /// What it saved with.
        ability: Ability,
        /// Whether it reached the DC.
        saved: bool,
        #[serde(flatten)]
        rolled: Option<SaveRoll>,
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
    /// A combatant's temporary hit points were taken away. Players and spectators get this only
    /// for a PC.
    TempHpCleared {
        #[serde(flatten)]
        who: Subject,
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
    /// A combatant that stays exhausted gained or lost a level.
    ExhaustionChanged {
        #[serde(flatten)]
        who: Subject,
        /// The condition's place among the combatant's `conditions`, from 0.
        place: usize,
        /// That condition's `level` now.
        level: exhaustion::Level,
        /// The combatant's level from all sources.
        total: exhaustion::Level,
    },
    /// A combatant reached the sixth level of exhaustion. It is dead, with 0 hit points.
    DiedOfExhaustion {
        #[serde(flatten)]
        who: Subject,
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
    /// A dying PC was made stable.
    Stabilized {
        #[serde(flatten)]
        who: Subject,
    },
    /// A dead combatant came back. Players and spectators get the numbers only for a PC.
    Revived {
        #[serde(flatten)]
        who: Subject,
        /// How it is doing now.
        health: Health,
        #[serde(flatten)]
        vitals: Option<Vitals>,
    },
    /// A stat block was kept in the game. Only a GM gets this.
    MonsterSaved {
        /// What `monster` now finds under its name.
        monster: Box<StatBlock>,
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
    /// Another encounter began, with nobody up yet.
    EncounterStarted {
        /// Which of the game's encounters it is: 2 or more.
        encounter: u32,
        /// Those who left, and those who lost their initiative or conditions.
        changes: Vec<Change>,
    },
}

impl Event {
    pub(super) fn who_mut(&mut self) -> Option<&mut Subject> {
        match self {
            Self::CombatantRemoved { who, .. }
            | Self::CombatantMoved { who, .. }
            | Self::Attacked { who, .. }
            | Self::SaveRolled { who, .. }
            | Self::ExhaustionChanged { who, .. }
            | Self::Revived { who, .. }
            | Self::TempHpCleared { who }
            | Self::DiedOfExhaustion { who }
            | Self::Stabilized { who }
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
            Self::CombatantAdded { follows, .. } | Self::TurnSkipped { follows, .. } => {
                Some(follows)
            }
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
