//! Adding and ending conditions, and concentration.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Int, Name, Refusal, Revision};

use super::combatant::Combatant;
use super::condition::{Cause, Condition, Edge, Timer, key, respelled};
use super::event::{Event, emit};
use super::roster::Roster;
use super::{Decision, exhaustion};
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
    /// Its name: any text. Case, accents, apostrophes and hyphens do not tell two conditions
    /// apart. `exhaustion` adds a level each time.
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

impl NewCondition {
    fn condition(&self, decision: &Decision<'_>) -> Condition {
        let timer = |Until { turn_of, edge, rounds }: &Until| Timer {
            turn_of: turn_of.clone(),
            edge: *edge,
            rounds: Amount::clamped(rounds.get()),
            vacancy: None,
        };
        let name = &self.condition;
        let mut condition = Condition {
            name: respelled(name, decision.revision()).map_or_else(|| name.clone(), Name::fitted),
            until: self.until.as_ref().map(timer),
            concentration_of: self.concentration_of.clone(),
            level: exhaustion::has_levels(decision, name).then(Int::default),
            secret: false,
        };
        condition.secret = condition.is_secret(&decision.state().roster);
        condition
    }
}

impl Condition {
    /// Whether it names a combatant that is out of the players' sight. One that was removed counts,
    /// or they could tell it from one that was hidden.
    pub(super) fn is_secret(&self, roster: &Roster) -> bool {
        self.until.as_ref().is_some_and(|timer| timer.vacancy.is_some())
            || self.links().any(|id| roster.get(id).is_some_and(|linked| linked.hidden))
    }
}

impl Combatant {
    fn can_concentrate(&self, revision: Revision) -> bool {
        let incapacitates =
            |held: &Condition| INCAPACITATING.contains(&&*key(&held.name, revision));
        !self.is_out() && !self.conditions.iter().any(incapacitates)
    }
}

pub(super) fn add(decision: &mut Decision<'_>, new: &NewCondition) -> Result<(), Refusal> {
    let (roster, sender) = (&decision.state().roster, decision.sender());
    let (id, revision) = (&new.combatant, decision.revision());
    let (target, condition) = (roster.find(id, sender)?, new.condition(decision));
    condition.links().try_for_each(|id| roster.find(id, sender).map(drop))?;
    let caster = new.concentration_of.as_ref().and_then(|id| roster.get(id));
    if let Some(caster) = caster.filter(|caster| !caster.can_concentrate(revision)) {
        let detail = format!("{} is down or incapacitated, and cannot concentrate.", caster.name);
        return Err(Refusal::new("cannot_concentrate", detail));
    }
    let (name, has_levels) = (key(&condition.name, revision), condition.level.is_some());
    let same = target.conditions.iter().enumerate().find(|(_, had)| {
        (&had.until, &had.concentration_of) == (&condition.until, &condition.concentration_of)
            && key(&had.name, revision) == name
    });
    let event = match same {
        _ if has_levels && exhaustion::is_at_most(decision, target) => return Ok(()),
        Some(same) if has_levels => exhaustion::shifted(decision, target, same, 1),
        Some(_) => return Ok(()),
        None if target.conditions.len() >= MAX_CONDITIONS => {
            let detail = format!("{} already has {MAX_CONDITIONS} conditions.", target.name);
            return Err(Refusal::new("game_full", detail));
        }
        None => Event::ConditionAdded { who: target.into(), condition },
    };
    emit(decision, event);
    if has_levels {
        exhaustion::kill_if_fatal(decision, id);
    }
    if decision.state().roster.get(id).is_some_and(|target| !target.can_concentrate(revision)) {
        break_concentration(decision, id);
    }
    Ok(())
}

pub(super) fn remove(decision: &mut Decision<'_>, id: &Id, name: &Name) -> Result<(), Refusal> {
    decision.state().roster.find(id, decision.sender())?;
    if exhaustion::has_levels(decision, name) {
        exhaustion::relieve(decision, id);
    } else {
        let revision = decision.revision();
        let name = key(name, revision);
        end(decision, Cause::Removed, |bearer, held| {
            bearer == id && key(&held.name, revision) == name
        });
    }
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

/// Ends each condition that `ends`, which is given its bearer too.
pub(super) fn end(
    decision: &mut Decision<'_>,
    cause: Cause,
    ends: impl Fn(&Id, &Condition) -> bool,
) {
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
