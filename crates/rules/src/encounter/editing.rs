//! `update_combatant` and `remove_combatant`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Name, Problem, Refusal, Sender};

use super::bestiary::BestiaryReading;
use super::combatant::{Combatant, Initiative, Level, MaxHp, Side};
use super::event::{Event, emit};
use super::{Decision, conditions, names, turns};
use crate::cr::Cr;
use crate::nullable::Change;
use crate::nullable::given;

/// The fields to change. One that is left out stays as it is, and `null` clears one.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "CombatantEdit")]
pub(crate) struct Edit {
    /// The id of the combatant to change.
    combatant: Id,
    /// Its new name, taken as it is. A name cannot be cleared.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Name")]
    name: Option<Name>,
    /// A bestiary entry, which gives the name, CR, HP, AC and initiative bonus unless they are given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) monster: Option<Name>,
    /// Written by the server into the log, and never sent: what the bestiary had for `monster`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("readOnly" = true))]
    pub(super) bestiary: Option<BestiaryReading>,
    /// Whether it is a player character. `null` is false.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pc: Change<bool>,
    /// Its character level.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    level: Change<Level>,
    /// Its challenge rating.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    cr: Change<Cr>,
    /// Overrides the XP of its CR.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    xp: Change<Amount>,
    /// Its side. `null` goes back to the default.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    side: Change<Side>,
    /// Its hit point maximum. An unhurt combatant stays at full hit points.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    max_hp: Change<MaxHp>,
    /// Its armor class.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    ac: Change<Amount>,
    /// Its place in the order. A player may change their own.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    initiative: Change<Initiative>,
    /// Breaks ties of initiative.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    initiative_bonus: Change<Initiative>,
    /// Whether only the GM knows of it. `null` is false.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    hidden: Change<bool>,
}

impl Edit {
    /// A GM may change anything, and a player their own initiative.
    pub(super) fn admit(&self, sender: &Sender) -> Result<(), Problem> {
        if !sender.viewer().is(&self.combatant) {
            return sender.require_gm("change another's combatant");
        }
        match self {
            Self {
                combatant: _,
                monster: None,
                bestiary: None,
                initiative: _,
                name: None,
                pc: None,
                level: None,
                cr: None,
                xp: None,
                side: None,
                max_hp: None,
                ac: None,
                initiative_bonus: None,
                hidden: None,
            } => Ok(()),
            _ => sender.require_gm("change more of a combatant than its initiative"),
        }
    }

    fn applied_to(&self, mut combatant: Combatant) -> Combatant {
        if let Some(entry) = self.bestiary.as_ref().and_then(|read| read.entry.as_ref()) {
            (combatant.name, combatant.unnumbered) = (entry.name.clone(), None);
            entry.fill(&mut combatant.stats);
        }
        let Combatant { name, pc, side, initiative, hidden, unnumbered, stats, .. } =
            &mut combatant;
        if let Some(new) = self.name.as_ref().filter(|new| *new != name) {
            (*name, *unnumbered) = (new.clone(), None);
        }
        *pc = self.pc.map_or(*pc, Option::unwrap_or_default);
        *hidden = self.hidden.map_or(*hidden, Option::unwrap_or_default);
        *side = self.side.unwrap_or(*side);
        *initiative = self.initiative.unwrap_or(*initiative);
        stats.level = self.level.unwrap_or(stats.level);
        stats.cr = self.cr.unwrap_or(stats.cr);
        stats.xp = self.xp.unwrap_or(stats.xp);
        stats.ac = self.ac.unwrap_or(stats.ac);
        stats.initiative_bonus = self.initiative_bonus.unwrap_or(stats.initiative_bonus);
        stats.set_max_hp(self.max_hp.unwrap_or(stats.max_hp));
        if !combatant.pc || !combatant.is_at_zero() {
            (combatant.fate, combatant.stats.death_saves) = Default::default();
        }
        combatant
    }
}

pub(super) fn update(decision: &mut Decision<'_>, edit: &Edit) -> Result<(), Refusal> {
    let roster = &decision.state().roster;
    let before = roster.find(&edit.combatant, decision.sender())?;
    BestiaryReading::require(edit.monster.as_ref(), edit.bestiary.as_ref())?;
    let mut after = edit.applied_to(before.clone());
    if before.hidden && !after.hidden {
        after.name = names::on_reveal(roster, &after)?;
        after.unnumbered = None;
    }
    roster.numbers().check_room(&after)?;
    if after != *before {
        decision.emit(Event::CombatantUpdated {
            combatant: after.id.clone(),
            before: Box::new(before.clone().into()),
            after: Box::new(after.into()),
        });
    }
    Ok(())
}

/// Removing whoever is up ends their turn and passes it on.
pub(super) fn remove(decision: &mut Decision<'_>, id: &Id) -> Result<(), Refusal> {
    let who = decision.state().roster.find(id, decision.sender())?.into();
    let is_up = decision.state().turns.real.active.as_ref() == Some(id);
    let next = is_up.then(|| turns::upcoming(decision, Some(id))).flatten();
    if is_up {
        turns::finish(decision);
    }
    conditions::break_concentration(decision, id);
    emit(decision, Event::CombatantRemoved { who });
    if let Some(turn) = next {
        turns::start(decision, turn);
    }
    Ok(())
}
