//! Adding and ending conditions, and concentration.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Int, Name, Refusal};

use super::Decision;
use super::combatant::Combatant;
use super::condition::{Cause, Condition, Edge, Timer};
use super::event::{Event, emit};
use super::roster::Roster;
use crate::nullable::or_default;

/// The most conditions that one combatant may be under.
pub(super) const MAX_CONDITIONS: usize = 50;
/// The conditions that make a creature incapacitated, in both editions.
const INCAPACITATING: [&str; 5] =
    ["incapacitated", "paralyzed", "petrified", "stunned", "unconscious"];

/// A condition to put on a combatant.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewCondition {
    /// The id of whoever gets it.
    pub(super) combatant: Id,
    /// Its name: any text. Letter case does not tell two conditions apart.
    condition: Name,
    /// When it ends by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<Until>,
    /// The id of the caster with whose concentration it ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    concentration_of: Option<Id>,
}

/// An edge of a turn to come.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Until {
    /// The id of the combatant whose turns count.
    turn_of: Id,
    /// Which end of the turn.
    edge: Edge,
    /// Which of its turns to start from now: 1 is the next.
    #[serde(default, deserialize_with = "or_default")]
    rounds: Int<1>,
}

impl Condition {
    pub(super) fn names_the_hidden(&self, roster: &Roster) -> bool {
        self.links().any(|id| roster.get(id).is_some_and(|linked| linked.hidden))
    }
}

impl Combatant {
    pub(super) fn can_concentrate(&self) -> bool {
        let incapacitates =
            |condition: &Condition| INCAPACITATING.iter().any(|name| condition.is_called(name));
        !self.is_at_zero() && !self.conditions.iter().any(incapacitates)
    }
}

pub(super) fn add(decision: &mut Decision<'_>, new: &NewCondition) -> Result<(), Refusal> {
    let (roster, sender) = (&decision.state().roster, decision.sender());
    let target = roster.find(&new.combatant, sender)?;
    let timer = |Until { turn_of, edge, rounds }: &Until| Timer {
        turn_of: turn_of.clone(),
        edge: *edge,
        rounds: Amount::clamped(rounds.get()),
    };
    let (name, until) = (new.condition.clone(), new.until.as_ref().map(timer));
    let mut condition =
        Condition { name, until, concentration_of: new.concentration_of.clone(), secret: false };
    condition.links().try_for_each(|id| roster.find(id, sender).map(drop))?;
    condition.secret = condition.names_the_hidden(roster);
    if let Some(caster) = new
        .concentration_of
        .as_ref()
        .and_then(|id| roster.get(id))
        .filter(|caster| !caster.can_concentrate())
    {
        let detail = format!("{} is down or incapacitated, and cannot concentrate.", caster.name);
        return Err(Refusal::new("cannot_concentrate", detail));
    }
    let is_the_same = |had: &Condition| {
        had.is_called(&condition.name)
            && (&had.until, &had.concentration_of)
                == (&condition.until, &condition.concentration_of)
    };
    if target.conditions.iter().any(is_the_same) {
        return Ok(());
    }
    if target.conditions.len() >= MAX_CONDITIONS {
        return Err(Refusal::new(
            "game_full",
            format!("{} already has {MAX_CONDITIONS} conditions.", target.name),
        ));
    }
    let who = target.into();
    emit(decision, Event::ConditionAdded { who, condition });
    if decision.state().roster.get(&new.combatant).is_some_and(|target| !target.can_concentrate()) {
        break_concentration(decision, &new.combatant);
    }
    Ok(())
}

pub(super) fn remove(decision: &mut Decision<'_>, id: &Id, name: &Name) -> Result<(), Refusal> {
    decision.state().roster.find(id, decision.sender())?;
    end(decision, Cause::Removed, |bearer, condition| bearer == id && condition.is_called(name));
    Ok(())
}

pub(super) fn end_concentration(decision: &mut Decision<'_>, caster: &Id) -> Result<(), Refusal> {
    decision.state().roster.find(caster, decision.sender())?;
    break_concentration(decision, caster);
    Ok(())
}

pub(super) fn break_concentration(decision: &mut Decision<'_>, caster: &Id) {
    end(decision, Cause::Concentration, |_, held| held.concentration_of.as_ref() == Some(caster));
}

/// Ends the conditions whose time runs out at this edge of the turn of `id`.
pub(super) fn expire(decision: &mut Decision<'_>, id: &Id, edge: Edge) {
    let due = Some(Timer { turn_of: id.clone(), edge, rounds: Amount::default() });
    end(decision, Cause::Expired, |_, condition| condition.until == due);
}

/// Ends each condition that `ends`, which is given its bearer too.
fn end(decision: &mut Decision<'_>, cause: Cause, ends: impl Fn(&Id, &Condition) -> bool) {
    let mut events = Vec::new();
    for bearer in decision.state().roster.all() {
        // From the last, so that each place still holds when its event is applied.
        for (place, condition) in bearer.conditions.iter().enumerate().rev() {
            if ends(&bearer.id, condition) {
                events.push(Event::ConditionEnded {
                    who: bearer.into(),
                    condition: condition.clone(),
                    place,
                    cause,
                });
            }
        }
    }
    events.into_iter().for_each(|event| emit(decision, event));
}
