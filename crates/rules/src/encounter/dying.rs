//! At 0 hit points: death saves, being stabilized, and coming back.

use skald_core::{Amount, Id, Refusal};

use super::combatant::{Combatant, DeathSaves, Health, MaxHp};
use super::event::{Event, emit};
use super::figures::D20;
use super::{Decision, exhaustion};

impl Combatant {
    pub(super) fn fail_saves(&mut self, count: i64) {
        let failures = &mut self.stats.death_saves.failures;
        *failures = failures.plus(count);
        self.fate = (failures.get() == 3).then_some(Health::Dead);
    }

    pub(super) fn stabilize(&mut self) {
        (self.fate, self.stats.death_saves) = (Some(Health::Stable), DeathSaves::default());
    }
}

fn find_dying(decision: &Decision<'_>, id: &Id) -> Result<Combatant, Refusal> {
    let found = decision.state().roster.find(id, decision.sender())?;
    if !found.pc || found.health() != Health::Down {
        let detail =
            format!("{} is not dying: only a PC at 0 HP, neither stable nor dead, is.", found.name);
        return Err(Refusal::new("not_dying", detail));
    }
    Ok(found.clone())
}

pub(super) fn death_save(
    decision: &mut Decision<'_>,
    id: &Id,
    given: Option<D20>,
) -> Result<(), Refusal> {
    let mut dying = find_dying(decision, id)?;
    let roll = given.unwrap_or_else(|| D20::clamped(decision.dice().roll(20).into()));
    let successes = dying.stats.death_saves.successes.plus(1);
    match roll.get() {
        1 => dying.fail_saves(2),
        ..10 => dying.fail_saves(1),
        20 => drop(dying.recover(1)),
        _ if successes.get() == 3 => dying.stabilize(),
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

pub(super) fn stabilize(decision: &mut Decision<'_>, id: &Id) -> Result<(), Refusal> {
    let who = (&find_dying(decision, id)?).into();
    emit(decision, Event::Stabilized { who });
    Ok(())
}

pub(super) fn revive(decision: &mut Decision<'_>, id: &Id, hp: MaxHp) -> Result<(), Refusal> {
    let mut revived = decision.state().roster.find(id, decision.sender())?.clone();
    if revived.health() != Health::Dead {
        let hint = if revived.is_at_zero() { " Heal it instead." } else { "" };
        return Err(Refusal::new("not_dead", format!("{} is not dead.{hint}", revived.name)));
    }
    revived.stats.hp = revived.stats.max_hp.map(|max| Amount::clamped(hp.min(max).get()));
    (revived.fate, revived.stats.death_saves) = Default::default();
    let (who, health, vitals) = ((&revived).into(), revived.health(), Some(revived.vitals()));
    emit(decision, Event::Revived { who, health, vitals });
    exhaustion::relieve(decision, id);
    Ok(())
}
