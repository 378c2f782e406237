//! `encounter`: a tabletop fight, from its line-up and difficulty to its XP.

mod adding;
mod bestiary;
mod combatant;
mod command;
mod conditions;
mod difficulty;
mod editing;
mod ending;
mod event;
mod evolve;
mod history;
mod lines;
mod names;
mod nullable;
mod roster;
mod row;
mod secrecy;
mod sides;
mod state;
mod turns;
mod view;
mod vitals;

use serde_json::Value;
use skald_core::{
    Fight, FightStatus, Lookup, Problem, Refusal, Rules, Sender, Telling, Timestamp, Touch, Unfit,
    Viewer,
};

use self::command::Command;
use self::difficulty::Breakdown;
use self::event::Event;
use self::history::Way;
use self::state::{Setup, State};
use self::view::View;

/// The id of an encounter's one row in the `fights` table.
const FIGHT: &str = "encounter";

type Draft<'a> = skald_core::Draft<'a, Encounter>;

/// The rules of an encounter.
pub(crate) struct Encounter;

impl Rules for Encounter {
    const KIND: &'static str = "encounter";
    const REVISION: u32 = 1;
    const STATE_SHAPE: u32 = 1;

    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type State = State;
    type View = View;

    fn start(setup: Setup, now: Timestamp) -> Result<State, Problem> {
        Ok(State::new(setup, now))
    }

    fn admit(command: &mut Command, sender: &Sender) -> Result<(), Problem> {
        command.admit(sender)
    }

    fn resolve(command: &mut Command) -> Result<(), Problem> {
        command.resolve()
    }

    fn decide(draft: &mut Draft<'_>, command: &Command) -> Result<(), Refusal> {
        if draft.state().ended_at.is_some() && !matches!(command, Command::Undo {}) {
            return Err(Refusal::new("ended", "The encounter has ended. A GM can undo that."));
        }
        match command {
            Command::AddCombatant(newcomer) => adding::add(draft, newcomer)?,
            Command::UpdateCombatant(edit) => editing::update(draft, edit)?,
            Command::RemoveCombatant { combatant } => editing::remove(draft, combatant)?,
            Command::ToggleSide { combatant } => sides::toggle(draft, combatant)?,
            Command::SetSide { combatant, side } => sides::set(draft, combatant, *side)?,
            Command::SetEdition { edition } if *edition == draft.state().edition => {}
            &Command::SetEdition { edition } => draft.emit(Event::EditionSet { edition }),
            Command::RollInitiative {} => turns::roll_initiative(draft),
            Command::NextTurn {} => turns::next(draft)?,
            Command::Damage(blow) => vitals::damage(draft, blow)?,
            Command::Heal { combatants, amount } => vitals::heal(draft, combatants, *amount)?,
            Command::GrantTempHp { combatant, amount } => {
                vitals::grant_temp_hp(draft, combatant, *amount)?
            }
            Command::DeathSave { combatant, roll } => vitals::death_save(draft, combatant, *roll)?,
            Command::AddCondition(new) => conditions::add(draft, new)?,
            Command::RemoveCondition { combatant, condition } => {
                conditions::remove(draft, combatant, condition)?
            }
            Command::EndConcentration { combatant } => {
                conditions::end_concentration(draft, combatant)?
            }
            Command::Undo {} => history::travel(draft, Way::Undo)?,
            Command::Redo {} => history::travel(draft, Way::Redo)?,
            Command::EndEncounter {} => ending::end(draft),
        }
        Ok(())
    }

    fn evolve(state: &mut State, event: Event, at: Timestamp) -> Result<(), Unfit> {
        state.evolve(event, at)
    }

    fn view(state: &State, viewer: &Viewer, _: Timestamp) -> View {
        View::new(state, viewer)
    }

    fn reveal(event: Event, viewer: &Viewer) -> Option<Telling<Event>> {
        let event = if *viewer == Viewer::Gm { event } else { secrecy::public(event)? };
        Some(Telling { line: lines::line(&event), event })
    }

    fn touches(_: &Event) -> Option<Touch> {
        Some(Touch { fight: FIGHT.into(), ends: false })
    }

    fn fights(_: &State) -> Vec<String> {
        vec![FIGHT.into()]
    }

    fn fight(state: &State, id: &str) -> Option<Fight> {
        if id != FIGHT {
            return None;
        }
        Some(Fight {
            status: state.ended_at.map_or(FightStatus::Running, |_| FightStatus::Ended),
            started_at: state.started_at,
            ended_at: state.ended_at,
            state: serde_json::to_value(View::new(state, &Viewer::Gm)).ok()?,
        })
    }

    fn difficulty(state: &State) -> Option<Value> {
        serde_json::to_value(Breakdown::new(state.edition, &state.roster.in_order())).ok()
    }

    fn lookups() -> &'static [Lookup] {
        &[difficulty::ROUTE, bestiary::ROUTE]
    }
}
