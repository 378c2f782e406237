//! Characters coming into the world, and who may act in it.

use skald_core::{Id, Name, Refusal, Revision, Sender, quoted};

use super::Ruling;
use super::event::{Action, Event};
use super::gates::Gates;
use super::limits::{CHARACTERS, OBJECTS, REMAINS};
use super::looking;
use super::roster::are_namesakes;
use super::scene::Scene;
use super::turns::Turn;
use super::words::Lexicon;
use super::world::World;

pub(super) fn join(world: &World, actor: &Id, name: &Name, revision: Revision) -> Ruling {
    match world.creatures.get(actor) {
        Some(monster) if !monster.is_character() => {
            let detail = format!("The id {actor} is a monster's. Play under another.");
            return Err(Refusal::new("already_exists", detail));
        }
        Some(own) if own.is_alive() => {
            let detail = format!("You are already here, as {}.", own.name);
            return Err(Refusal::new("already_joined", detail));
        }
        _ => {}
    }
    if is_taken(world, name, actor, revision) {
        return Err(Refusal::new("name_taken", format!("The name {} is in use.", quoted(name))));
    }
    let room = match world.away.get(actor) {
        Some(own) => &own.room,
        None => has_space(world, actor).map(|()| &world.start)?,
    };
    let place = world.rooms.get(room).ok_or_else(not_joined)?;
    let mut witnesses = place.witnesses();
    if !witnesses.contains(actor) {
        witnesses.push(actor.clone());
    }
    Ok(Event::CharacterJoined {
        action: Action {
            actor: actor.clone(),
            name: name.clone(),
            timed: false,
            witnesses,
            typed: None,
        },
        room: room.clone(),
        line: Some(looking::room(world, place, actor)),
    })
}

fn is_taken(world: &World, name: &Name, actor: &Id, revision: Revision) -> bool {
    if revision.reserves_names() {
        let key = Lexicon::FOLDED.key(name);
        let mut doors = world.doors.iter().map(|door| Lexicon::FOLDED.key(&door.name));
        return world.roster.is_taken(name, actor) || doors.any(|it| are_namesakes(&it, &key));
    }
    let key = Lexicon::UNFOLDED.key(name);
    let mut others_away = world.away.values().filter(|other| other.id != *actor);
    world.names.contains_key(&key) || others_away.any(|it| Lexicon::UNFOLDED.key(&it.name) == key)
}

fn has_space(world: &World, actor: &Id) -> Result<(), Refusal> {
    let census = &world.census;
    let (most, things) = if census.characters >= CHARACTERS && !world.creatures.contains_key(actor)
    {
        (CHARACTERS, "characters")
    } else if census.remains >= REMAINS {
        (REMAINS, "characters' corpses unlooted")
    } else if census.objects + world.character_plan.carries.len() > OBJECTS {
        (OBJECTS, "objects")
    } else {
        return Ok(());
    };
    Err(Refusal::new("game_full", format!("A dungeon cannot have more than {most} {things}.")))
}

/// Whom a command may act as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Playable {
    Characters,
    /// Monsters too. A plan's id stands for the first that was made from it.
    Creatures,
}

impl Playable {
    pub(super) fn by(sender: &Sender) -> Self {
        if sender.is_gm() { Self::Creatures } else { Self::Characters }
    }
}

/// The scene of the living creature called `actor`.
pub(super) fn enter<'w>(
    world: &'w World,
    actor: &Id,
    playable: Playable,
    turn: Turn,
) -> Result<Scene<'w>, Refusal> {
    let first_made = || {
        let is_plan = world.monster_plans.contains_key(actor) && !world.away.contains_key(actor);
        Scene::of(world, &actor.numbered(1), turn).filter(|it| is_plan && !it.me.is_character())
    };
    let scene = Scene::of(world, actor, turn).or_else(first_made);
    match scene.filter(|scene| playable == Playable::Creatures || scene.me.is_character()) {
        Some(scene) if scene.me.is_alive() => Ok(scene),
        Some(scene) if scene.me.is_character() => {
            Err(Refusal::new("dead", "You are dead. Join again to start anew."))
        }
        Some(scene) => Err(Refusal::new("dead", format!("{} is dead.", scene.me.name))),
        None => Err(not_joined()),
    }
}

pub(super) fn not_joined() -> Refusal {
    Refusal::new("not_joined", "You have no character here. Join first.")
}
