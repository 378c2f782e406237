//! `encounter`: a tabletop fight, from its line-up and difficulty to its XP.

mod adding;
mod attacks;
mod bestiary;
mod change_lines;
mod combatant;
mod command;
mod condition;
mod conditions;
mod damage;
mod difficulty;
mod durations;
mod dying;
mod editing;
mod edition;
mod ending;
mod event;
mod evolve;
mod exhaustion;
mod figures;
mod gates;
mod history;
mod initiative;
mod lines;
mod marker;
mod monsters;
mod names;
mod numbers;
mod place;
mod projection;
mod restoration;
mod rights;
mod roster;
mod round;
mod row;
mod secrecy;
mod sides;
mod stat_block;
mod state;
mod subject;
mod terms;
mod ties;
mod turns;
mod undo;
mod view;
mod vitals;

use skald_core::{
    Fight, FoldError, KeyedRows, Kind, KindBuilder, Problem, Refusal, Revealed, Revision, Rules,
    Sender, Timestamp, Viewer,
};

use self::command::Command;
use self::event::Event;
use self::history::UndoOrRedo;
use self::state::{Setup, State};
use self::view::View;

type Decision<'a> = skald_core::Decision<'a, Encounter>;

pub(crate) fn kind() -> Kind {
    let fights = KeyedRows {
        keys: projection::fight_keys,
        changed_by: projection::fight_changed_by,
        row: projection::fight_row,
    };
    KindBuilder::<Encounter>::default()
        .resolver("bestiary", Command::resolve)
        .keyed_table(Fight::TABLE, fights)
        .table(projection::DIFFICULTY, projection::difficulty_row)
        .report_route(projection::DIFFICULTY_ROUTE, projection::difficulty)
        .open_route(difficulty::ROUTE)
        .open_route(bestiary::ROUTE)
        .build()
}

/// The rules of an encounter.
struct Encounter;

impl Rules for Encounter {
    const KIND: &'static str = "encounter";
    const REVISION: Revision = Revision::new(2);
    const STATE_SHAPE: u32 = 2;

    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type State = State;
    type View = View;

    fn start(setup: Setup, now: Timestamp) -> Result<State, Problem> {
        Ok(State::new(setup, now))
    }

    fn admit(command: &mut Command, sender: &Sender, revision: Revision) -> Result<(), Problem> {
        command.admit(sender, revision)
    }

    fn decide(decision: &mut Decision<'_>, command: &Command) -> Result<(), Refusal> {
        if decision.state().ended_at.is_some() && !command.is_taken_after_the_end(decision.state())
        {
            return Err(Refusal::new(
                "ended",
                "The encounter has ended. A GM can undo that, or start the next.",
            ));
        }
        match command {
            Command::AddCombatant(newcomer) => adding::add(decision, newcomer)?,
            Command::UpdateCombatant(edit) => editing::update(decision, edit)?,
            Command::RemoveCombatant { combatant } => editing::remove(decision, combatant)?,
            Command::ToggleSide { combatant } => sides::toggle(decision, combatant)?,
            Command::SetSide { combatant, side } => sides::set(decision, combatant, *side)?,
            Command::SetEdition { edition } if *edition == decision.state().edition => {}
            &Command::SetEdition { edition } => decision.emit(Event::EditionSet { edition }),
            Command::RollInitiative {} => turns::roll_initiative(decision),
            Command::NextTurn {} => turns::next(decision)?,
            Command::MoveCombatant { combatant, before } => {
                ties::move_before(decision, combatant, before)?
            }
            Command::Damage(dealt) => damage::deal(decision, dealt)?,
            Command::Attack(attack) => attacks::attack(decision, attack)?,
            Command::Heal { combatants, amount } => vitals::heal(decision, combatants, *amount)?,
            Command::GrantTempHp { combatant, amount } => {
                vitals::grant_temp_hp(decision, combatant, *amount)?
            }
            Command::ClearTempHp { combatant } => vitals::clear_temp_hp(decision, combatant)?,
            Command::DeathSave { combatant, roll } => {
                dying::death_save(decision, combatant, *roll)?
            }
            Command::Stabilize { combatant } => dying::stabilize(decision, combatant)?,
            Command::Revive { combatant, hp } => dying::revive(decision, combatant, *hp)?,
            Command::AddCondition(new) => conditions::add(decision, new)?,
            Command::RemoveCondition { combatant, condition } => {
                conditions::remove(decision, combatant, condition)?
            }
            Command::EndConcentration { combatant } => {
                conditions::end_concentration(decision, combatant)?
            }
            Command::Undo {} => undo::travel(decision, UndoOrRedo::Undo)?,
            Command::Redo {} => undo::travel(decision, UndoOrRedo::Redo)?,
            Command::EndEncounter {} => ending::end(decision),
            Command::NextEncounter {} => ending::start_next(decision)?,
            Command::SaveMonster(block) => monsters::save(decision, block)?,
        }
        Ok(())
    }

    fn evolve(state: &mut State, event: Event, at: Timestamp) -> Result<(), FoldError> {
        state.evolve(event, at)
    }

    fn view(state: &State, viewer: &Viewer, _: Timestamp) -> View {
        View::new(state, viewer)
    }

    fn reveal(event: Event, viewer: &Viewer) -> Option<Revealed<Event>> {
        let event = if *viewer == Viewer::Gm { event } else { secrecy::public(event)? };
        let line = lines::line(&event);
        Some(Revealed::new(event, line))
    }
}
