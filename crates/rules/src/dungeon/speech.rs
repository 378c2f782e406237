//! Talk, greetings and answers.

use skald_core::{Refusal, Sentence};

use super::creature::Creature;
use super::event::Event;
use super::gates::Gates;
use super::naming::Phrase;
use super::scene::Scene;
use super::sight::{Sight, Sighted, last_resort};
use super::{Ruling, addressing, whispering};

pub(super) fn say(sight: &mut Sight<'_>, spoken: &str) -> Ruling {
    let (Scene { world, me, room, .. }, lexicon) = (sight.scene, sight.lexicon);
    let tagged = |key| tag(key).filter(|_| lexicon.0.has_references());
    let is_known = |key: &str| match lexicon.0.knows_the_absent() {
        true => world.roster.knows(key) || tag(key).is_some_and(|id| world.has_creature(id)),
        false => world.names.contains_key(key),
    };
    let (addressee, words) =
        addressing::address(lexicon, spoken, |key| is_known(key).then(|| key.to_owned()));
    let Some(key) = addressee else { return Ok(aloud(sight.scene, Sentence::fitted(words))) };
    let bearers = world.living(room).filter(|other| match tagged(&key) {
        Some(id) if world.has_creature(id) => other.id.as_str() == id,
        _ => lexicon.key(&other.name) == key,
    });
    let listener = bearers.min_by_key(|other| other.id == me.id).ok_or_else(|| {
        let detail = "Nobody of that name is here. To tell the room, put the words in quotes.";
        Refusal::new("not_here", detail)
    })?;
    Ok(whispering::to(sight, listener, words))
}

fn tag(key: &str) -> Option<&str> {
    key.strip_prefix('#')
}

/// Has a monster answer.
pub(super) fn talk(sight: &mut Sight<'_>, phrase: &Phrase) -> Ruling {
    let rank = |seen: Sighted<'_>| match seen {
        Sighted::Near(it) => Some(u8::from(it.is_character())),
        _ => last_resort(seen),
    };
    let detail = match sight.pick(phrase, rank)? {
        Sighted::Near(it) if it.is_character() => {
            format!("To speak to {0}, type \"whisper {0}\" and your words.", it.name)
        }
        Sighted::Near(it) => match recite(sight.scene, it) {
            Some(answer) => return Ok(answer),
            None => format!("{} has nothing to say.", it.name),
        },
        _ => "Only a living monster answers.".to_owned(),
    };
    Err(Refusal::new("no_answer", detail))
}

/// What the monsters say to a creature that has just come in.
pub(super) fn greetings(scene: Scene<'_>) -> Vec<Event> {
    let hosts = scene.world.each(&scene.room.monsters).filter(|_| scene.me.is_character());
    hosts.filter_map(|host| recite(scene, host)).collect()
}

fn recite<'w>(scene: Scene<'w>, monster: &'w Creature) -> Option<Event> {
    let words = scene.world.plan_of(monster)?.says.clone()?;
    Some(aloud(Scene { me: monster, timed: false, ..scene }, words))
}

fn aloud(scene: Scene<'_>, words: Sentence) -> Event {
    Event::Said { action: scene.action(), target: None, target_name: None, words }
}
