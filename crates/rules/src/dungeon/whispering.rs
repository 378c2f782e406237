//! Words for one listener.
//!
//! Nothing marks where the name ends, and a wrong guess gives a secret away. So the name is the
//! longest run of whole words that is somebody's, and only its first word may be cut short.

use skald_core::{Refusal, Sentence};

use super::Ruling;
use super::addressing::{cuts, forms, unquoted};
use super::creature::Creature;
use super::event::Event;
use super::fit::{Fit, fit, ordinal};
use super::limits::CHOICES;
use super::naming::{Phrase, ambiguous};
use super::scene::Scene;
use super::sentence::not_understood;
use super::sight::{Sight, Sighted};
use super::words::Lexicon;

/// Those within earshot, with their names in words.
struct Audience<'w> {
    scene: Scene<'w>,
    lexicon: Lexicon,
    listeners: Vec<(&'w Creature, Vec<String>)>,
}

pub(super) fn whisper(sight: &mut Sight<'_>, spoken: &str) -> Ruling {
    let (scene, lexicon) = (sight.scene, sight.lexicon);
    let listeners = scene.world.living(scene.room).map(|it| (it, lexicon.words(&it.name)));
    let audience = Audience { scene, lexicon, listeners: listeners.collect() };
    for (name, words) in cuts(lexicon, spoken) {
        let typed = lexicon.words(name);
        let listener = if lexicon.reference(&typed).is_some() && is_bare(lexicon, &typed) {
            referent(sight, &typed)?
        } else if let Some(found) = audience.named(&typed) {
            audience.only(&found)?
        } else {
            continue;
        };
        return match words {
            "" => Err(not_understood(format!("What do you want to whisper to {}?", listener.name))),
            words => Ok(to(sight, listener, unquoted(words))),
        };
    }
    Err(nobody())
}

pub(super) fn to(sight: &mut Sight<'_>, listener: &Creature, words: &str) -> Event {
    if !sight.named.contains(&listener.id) {
        sight.mention(&listener.id);
    }
    Event::Said {
        action: sight.scene.private_action(Some(listener)),
        target: Some(listener.id.clone()),
        target_name: Some(listener.name.clone()),
        words: Sentence::fitted(words),
    }
}

fn referent<'w>(sight: &mut Sight<'w>, typed: &Phrase) -> Result<&'w Creature, Refusal> {
    let rank =
        |seen: Sighted<'_>| matches!(seen, Sighted::Near(_) | Sighted::Myself(_)).then_some(0);
    match sight.pick(typed, rank)? {
        Sighted::Near(it) | Sighted::Myself(it) => Ok(it),
        _ => Err(nobody()),
    }
}

impl<'w> Audience<'w> {
    /// Whom `typed` fits best, if it is a name at all. The name of one who is absent fits nobody.
    fn named(&self, typed: &Phrase) -> Option<Vec<&'w Creature>> {
        let (key, name) = (typed.join(" "), after_lead(typed));
        for form in forms(&key) {
            let bearers = self.listeners.iter().filter(|(_, name)| name.join(" ") == form);
            let bearers: Vec<_> = bearers.map(|(it, _)| *it).collect();
            if !bearers.is_empty() || self.scene.world.roster.knows_character(form) {
                return Some(bearers);
            }
        }
        if !is_bare(self.lexicon, typed) {
            return None;
        }
        let is_monster = self.scene.world.roster.knows(&name.join(" "));
        let loosest = if name.len() == 1 && !is_monster { Fit::Starts(1) } else { Fit::Words };
        let found = self.best(name, loosest);
        match found.is_empty() && !is_monster {
            true => self.counted(name).map(|it| vec![it]),
            false => Some(found),
        }
    }

    fn best(&self, name: &Phrase, loosest: Fit) -> Vec<&'w Creature> {
        let others = self.listeners.iter().filter(|(it, _)| it.id != self.scene.me.id);
        let fits = others.filter_map(|(it, words)| Some((fit(self.lexicon, name, words)?, *it)));
        let fits: Vec<_> = fits.filter(|(fit, _)| *fit <= loosest).collect();
        let best = fits.iter().map(|(fit, _)| *fit).min();
        fits.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, it)| it).collect()
    }

    /// A number only picks among monsters that fit equally well: "Bo 2 rats are here" is for Bo.
    fn counted(&self, name: &Phrase) -> Option<&'w Creature> {
        [name.split_last(), name.split_first()].into_iter().flatten().find_map(|(number, name)| {
            let index = ordinal(number)?.checked_sub(1)?;
            let equals = self.best(name, Fit::Words);
            let are_monsters = equals.len() > 1 && equals.iter().all(|it| !it.is_character());
            equals.get(index).copied().filter(|_| are_monsters)
        })
    }

    /// The one of `found`. Like monsters need no choosing, and another comes before the speaker.
    fn only(&self, found: &[&'w Creature]) -> Result<&'w Creature, Refusal> {
        let plan = |it: &'w Creature| it.mind.as_ref().map(|mind| &mind.plan);
        let mut unlike: Vec<&Creature> = Vec::new();
        for it in found.iter().filter(|it| found.len() == 1 || it.id != self.scene.me.id) {
            let is_new = it.is_character() || unlike.iter().all(|other| plan(other) != plan(it));
            unlike.extend((is_new && unlike.len() < CHOICES).then_some(*it));
        }
        match unlike[..] {
            [] => Err(nobody()),
            [only] => Ok(only),
            _ => Err(ambiguous(unlike.iter().map(|it| self.choice(it)).collect())),
        }
    }

    /// Its name, unless that has another bearer or would be read as something else.
    fn choice(&self, it: &Creature) -> String {
        let words = self.lexicon.words(&it.name);
        let mut bearers = self.listeners.iter().filter(|(_, name)| *name == words);
        let is_own = bearers.all(|(other, _)| other.id == it.id);
        match is_own && self.lexicon.reference(&words).is_none() && !it.name.contains('"') {
            true => it.name.to_string(),
            false => format!("#{}", it.id),
        }
    }
}

/// `typed` less a leading "to" and "the".
fn after_lead(typed: &Phrase) -> &Phrase {
    ["to", "the"].into_iter().fold(typed, |words, lead| match words.split_first() {
        Some((first, rest)) if first == lead => rest,
        _ => words,
    })
}

/// Whether neither end of the name is a filler, which would be a word of the message.
fn is_bare(lexicon: Lexicon, typed: &Phrase) -> bool {
    let name = after_lead(typed);
    [name.first(), name.last()].into_iter().all(|end| end.is_some_and(|it| !lexicon.is_filler(it)))
}

fn nobody() -> Refusal {
    Refusal::new("not_here", "Nobody of that name is here, so nothing was said.")
}
