//! Hit points: healing, and temporary hit points.

use skald_core::{Amount, Id, Refusal};

use super::Decision;
use super::combatant::{Combatant, DeathSaves, Health};
use super::event::{Event, emit};
use super::figures::Vitals;
use crate::roll::Roll;

impl Combatant {
    pub(super) fn vitals(&self) -> Vitals {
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

    /// Gives back up to `amount` hit points, and says how many. The dead stay dead.
    pub(super) fn recover(&mut self, amount: i64) -> i64 {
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

pub(super) fn targets(decision: &Decision<'_>, ids: &[Id]) -> Result<Vec<Combatant>, Refusal> {
    ids.iter().map(|id| decision.state().roster.find(id, decision.sender()).cloned()).collect()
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

pub(super) fn clear_temp_hp(decision: &mut Decision<'_>, id: &Id) -> Result<(), Refusal> {
    let target = decision.state().roster.find(id, decision.sender())?;
    if target.stats.temp_hp.get() > 0 {
        let who = target.into();
        emit(decision, Event::TempHpCleared { who });
    }
    Ok(())
}
