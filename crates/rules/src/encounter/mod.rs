//! `encounter`: a tabletop fight, its sides and its difficulty.

mod adding;
mod combatant;
mod command;
mod difficulty;
mod editing;
mod event;
mod names;
mod nullable;
mod roster;
mod row;
mod sides;
mod state;
mod telling;
mod view;

use serde_json::Value;
use skald_core::{
    Draft, Fight, FightStatus, Lookup, Problem, Refusal, Rules, Sender, Telling, Timestamp, Touch,
    Unfit, Viewer,
};

use self::command::Command;
use self::difficulty::Breakdown;
use self::event::Event;
use self::state::{Setup, State};
use self::view::View;

/// The id of an encounter's one row in the `fights` table.
const FIGHT: &str = "encounter";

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

    fn decide(draft: &mut Draft<'_, Self>, command: &Command) -> Result<(), Refusal> {
        match command {
            Command::AddCombatant(newcomer) => adding::add(draft, newcomer),
            Command::UpdateCombatant(edit) => editing::update(draft, edit),
            Command::RemoveCombatant { combatant } => editing::remove(draft, combatant),
            Command::ToggleSide { combatant } => sides::toggle(draft, combatant),
            Command::SetSide { combatant, side } => sides::set(draft, combatant, *side),
            &Command::SetEdition { edition } => {
                if edition != draft.state().edition {
                    draft.emit(Event::EditionSet { edition });
                }
                Ok(())
            }
        }
    }

    fn evolve(state: &mut State, event: Event, _: Timestamp) -> Result<(), Unfit> {
        state.evolve(event)
    }

    fn view(state: &State, viewer: &Viewer, _: Timestamp) -> View {
        View::new(state, viewer)
    }

    fn reveal(event: Event, viewer: &Viewer) -> Option<Telling<Event>> {
        telling::tell(event, viewer)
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
            status: FightStatus::Running,
            started_at: state.started_at,
            ended_at: None,
            state: serde_json::to_value(View::new(state, &Viewer::Gm)).ok()?,
        })
    }

    fn difficulty(state: &State) -> Option<Value> {
        serde_json::to_value(Breakdown::new(state.edition, &state.roster.in_order())).ok()
    }

    fn lookups() -> &'static [Lookup] {
        &[difficulty::ROUTE]
    }
}
