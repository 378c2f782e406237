//! Applies an event to the state, and keeps what an undo of it needs.

use skald_core::{FoldError, Id, Timestamp};

use super::combatant::Combatant;
use super::condition::Condition;
use super::conditions::MAX_CONDITIONS;
use super::event::Event;
use super::history::UndoOrRedo;
use super::marker::Marker;
use super::state::State;
use super::turns::seen_before;

impl State {
    pub(super) fn evolve(&mut self, mut event: Event, at: Timestamp) -> Result<(), FoldError> {
        let follows = event.follows().is_some_and(|follows| *follows);
        if !follows && !matches!(event, Event::Undone(_) | Event::Redone(_)) {
            self.begin_step();
        }
        let no_numbers = || FoldError::new("the event has no readable numbers");
        match event {
            Event::Undone(_) => self.travel(UndoOrRedo::Undo)?,
            Event::Redone(_) => self.travel(UndoOrRedo::Redo)?,
            Event::CombatantAdded { combatant, .. } => {
                self.remember(&combatant.id);
                self.roster.add(combatant.try_into()?)?;
            }
            Event::CombatantUpdated { after, .. } => self.update((*after).try_into()?)?,
            Event::CombatantRemoved { who } => self.remove(&who.combatant)?,
            Event::SideToggled { combatant, to, .. } => self.edit(&combatant)?.side = Some(to),
            Event::EditionSet { edition } => self.edition = edition,
            Event::InitiativeRolled { who, initiative, .. } => {
                self.edit(&who.combatant)?.initiative = Some(initiative)
            }
            Event::TurnStarted { who, round } => self.start_turn(who.combatant, round)?,
            Event::Damaged { who, health, wound } => {
                self.edit(&who.combatant)?.set_vitals(wound.ok_or_else(no_numbers)?.vitals, health)
            }
            Event::Healed { who, health, vitals, .. } => {
                self.edit(&who.combatant)?.set_vitals(vitals.ok_or_else(no_numbers)?, health)
            }
            Event::DeathSaveRolled { who, health, vitals, .. } => {
                self.edit(&who.combatant)?.set_vitals(vitals, health)
            }
            Event::TempHpGranted { who, temp_hp } => {
                self.edit(&who.combatant)?.stats.temp_hp = temp_hp
            }
            Event::ConditionAdded { who, condition } => {
                match &mut self.edit(&who.combatant)?.conditions {
                    conditions if conditions.len() < MAX_CONDITIONS => conditions.push(condition),
                    _ => return Err(FoldError::new("a combatant has too many conditions")),
                }
            }
            Event::ConditionEnded { who, place, .. } => {
                match &mut self.edit(&who.combatant)?.conditions {
                    conditions if place < conditions.len() => drop(conditions.remove(place)),
                    _ => return Err(FoldError::new("a condition ends that is not there")),
                }
            }
            Event::EncounterEnded { .. } => self.ended_at = Some(at),
        }
        Ok(())
    }

    fn edit(&mut self, id: &Id) -> Result<&mut Combatant, FoldError> {
        self.remember(id);
        self.roster.get_mut(id)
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

    fn start_turn(&mut self, id: Id, round: u32) -> Result<(), FoldError> {
        let hidden = self.roster.get_mut(&id)?.hidden;
        self.amend(
            |condition| condition.is_timed_by(&id),
            |_, condition| {
                condition.until.iter_mut().for_each(|timer| timer.rounds = timer.rounds.minus(1));
            },
        )?;
        self.turns.real = Marker { round, active: Some(id) };
        if !hidden {
            self.turns.shown = self.turns.real.clone();
        }
        Ok(())
    }

    fn update(&mut self, after: Combatant) -> Result<(), FoldError> {
        let (id, hidden) = (after.id.clone(), after.hidden);
        let was_hidden = self.edit(&id)?.hidden;
        self.roster.replace(after)?;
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
            |state, condition| {
                condition.secret = condition.names_the_hidden(&state.roster);
            },
        )
    }

    /// A condition that waited for the turn of one who has left stays, until somebody removes it.
    fn remove(&mut self, id: &Id) -> Result<(), FoldError> {
        self.remember(id);
        self.unmark(id);
        self.turns.real.active.take_if(|active| active == id);
        self.roster.remove(id)?;
        if self.turns.real.active.is_none() && self.roster.all().all(|one| !one.takes_turns()) {
            self.turns.shown.active = None;
        }
        self.amend(
            |condition| condition.is_timed_by(id),
            |state, condition| {
                condition.until = None;
                condition.secret = condition.names_the_hidden(&state.roster);
            },
        )
    }

    /// Takes the players' marker off a combatant that leaves their sight.
    fn unmark(&mut self, id: &Id) {
        if self.turns.shown.active.as_ref() == Some(id) {
            self.turns.shown.active = seen_before(&self.roster.in_order(), id);
        }
    }
}
