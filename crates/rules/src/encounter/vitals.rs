//! Hit points: damage, healing, temporary hit points and death saves.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Int, Problem, Refusal, Sender};

use super::combatant::{Combatant, DeathSaves, Health};
use super::edition::Edition;
use super::event::{D20, Event, Vitals, Wound, emit};
use super::rights::admit_targets;
use super::roster::MAX_COMBATANTS;
use super::{Decision, conditions};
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

    fn share(&self, id: &Id, amount: i64) -> i64 {
        let halved = |amount, ids: &[Id]| if ids.contains(id) { amount / 2 } else { amount };
        let taken = halved(halved(amount, &self.half), &self.resistant);
        if self.vulnerable.contains(id) { taken * 2 } else { taken }
    }
}

impl Combatant {
    fn vitals(&self) -> Vitals {
        Vitals {
            hp: self.stats.hp,
            temp_hp: self.stats.temp_hp,
            death_saves: self.stats.death_saves,
        }
    }

    pub(super) fn set_vitals(
        &mut self,
        Vitals { hp, temp_hp, death_saves }: Vitals,
        health: Health,
    ) {
        (self.stats.hp, self.stats.temp_hp, self.stats.death_saves) = (hp, temp_hp, death_saves);
        self.fate = health.as_fate();
    }

    fn suffer(&mut self, damage: i64, failures_at_zero: i64) {
        let past_temp = (damage - self.stats.temp_hp.get()).max(0);
        self.stats.temp_hp = self.stats.temp_hp.minus(damage);
        let Some((hp, max_hp)) = self.stats.hp.zip(self.stats.max_hp) else { return };
        self.stats.hp = Some(hp.minus(past_temp));
        if !self.pc || past_temp == 0 || self.health() == Health::Dead {
            return;
        }
        if hp.get() == 0 {
            self.fail_saves(failures_at_zero);
        }
        if past_temp - hp.get() >= max_hp.get() {
            self.fate = Some(Health::Dead);
        }
    }

    fn fail_saves(&mut self, count: i64) {
        let failures = &mut self.stats.death_saves.failures;
        *failures = failures.plus(count);
        self.fate = (failures.get() == 3).then_some(Health::Dead);
    }

    /// Gives back up to `amount` hit points, and says how many. The dead stay dead.
    fn recover(&mut self, amount: i64) -> i64 {
        let Some((hp, max_hp)) = self.stats.hp.zip(self.stats.max_hp) else { return 0 };
        let healed = amount.min(max_hp.get() - hp.get());
        if healed <= 0 || self.health() == Health::Dead {
            return 0;
        }
        (self.stats.hp, self.stats.death_saves, self.fate) =
            (Some(hp.plus(healed)), DeathSaves::default(), None);
        healed
    }
}

fn targets(decision: &Decision<'_>, ids: &[Id]) -> Result<Vec<Combatant>, Refusal> {
    ids.iter().map(|id| decision.state().roster.find(id, decision.sender()).cloned()).collect()
}

pub(super) fn damage(decision: &mut Decision<'_>, dealt: &Damage) -> Result<(), Refusal> {
    let targets = targets(decision, &dealt.combatants)?;
    let amount = dealt.amount.roll(decision.dice());
    // A roll that came to nothing is still worth telling.
    if amount == 0 && decision.dice().used_key().is_none() {
        return Ok(());
    }
    let held = decision.state().roster.all().flat_map(|bearer| &bearer.conditions);
    let casters: BTreeSet<Id> =
        held.filter_map(|condition| condition.concentration_of.clone()).collect();
    let highest_dc = if decision.state().edition == Edition::Of2024 { 30 } else { i64::MAX };
    let mut fallen = Vec::new();
    for mut target in targets {
        let damage = dealt.share(&target.id, amount);
        target.suffer(damage, if dealt.critical { 2 } else { 1 });
        let concentrates = casters.contains(&target.id);
        let must_save = concentrates && damage > 0 && !target.is_at_zero();
        let wound = Wound {
            amount: Amount::clamped(amount),
            damage: Int::clamped(damage),
            concentration_dc: must_save
                .then(|| Amount::clamped((damage / 2).clamp(10, highest_dc))),
            vitals: target.vitals(),
        };
        emit(
            decision,
            Event::Damaged { who: (&target).into(), health: target.health(), wound: Some(wound) },
        );
        fallen.extend((concentrates && target.is_at_zero()).then_some(target.id));
    }
    fallen.iter().for_each(|caster| conditions::break_concentration(decision, caster));
    Ok(())
}

pub(super) fn heal(decision: &mut Decision<'_>, ids: &[Id], amount: Roll) -> Result<(), Refusal> {
    let targets = targets(decision, ids)?;
    let amount = amount.roll(decision.dice());
    for mut target in targets {
        let healed = target.recover(amount);
        if healed > 0 {
            let (who, health, vitals) = ((&target).into(), target.health(), Some(target.vitals()));
            emit(
                decision,
                Event::Healed { who, health, healed: Some(Amount::clamped(healed)), vitals },
            );
        }
    }
    Ok(())
}

pub(super) fn grant_temp_hp(
    decision: &mut Decision<'_>,
    id: &Id,
    amount: Roll,
) -> Result<(), Refusal> {
    let target = decision.state().roster.find(id, decision.sender())?;
    let temp_hp = Amount::clamped(amount.roll(decision.dice()));
    if temp_hp > target.stats.temp_hp {
        let who = target.into();
        emit(decision, Event::TempHpGranted { who, temp_hp });
    }
    Ok(())
}

pub(super) fn death_save(
    decision: &mut Decision<'_>,
    id: &Id,
    given: Option<D20>,
) -> Result<(), Refusal> {
    let mut dying = decision.state().roster.find(id, decision.sender())?.clone();
    if !dying.pc || dying.health() != Health::Down {
        let detail = format!(
            "{} is not dying: only a PC at 0 HP, neither stable nor dead, makes death saves.",
            dying.name
        );
        return Err(Refusal::new("not_dying", detail));
    }
    let roll = given.unwrap_or_else(|| D20::clamped(decision.dice().roll(20).into()));
    let successes = dying.stats.death_saves.successes.plus(1);
    match roll.get() {
        1 => dying.fail_saves(2),
        ..10 => dying.fail_saves(1),
        20 => drop(dying.recover(1)),
        _ if successes.get() == 3 => {
            (dying.fate, dying.stats.death_saves) = (Some(Health::Stable), DeathSaves::default())
        }
        _ => dying.stats.death_saves.successes = successes,
    }
    emit(
        decision,
        Event::DeathSaveRolled {
            who: (&dying).into(),
            roll,
            health: dying.health(),
            vitals: dying.vitals(),
        },
    );
    Ok(())
}
