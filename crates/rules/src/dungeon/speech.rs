//! Talk, whispers and greetings.

use skald_core::{Refusal, Sentence};

use super::event::Event;
use super::scene::Scene;
use super::{Ruling, naming};

pub(super) fn say(scene: Scene<'_>, spoken: &str) -> Ruling {
    let Scene { world, me, room, .. } = scene;
    let is_living = |key: &str| world.names.contains_key(key).then(|| key.to_owned());
    let (addressee, words) = naming::address(spoken, is_living);
    let words = Sentence::fitted(words);
    let Some(key) = addressee else { return Ok(aloud(scene, words)) };
    let bearers = world.living(room).filter(|other| naming::key(&other.name) == key);
    let listener = bearers.min_by_key(|other| other.id == me.id).ok_or_else(|| {
        let detail = "Nobody of that name is here. To tell the room, put the words in quotes.";
        Refusal::new("not_here", detail)
    })?;
    Ok(Event::Said {
        action: scene.private_action(Some(listener)),
        target: Some(listener.id.clone()),
        target_name: Some(listener.name.clone()),
        words,
    })
}

/// What the monsters say to a creature that has just come in.
pub(super) fn greetings(Scene { world, me, room, turn, .. }: Scene<'_>) -> Vec<Event> {
    let hosts = world.each(&room.monsters).filter(|_| me.is_character());
    let greet = |host| {
        let words = world.plan_of(host)?.says.clone()?;
        Some(aloud(Scene { world, me: host, room, turn, timed: false }, words))
    };
    hosts.filter_map(greet).collect()
}

fn aloud(scene: Scene<'_>, words: Sentence) -> Event {
    Event::Said { action: scene.action(), target: None, target_name: None, words }
}
