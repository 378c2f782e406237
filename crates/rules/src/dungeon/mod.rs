//! `dungeon`: a shared world played in sentences. One game is a world.
//!
//! A sentence is read in [`sentence`], sent by [`acting`] to the file of its verb, and applied in
//! [`evolve`]. Its event is cut down for each viewer in [`secrecy`] and put in words in [`lines`].

mod acting;
mod addressing;
mod aftermath;
mod aiming;
mod building;
mod bulk;
mod combat;
mod command;
mod creature;
mod direction;
mod event;
mod evolve;
mod fit;
mod gates;
mod gear;
mod giving;
mod joining;
mod leaving;
mod limits;
mod lines;
mod looking;
mod looting;
mod monsters;
mod moving;
mod naming;
mod object;
mod prose;
#[cfg(test)]
mod reading_tests;
mod room;
mod roster;
mod scene;
mod secrecy;
mod sentence;
mod setup;
mod sight;
mod speech;
mod turns;
mod using;
mod validation;
mod view;
mod vocabulary;
mod whispering;
mod words;
mod world;

use skald_core::{
    Decision, FoldError, Kind, KindBuilder, Millis, Problem, Refusal, Revealed, Revision, Rules,
    Sender, Timers, Timestamp, Viewer,
};

use self::command::Command;
use self::event::Event;
use self::joining::Playable;
use self::world::World;

/// What an action comes to. What follows from it is the [`aftermath`].
type Ruling = Result<Event, Refusal>;

pub(crate) fn kind() -> Kind {
    KindBuilder::<Dungeon>::default().timers().wording_field("line").build()
}

struct Dungeon;

impl Rules for Dungeon {
    const KIND: &'static str = "dungeon";
    const REVISION: Revision = Revision::new(2);
    const STATE_SHAPE: u32 = 2;

    type Setup = setup::Setup;
    type Command = Command;
    type Event = Event;
    type State = World;
    type View = view::DungeonView;

    fn start(setup: Self::Setup, now: Timestamp) -> Result<World, Problem> {
        validation::validate(&setup)?;
        Ok(World::build(setup, now)?)
    }

    fn admit(command: &mut Command, sender: &Sender, revision: Revision) -> Result<(), Problem> {
        command.admit(sender, revision)
    }

    fn decide(decision: &mut Decision<'_, Self>, command: &Command) -> Result<(), Refusal> {
        let (world, now) = (decision.state(), decision.now());
        let actor = command.actor().ok_or_else(joining::not_joined)?;
        let (revision, turn) = (decision.revision(), world.turns.at(now));
        let events = match command {
            Command::Join { name, .. } => vec![joining::join(world, actor, name, revision)?],
            Command::Leave { .. } => return leaving::leave(decision, actor),
            Command::Act { sentence, .. } => {
                let scene = joining::enter(world, actor, Playable::by(decision.sender()), turn)?;
                acting::act(scene, sentence, revision, now, decision.dice())?
            }
        };
        events.into_iter().for_each(|event| aftermath::unfold(decision, event));
        Ok(())
    }

    fn evolve(world: &mut World, event: Event, at: Timestamp) -> Result<(), FoldError> {
        evolve::evolve(world, event, world.turns.at(at))
    }

    fn view(world: &World, viewer: &Viewer, now: Timestamp) -> Self::View {
        view::dungeon(world, viewer, world.turns.at(now))
    }

    fn reveal(event: Event, viewer: &Viewer) -> Option<Revealed<Event>> {
        let event = secrecy::redact(event, viewer)?;
        let line = lines::line(&event, viewer);
        Some(Revealed::new(event, line))
    }
}

impl Timers for Dungeon {
    fn next_deadline(world: &World) -> Option<Timestamp> {
        world.agenda.first().map(|(turn, _)| world.turns.start_of(*turn))
    }

    fn tick(decision: &mut Decision<'_, Self>) {
        monsters::tick(decision);
    }

    fn postpone(world: &mut World, slept: Millis) {
        world.turns.postpone(slept);
    }
}
