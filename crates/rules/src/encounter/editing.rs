//! `update_combatant` and `remove_combatant`.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use skald_core::input::figure;
use skald_core::{Amount, Id, Int, Name, Problem, Refusal, Sender};

use super::bestiary::BestiaryReading;
use super::combatant::{Combatant, Health, Level, MaxHp, Side, Signed};
use super::event::{Event, emit};
use super::gates::{Gates, first_used};
use super::initiative::Initiative;
use super::stat_block::{Attack, DamageTypes, MAX_ATTACKS, Saves, StatBlock, check_attacks};
use super::{Decision, conditions, ending, names, turns};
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
    /// A saved monster or a bestiary entry, whose stat block fills in what is not given.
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
    #[serde(default, deserialize_with = "given_figure", skip_serializing_if = "Option::is_none")]
    xp: Change<Amount>,
    /// Its side. `null` goes back to the default.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    side: Change<Side>,
    /// Its hit point maximum. Lowering it caps `hp`. Raising it heals only a combatant that was
    /// never hurt or lowered.
    #[serde(default, deserialize_with = "given_figure", skip_serializing_if = "Option::is_none")]
    max_hp: Change<MaxHp>,
    /// Its armor class.
    #[serde(default, deserialize_with = "given_figure", skip_serializing_if = "Option::is_none")]
    ac: Change<Amount>,
    /// Its place in the order, with up to two decimals. A player may change their own.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    initiative: Change<Initiative>,
    /// Breaks ties of initiative.
    #[serde(default, deserialize_with = "given_figure", skip_serializing_if = "Option::is_none")]
    initiative_bonus: Change<Signed>,
    /// Whether only the GM knows of it. `null` is false.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    hidden: Change<bool>,
    /// Its attacks, in place of those it had.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_ATTACKS))]
    attacks: Change<Vec<Attack>>,
    /// What it adds to each saving throw, in place of those it had.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    saves: Change<Saves>,
    /// The types of damage that it takes half of, in place of those it had.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    resistances: Change<DamageTypes>,
    /// The types that it takes none of, in place of those it had.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    immunities: Change<DamageTypes>,
    /// The types that it takes twice, in place of those it had.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    vulnerabilities: Change<DamageTypes>,
}

/// Reads a figure that is there, so that `null` is not taken for its absence.
fn given_figure<'de, D: Deserializer<'de>, const MIN: i64>(
    field: D,
) -> Result<Change<Int<MIN>>, D::Error> {
    figure(field).map(Some)
}

/// Replaces `list` if it is given. `null` empties it.
fn replace<T: Clone + Default>(list: &mut T, given: &Change<T>) {
    if let Some(new) = given {
        *list = new.clone().unwrap_or_default();
    }
}

impl Edit {
    /// A GM may change anything, and a player their own initiative.
    pub(super) fn admit(&self, sender: &Sender) -> Result<(), Problem> {
        if let Some(Some(attacks)) = &self.attacks {
            check_attacks(attacks)?;
        }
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
                attacks: None,
                saves: None,
                resistances: None,
                immunities: None,
                vulnerabilities: None,
            } => Ok(()),
            _ => sender.require_gm("change more of a combatant than its initiative"),
        }
    }

    pub(super) fn addition(&self) -> Option<&'static str> {
        first_used([
            (
                "A fraction of `initiative`",
                self.initiative.flatten().and_then(Initiative::fraction).is_some(),
            ),
            ("A whole stat block", self.bestiary.as_ref().is_some_and(BestiaryReading::is_whole)),
            ("`attacks`", self.attacks.is_some()),
            ("`saves`", self.saves.is_some()),
            ("`resistances`", self.resistances.is_some()),
            ("`immunities`", self.immunities.is_some()),
            ("`vulnerabilities`", self.vulnerabilities.is_some()),
        ])
    }

    fn applied_to(&self, before: &Combatant, block: Option<&StatBlock>) -> Combatant {
        let mut combatant = before.clone();
        if let Some(entry) = block {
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
        replace(&mut stats.attacks, &self.attacks);
        replace(&mut stats.saves, &self.saves);
        replace(&mut stats.resistances, &self.resistances);
        replace(&mut stats.immunities, &self.immunities);
        replace(&mut stats.vulnerabilities, &self.vulnerabilities);
        if before.health() == Health::Dead && before.stats.hp.is_none() {
            stats.hp = stats.hp.map(|_| Amount::default());
        }
        if (before.pc && !combatant.pc) || (before.is_at_zero() && !combatant.is_at_zero()) {
            (combatant.fate, combatant.stats.death_saves) = Default::default();
        }
        combatant
    }
}

pub(super) fn update(decision: &mut Decision<'_>, edit: &Edit) -> Result<(), Refusal> {
    let roster = &decision.state().roster;
    let before = roster.find(&edit.combatant, decision.sender())?;
    let block = decision.state().monsters.find(edit.monster.as_ref(), edit.bestiary.as_ref())?;
    let mut after = edit.applied_to(before, block.as_ref());
    let is_worn = roster.entry(&before.id).is_some_and(|entry| entry.is_worn);
    if let Some((had, max_hp)) = before.stats.hp.zip(after.stats.max_hp)
        && is_worn
        && decision.revision().raising_max_hp_does_not_heal()
    {
        after.stats.hp = Some(had.min(Amount::clamped(max_hp.get())));
    }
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
    let leaving = decision.state().roster.find(id, decision.sender())?;
    ending::check_room(decision, leaving)?;
    let who = leaving.into();
    let is_up = decision.state().turns.real.active.as_ref() == Some(id);
    let next = is_up.then(|| turns::upcoming(decision, Some(id))).flatten();
    if is_up {
        turns::finish(decision);
    }
    conditions::break_concentration(decision, id);
    let held = || decision.state().roster.all().flat_map(|one| &one.conditions);
    let keeps_place = decision.revision().durations_count_skipped_turns()
        && held().any(|condition| condition.is_timed_by(id));
    emit(decision, Event::CombatantRemoved { who, keeps_place });
    if let Some(turn) = next {
        turns::start(decision, turn);
    }
    Ok(())
}
