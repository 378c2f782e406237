//! `encounter`: a tabletop fight, from its line-up and difficulty to its XP.

mod adding;
mod bestiary;
mod combatant;
mod command;
mod condition;
mod conditions;
mod difficulty;
mod editing;
mod edition;
mod ending;
mod event;
mod evolve;
mod history;
mod lines;
mod marker;
mod names;
mod numbers;
mod projection;
mod rights;
mod roster;
mod row;
mod secrecy;
mod sides;
mod state;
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
        .resolver(Command::resolve)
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
    const REVISION: Revision = Revision::FIRST;
    const STATE_SHAPE: u32 = 1;

    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type State = State;
    type View = View;

    fn start(setup: Setup, now: Timestamp) -> Result<State, Problem> {
        Ok(State::new(setup, now))
    }

    fn admit(command: &mut Command, sender: &Sender, _: Revision) -> Result<(), Problem> {
        command.admit(sender)
    }

    fn decide(decision: &mut Decision<'_>, command: &Command) -> Result<(), Refusal> {
        if decision.state().ended_at.is_some() && !matches!(command, Command::Undo {}) {
            return Err(Refusal::new("ended", "The encounter has ended. A GM can undo that."));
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
            Command::Damage(dealt) => vitals::damage(decision, dealt)?,
            Command::Heal { combatants, amount } => vitals::heal(decision, combatants, *amount)?,
            Command::GrantTempHp { combatant, amount } => {
                vitals::grant_temp_hp(decision, combatant, *amount)?
            }
            Command::DeathSave { combatant, roll } => {
                vitals::death_save(decision, combatant, *roll)?
            }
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
