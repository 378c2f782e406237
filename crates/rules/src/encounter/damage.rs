//! Damage: saves, defences, and what a blow does to its target.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Dice, Id, Int, Problem, Refusal, Revision, Sender};

use super::combatant::{Combatant, Health, Stats};
use super::edition::Edition;
use super::event::{Event, emit};
use super::figures::{D20, SaveRoll, Wound};
use super::gates::{Gates, first_used};
use super::rights::admit_targets;
use super::roster::MAX_COMBATANTS;
use super::terms::{Ability, DamageType};
use super::{Decision, conditions, vitals};
use crate::nullable::or_default;
use crate::roll::Roll;

/// Damage to deal.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Damage {
    /// The ids of the targets.
    #[schemars(length(min = 1, max = MAX_COMBATANTS))]
    combatants: Vec<Id>,
    /// How much. Dice are rolled once, for all the targets.
    amount: Roll,
    /// The targets that take half, as after a save.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    half: Vec<Id>,
    /// The targets that then take half of that.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    resistant: Vec<Id>,
    /// The targets that then take twice that.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    vulnerable: Vec<Id>,
    /// Whether a PC at 0 hit points fails two death saves, not one.
    #[serde(default, deserialize_with = "or_default")]
    critical: bool,
    /// Applies each target's own defences, once even if a list names it too.
    #[serde(skip_serializing_if = "Option::is_none")]
    damage_type: Option<DamageType>,
    /// A saving throw for each target to roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    save: Option<SavingThrow>,
}

/// A saving throw against damage.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavingThrow {
    /// Which of the target's `saves` is added to the d20. One that it lacks adds nothing.
    ability: Ability,
    /// What the total must reach.
    dc: Amount,
    /// Whether one who reaches it takes half, the default, or none.
    #[serde(skip_serializing_if = "Option::is_none")]
    half: Option<bool>,
}

impl SavingThrow {
    fn roll(&self, stats: &Stats, dice: &Dice) -> SaveRoll {
        let roll = D20::clamped(dice.roll(20).into());
        let total = stats.saves.get(&self.ability).copied().unwrap_or_default().plus(roll.get());
        SaveRoll { dc: self.dc, roll, total }
    }
}

/// How a target takes one type of damage.
#[derive(Default)]
pub(super) struct Defence {
    immune: bool,
    resistant: bool,
    vulnerable: bool,
}

impl Defence {
    pub(super) fn of(stats: &Stats, damage_type: Option<DamageType>) -> Self {
        damage_type.map_or_else(Self::default, |it| Self {
            immune: stats.immunities.contains(&it),
            resistant: stats.resistances.contains(&it),
            vulnerable: stats.vulnerabilities.contains(&it),
        })
    }

    pub(super) fn taken(&self, amount: i64) -> i64 {
        let resisted = if self.resistant { amount / 2 } else { amount };
        match self {
            Self { immune: true, .. } => 0,
            Self { vulnerable: true, .. } => resisted.saturating_mul(2),
            _ => resisted,
        }
    }
}

impl Damage {
    pub(super) fn admit(&self, sender: &Sender) -> Result<(), Problem> {
        let targets = admit_targets(&self.combatants, sender)?;
        for (field, ids) in
            [("half", &self.half), ("resistant", &self.resistant), ("vulnerable", &self.vulnerable)]
        {
            if let Some(stray) = ids.iter().find(|id| !targets.contains(id)) {
                return Err(Problem::invalid(format!(
                    "`{field}` has \"{stray}\", who is not in `combatants`."
                )));
            }
        }
        Ok(())
    }

    pub(super) fn addition(&self) -> Option<&'static str> {
        first_used([
            ("A sum of dice", self.amount.is_sum()),
            ("`damage_type`", self.damage_type.is_some()),
            ("`save`", self.save.is_some()),
        ])
    }

    fn share(&self, target: &Combatant, amount: i64, has_saved: bool) -> i64 {
        if has_saved && self.save.as_ref().is_some_and(|save| save.half == Some(false)) {
            return 0;
        }
        let mut defence = Defence::of(&target.stats, self.damage_type);
        defence.resistant |= self.resistant.contains(&target.id);
        defence.vulnerable |= self.vulnerable.contains(&target.id);
        defence.taken(if has_saved || self.half.contains(&target.id) { amount / 2 } else { amount })
    }
}

