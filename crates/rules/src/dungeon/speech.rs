//! Talk, greetings and answers.

use skald_core::{Refusal, Sentence};

use super::creature::Creature;
use super::event::Event;
use super::gates::Gates;
use super::naming::{Phrase, ambiguous};
use super::scene::Scene;
use super::sight::{Sight, Sighted, last_resort};
use super::vocabulary::are_game_words;
use super::{Ruling, addressing, whispering};

pub(super) fn say(sight: &mut Sight<'_>, spoken: &str) -> Ruling {
    let (Scene { world, me, room, .. }, lexicon) = (sight.scene, sight.lexicon);
    let is_known = |key: &str| match lexicon.0.knows_the_absent() {
        true => world.roster.knows(key),
        false => world.names.contains_key(key),
    };
    let by_id = addressing::leading_id(lexicon, spoken).filter(|(id, words)| {
        world.has_creature(id) && !words.is_empty() && !addressing::is_quoted(spoken)
    });
    if let Some((id, words)) = by_id {
        let listener = world.living(room).find(|it| it.id.as_str() == id).ok_or_else(nobody)?;
        return whispering::to(sight, listener, addressing::unquoted(words));
    }
    let (addressee, words) =
        addressing::address(lexicon, spoken, |key| is_known(key).then(|| key.to_owned()));
    let Some(key) = addressee else {
        if lexicon.0.doubts_addressees() && begins_with_part_of_a_name(sight, spoken) {
            let detail = "That begins with part of a character's name. \
                Use \"whisper\", or to tell the room, put the words in quotes.";
            return Err(Refusal::new("not_here", detail));
        }
        return Ok(aloud(sight.scene, Sentence::fitted(words)));
    };
    let bearer = |key: &str| {
        let bearers = world.living(room).filter(|other| lexicon.key(&other.name) == key);
        bearers.min_by_key(|other| other.id == me.id)
    };
    let listener = bearer(&key).ok_or_else(nobody)?;
    if let Some(other) = rival_name(sight, spoken, &key).filter(|_| listener.is_character()) {
        let rival = bearer(&other).ok_or_else(nobody)?;
        return Err(ambiguous([listener, rival].map(whispering::by_id).into()));
    }
    whispering::to(sight, listener, words)
}

/// Whether `spoken` is likely a secret for one who is named in part: "sam run", for Sam Vimes.
fn begins_with_part_of_a_name(sight: &Sight<'_>, spoken: &str) -> bool {
    let words = sight.lexicon.words(spoken);
    let (["to", first, _, ..] | [first, _, ..]) =
        Vec::from_iter(words.iter().map(String::as_str))[..]
    else {
        return false;
    };
    !addressing::is_quoted(spoken)
        && !are_game_words(sight.lexicon, &[first.to_owned()])
        && sight.scene.world.roster.knows_first_or_last_name(first)
}

/// Another's name that `key` only pads with words of the game, as "Bo I" and "To Bo" do Bo's.
fn rival_name(sight: &Sight<'_>, spoken: &str, key: &str) -> Option<String> {
    let (lexicon, roster) = (sight.lexicon, &sight.scene.world.roster);
    let mut cuts = addressing::cuts(lexicon, spoken);
    if !lexicon.0.doubts_addressees()
        || cuts.any(|(name, rest)| {
            addressing::is_marked(name, rest) && lexicon.key(name).ends_with(key)
        })
    {
        return None;
    }
    let words = lexicon.words(key);
    let mut splits = (1..=words.len()).filter_map(|at| words.split_at_checked(at));
    splits.find_map(|(name, padding)| {
        let name = are_game_words(lexicon, padding).then(|| name.join(" "))?;
        addressing::forms(&name).find(|it| *it != key && roster.knows(it)).map(str::to_owned)
    })
}

fn nobody() -> Refusal {
    let detail = "Nobody of that name is here. To tell the room, put the words in quotes.";
    Refusal::new("not_here", detail)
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
