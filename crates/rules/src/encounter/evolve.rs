//! Applies an event to the state, and keeps what an undo of it needs.

use skald_core::{Amount, FoldError, Id, Timestamp};

use super::combatant::{Combatant, Health};
use super::condition::{Condition, Vacancy};
use super::conditions::MAX_CONDITIONS;
use super::ending::MAX_FALLEN;
use super::event::Event;
use super::figures::Vitals;
use super::history::UndoOrRedo;
use super::initiative::Initiative;
use super::marker::{Marker, Turns};
use super::restoration::Change;
use super::state::State;
use super::turns::seen_before;

impl State {
    pub(super) fn evolve(&mut self, mut event: Event, at: Timestamp) -> Result<(), FoldError> {
        let follows = event.follows().is_some_and(|follows| *follows);
        if !follows && !matches!(event, Event::Undone(_) | Event::Redone(_)) {
            self.begin_step();
        }
        match event {
            Event::Undone(_) => self.travel(UndoOrRedo::Undo)?,
            Event::Redone(_) => self.travel(UndoOrRedo::Redo)?,
            Event::CombatantAdded { combatant, .. } => self.add((*combatant).try_into()?)?,
            Event::CombatantUpdated { after, .. } => self.update((*after).try_into()?)?,
            Event::CombatantRemoved { who, keeps_place } => {
                self.remove(&who.combatant, keeps_place)?
            }
            Event::CombatantMoved { who, before, tied } => {
                self.remember_move(!tied.is_empty());
                self.move_before(&who.combatant, &readable(before)?.combatant)?
            }
            Event::SideToggled { combatant, to, .. } => self.edit(&combatant)?.side = Some(to),
            Event::EditionSet { edition } => self.edition = edition,
            Event::InitiativeRolled { who, initiative, .. } => {
                let initiative = Some(Initiative::new(initiative, None));
                let rolled = Combatant { initiative, ..self.edit(&who.combatant)?.clone() };
                self.update(rolled)?
            }
            Event::TurnStarted { who, round } => self.start_turn(who.combatant, round)?,
            Event::TurnSkipped { combatant, round, vacancy, .. } => {
                self.count_turn(&combatant, vacancy, round)?
            }
            Event::Attacked { .. } | Event::SaveRolled { .. } => {}
            Event::Damaged { who, health, wound } => {
                self.set_vitals(&who.combatant, readable(wound)?.vitals, health)?
            }
            Event::Healed { who, health, vitals, .. } | Event::Revived { who, health, vitals } => {
                self.set_vitals(&who.combatant, readable(vitals)?, health)?
            }
            Event::DeathSaveRolled { who, health, vitals, .. } => {
                self.set_vitals(&who.combatant, vitals, health)?
            }
            Event::Stabilized { who } => self.edit(&who.combatant)?.stabilize(),
            Event::DiedOfExhaustion { who } => {
                let vitals = self.edit(&who.combatant)?.vitals();
                let vitals = Vitals { hp: vitals.hp.map(|_| Amount::default()), ..vitals };
                self.set_vitals(&who.combatant, vitals, Health::Dead)?
            }
            Event::TempHpGranted { who, temp_hp } => {
                self.edit(&who.combatant)?.stats.temp_hp = temp_hp
            }
            Event::TempHpCleared { who } => {
                self.edit(&who.combatant)?.stats.temp_hp = Amount::default()
            }
            Event::ConditionAdded { who, condition } => self.afflict(&who.combatant, condition)?,
            Event::ConditionEnded { who, place, .. } => {
                self.condition(&who.combatant, place)?;
                self.edit(&who.combatant)?.conditions.remove(place);
            }
            Event::ExhaustionChanged { who, place, level, .. } => {
                self.condition(&who.combatant, place)?.level = Some(level)
            }
            Event::MonsterSaved { monster } => self.save_monster(*monster)?,
            Event::EncounterEnded { .. } => self.ended_at = Some(at),
            Event::EncounterStarted { encounter, changes } => self.start(encounter, changes, at)?,
        }
        Ok(())
    }

    fn edit(&mut self, id: &Id) -> Result<&mut Combatant, FoldError> {
        self.remember(id);
        Ok(&mut self.roster.entry_mut(id)?.combatant)
    }

    fn set_vitals(&mut self, id: &Id, vitals: Vitals, health: Health) -> Result<(), FoldError> {
        self.remember(id);
        let entry = self.roster.entry_mut(id)?;
        entry.combatant.set_vitals(vitals, health);
        entry.is_worn |= entry.combatant.stats.is_hurt();
        Ok(())
    }

    fn afflict(&mut self, id: &Id, condition: Condition) -> Result<(), FoldError> {
        let conditions = &mut self.edit(id)?.conditions;
        if conditions.len() >= MAX_CONDITIONS {
            return Err(FoldError::new("a combatant has too many conditions"));
        }
        conditions.push(condition);
        Ok(())
    }

    fn condition(&mut self, id: &Id, place: usize) -> Result<&mut Condition, FoldError> {
        let condition = self.edit(id)?.conditions.get_mut(place);
        condition.ok_or_else(|| FoldError::new("the event names a condition that is not there"))
    }