pub(super) fn deal(decision: &mut Decision<'_>, dealt: &Damage) -> Result<(), Refusal> {
    let targets = vitals::targets(decision, &dealt.combatants)?;
    let amount = dealt.amount.roll(decision.dice());
    // A roll that came to nothing is still worth telling.
    if amount == 0 && dealt.save.is_none() && decision.dice().used_key().is_none() {
        return Ok(());
    }
    let mut blow = Blow::new(decision, amount, dealt.critical);
    for target in targets {
        let has_saved = dealt.save.as_ref().is_some_and(|save| {
            let rolled = save.roll(&target.stats, decision.dice());
            let (who, saved) = ((&target).into(), rolled.total.get() >= save.dc.get());
            let (ability, rolled) = (save.ability, Some(rolled));
            emit(decision, Event::SaveRolled { who, ability, saved, rolled });
            saved
        });
        let damage = dealt.share(&target, amount, has_saved);
        blow.land(decision, target, damage);
    }
    blow.finish(decision);
    Ok(())
}

/// One roll of damage, as it lands on each of its targets.
pub(super) struct Blow {
    amount: i64,
    critical: bool,
    casters: BTreeSet<Id>,
    fallen_casters: Vec<Id>,
}

impl Blow {
    pub(super) fn new(decision: &Decision<'_>, amount: i64, critical: bool) -> Self {
        let held = decision.state().roster.all().flat_map(|bearer| &bearer.conditions);
        let casters = held.filter_map(|condition| condition.concentration_of.clone()).collect();
        Self { amount, critical, casters, fallen_casters: Vec::new() }
    }

    /// Deals `damage`, which is what the target's save and defences left of the amount.
    pub(super) fn land(&mut self, decision: &mut Decision<'_>, mut target: Combatant, damage: i64) {
        let highest_dc = if decision.state().edition == Edition::Of2024 { 30 } else { i64::MAX };
        target.suffer(damage, if self.critical { 2 } else { 1 }, decision.revision());
        let concentrates = self.casters.contains(&target.id);
        let must_save = concentrates && damage > 0 && !target.is_at_zero();
        let wound = Wound {
            amount: Amount::clamped(self.amount),
            damage: Int::clamped(damage),
            concentration_dc: must_save
                .then(|| Amount::clamped((damage / 2).clamp(10, highest_dc))),
            vitals: target.vitals(),
        };
        let (who, health) = ((&target).into(), target.health());
        emit(decision, Event::Damaged { who, health, wound: Some(wound) });
        self.fallen_casters.extend((concentrates && target.is_at_zero()).then_some(target.id));
    }

    /// Ends the concentration of those who fell.
    pub(super) fn finish(self, decision: &mut Decision<'_>) {
        for caster in &self.fallen_casters {
            conditions::break_concentration(decision, caster);
        }
    }
}

impl Combatant {
    fn suffer(&mut self, damage: i64, failures_at_zero: i64, revision: Revision) {
        let past_temp = (damage - self.stats.temp_hp.get()).max(0);
        self.stats.temp_hp = self.stats.temp_hp.minus(damage);
        let Some((hp, max_hp)) = self.stats.hp.zip(self.stats.max_hp) else { return };
        self.stats.hp = Some(hp.minus(past_temp));
        let felt = if revision.absorbed_damage_fails_a_death_save() { damage } else { past_temp };
        if !self.pc || felt == 0 || self.health() == Health::Dead {
            return;
        }
        if hp.get() == 0 {
            self.fail_saves(failures_at_zero);
        }
        if past_temp - hp.get() >= max_hp.get() {
            self.fate = Some(Health::Dead);
        }
    }
}
