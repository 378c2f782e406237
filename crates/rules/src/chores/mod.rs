//! `chores`: a hero fights a beast by finishing real chores. One game is a household.
//!
//! A command is checked in [`admit`], decided by the file of its mechanic, applied in [`evolve`]
//! and put in words in [`lines`]. What older revisions did otherwise is in [`gates`].

mod admit;
mod bag;
mod casting;
mod checklist;
mod classes;
mod clock;
mod command;
mod compendium;
mod decide;
mod effects;
mod event;
mod event_data;
mod evolve;
mod evolve_fight;
mod fight;
mod fight_input;
mod gates;
mod grants;
mod hero_input;
mod heroes;
mod household;
mod limits;
mod lines;
mod moves;
mod names;
mod pack;
mod plan;
mod potions;
mod powers;
mod rewards;
mod routines;
mod setup;
mod strikes;
mod view;

use skald_core::{
    Decision, Fight, FoldError, KeyedRows, Kind, KindBuilder, Millis, Problem, Refusal, Revealed,
    Revision, Rules, Sender, Timers, Timestamp, Viewer,
};

use self::command::Command;
use self::event::Cause;
use self::event::Event;
use self::household::Household;

/// What a command comes to.
type Ruling = Result<Vec<Event>, Refusal>;

pub(crate) fn kind() -> Kind {
    let rules = KindBuilder::<Chores>::default().timers().wording_field("line");
    rules.keyed_table(Fight::TABLE, FIGHTS).build()
}

const FIGHTS: KeyedRows<Chores> = KeyedRows {
    keys: |home| {
        home.heroes.iter().filter_map(|hero| Some(hero.fight.as_ref()?.id.to_string())).collect()
    },
    changed_by: |_, event| event.row_change(),
    row: |home, id| {
        home.heroes.iter().find_map(|hero| {
            let fight = hero.fight.as_ref().filter(|fight| fight.id.as_str() == id)?;
            Some(view::row(hero, fight).columns())
        })
    },
};

struct Chores;

impl Rules for Chores {
    const KIND: &'static str = "chores";
    const REVISION: Revision = gates::NEWEST;
    const STATE_SHAPE: u32 = 2;

    type Setup = setup::Setup;
    type Command = Command;
    type Event = Event;
    type State = Household;
    type View = view::HouseholdView;

    fn start(setup: Self::Setup, _: Timestamp) -> Result<Household, Problem> {
        setup.into_household()
    }

    fn admit(command: &mut Command, sender: &Sender, revision: Revision) -> Result<(), Problem> {
        admit::admit(command, sender, revision)
    }

    fn decide(decision: &mut Decision<'_, Self>, command: &Command) -> Result<(), Refusal> {
        let events = decide::decide(decision, command)?;
        events.into_iter().for_each(|event| decision.emit(event));
        Ok(())
    }

    fn evolve(home: &mut Household, event: Event, at: Timestamp) -> Result<(), FoldError> {
        evolve::evolve(home, event, at)
    }

    fn view(home: &Household, _: &Viewer, now: Timestamp) -> Self::View {
        view::household(home, now)
    }

    fn reveal(event: Event, _: &Viewer) -> Option<Revealed<Event>> {
        let line = lines::line(&event);
        Some(Revealed::new(event, line))
    }
}

impl Timers for Chores {
    fn next_deadline(home: &Household) -> Option<Timestamp> {
        home.heroes.iter().filter_map(|hero| hero.running_fight()?.clock.strikes_at()).min()
    }

    fn tick(decision: &mut Decision<'_, Self>) {
        let now = decision.now();
        let due = decision.state().heroes.iter().filter_map(|hero| {
            hero.running_fight()?.clock.strikes_at().filter(|due| *due <= now)?;
            hero.active(now, decision.revision()).ok()
        });
        let events: Vec<_> = due.flat_map(|one| strikes::strike(one, Cause::Clock)).collect();
        events.into_iter().for_each(|event| decision.emit(event));
    }

    fn postpone(home: &mut Household, slept: Millis) {
        for hero in &mut home.heroes {
            if let Some(fight) = &mut hero.fight {
                fight.clock.postpone(slept);
            }
            hero.routine_starts.values_mut().for_each(|started| *started = started.plus(slept));
        }
    }
}