    /// Changes each condition, on anyone, that `is_concerned`.
    fn amend(
        &mut self,
        is_concerned: impl Fn(&Condition) -> bool,
        change: impl Fn(&Self, &mut Condition),
    ) -> Result<(), FoldError> {
        let bearers = self.roster.all().filter(|one| one.conditions.iter().any(&is_concerned));
        for (id, mut conditions) in
            Vec::from_iter(bearers.map(|one| (one.id.clone(), one.conditions.clone())))
        {
            conditions.iter_mut().filter(|c| is_concerned(c)).for_each(|c| change(self, c));
            self.edit(&id)?.conditions = conditions;
        }
        Ok(())
    }

    fn count_turn(&mut self, id: &Id, vacancy: Option<u64>, round: u32) -> Result<(), FoldError> {
        self.amend(
            |condition| condition.counts(id, vacancy),
            |_, condition| {
                let Some(timer) = &mut condition.until else { return };
                timer.rounds = timer.rounds.minus(1);
                if let Some(vacancy) = &mut timer.vacancy {
                    vacancy.round = round.saturating_add(1);
                }
            },
        )
    }

    fn start_turn(&mut self, id: Id, round: u32) -> Result<(), FoldError> {
        let entry = self.roster.entry_mut(&id)?;
        let (hidden, place) = (entry.combatant.hidden, entry.place());
        self.count_turn(&id, None, round)?;
        if round == self.turns.real.round {
            self.turns.progress.advance(place, &self.roster);
        } else {
            self.turns.progress.restart(place, &self.roster);
        }
        self.turns.real = Marker { round, active: Some(id) };
        if !hidden {
            self.turns.shown = self.turns.real.clone();
        }
        Ok(())
    }

    fn add(&mut self, combatant: Combatant) -> Result<(), FoldError> {
        let id = combatant.id.clone();
        self.remember(&id);
        self.roster.add(combatant)?;
        self.place_newcomer(&id);
        Ok(())
    }

    fn update(&mut self, after: Combatant) -> Result<(), FoldError> {
        let (id, hidden) = (after.id.clone(), after.hidden);
        let (was_hidden, has_acted) = (self.edit(&id)?.hidden, self.has_acted(&id));
        let place = self.roster.entry_mut(&id)?.place();
        // A newcomer is placed by its first initiative, whether that comes with it or just after.
        let gets_placed = self.turns.progress.is_newcomer(place)
            && place.initiative.is_none()
            && after.initiative.is_some();
        self.roster.replace(after)?;
        if gets_placed && !has_acted {
            self.place_newcomer(&id);
        } else {
            self.set_acted(&id, has_acted);
        }
        if hidden == was_hidden {
            return Ok(());
        }
        if hidden {
            self.unmark(&id);
        } else if self.turns.real.active.as_ref() == Some(&id) {
            self.turns.shown = self.turns.real.clone();
        }
        self.amend(
            |condition| condition.links().any(|link| *link == id),
            |state, condition| condition.secret = condition.is_secret(&state.roster),
        )
    }

    /// A condition that waited for its turn goes on counting at its place if it `keeps_place`,
    /// and otherwise stays until somebody removes it.
    fn remove(&mut self, id: &Id, keeps_place: bool) -> Result<(), FoldError> {
        let round = self.turns.real.round.saturating_add(self.has_acted(id).into());
        self.remember(id);
        self.unmark(id);
        self.turns.real.active.take_if(|active| active == id);
        let gone = self.roster.remove(id)?;
        self.set_acted(id, true);
        self.fallen.extend(gone.combatant.as_fallen().filter(|_| self.fallen.len() < MAX_FALLEN));
        if self.turns.real.active.is_none() && self.roster.all().all(|one| !one.takes_turns()) {
            self.turns.shown.active = None;
        }
        let vacancy = Vacancy { round, place: gone.place(), name: gone.combatant.name };
        self.amend(
            |condition| condition.is_timed_by(id),
            |state, condition| {
                match &mut condition.until {
                    Some(timer) if keeps_place => timer.vacancy = Some(Box::new(vacancy.clone())),
                    until => *until = None,
                }
                condition.secret = condition.is_secret(&state.roster);
            },
        )
    }

    /// Takes the players' marker off a combatant that leaves their sight.
    fn unmark(&mut self, id: &Id) {
        if self.turns.shown.active.as_ref() == Some(id) {
            self.turns.shown.active = seen_before(&self.roster.in_order(), id);
        }
    }

    fn start(&mut self, number: u32, changes: Vec<Change>, at: Timestamp) -> Result<(), FoldError> {
        self.forget_fallen();
        (self.encounter, self.started_at, self.ended_at) = (number, at, None);
        self.turns = Turns::default();
        for Change { combatant, after, .. } in changes {
            self.remember(&combatant);
            match after {
                Some(after) if after.id == combatant => self.roster.replace(after.try_into()?)?,
                Some(_) => return Err(FoldError::new(format!("{combatant} changes its id"))),
                None => drop(self.roster.remove(&combatant)?),
            }
        }
        Ok(())
    }
}

/// The part of an event that only its redacted copy lacks.
fn readable<T>(part: Option<T>) -> Result<T, FoldError> {
    part.ok_or_else(|| FoldError::new("the event has no readable numbers"))
}
