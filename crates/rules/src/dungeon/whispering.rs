//! Words for one listener.
//!
//! Nothing marks where the name ends, and a wrong guess gives a secret away. So the name is the
//! longest run of whole words that is somebody's, only a lone word may be cut short, and if a
//! shorter run is somebody else's the speaker must choose.

use skald_core::{Refusal, Sentence};

use super::Ruling;
use super::addressing::{cuts, forms, is_marked, leading_id, unquoted};
use super::creature::Creature;
use super::event::Event;
use super::fit::{Fit, fit, ordinal};
use super::limits::CHOICES;
use super::naming::{Phrase, ambiguous};
use super::scene::Scene;
use super::sentence::not_understood;
use super::sight::{Sight, Sighted};
use super::vocabulary::are_game_words;
use super::words::Lexicon;

/// Those within earshot, with their names in words.
struct Audience<'w> {
    scene: Scene<'w>,
    lexicon: Lexicon,
    listeners: Vec<(&'w Creature, Vec<String>)>,
}

/// One way to read a whisper.
struct Reading<'w, 's> {
    name: Vec<String>,
    /// Those here whom the name fits. None, if it is that of someone absent.
    bearers: Vec<&'w Creature>,
    words: &'s str,
    is_marked: bool,
}

pub(super) fn whisper(sight: &mut Sight<'_>, spoken: &str) -> Ruling {
    let (scene, lexicon) = (sight.scene, sight.lexicon);
    let (listener, words) = match leading_id(lexicon, spoken) {
        Some((id, words)) => {
            let mut here = scene.world.living(scene.room);
            (here.find(|it| it.id.as_str() == id).ok_or_else(nobody)?, words)
        }
        None => Audience::of(scene, lexicon).addressee(spoken)?,
    };
    match words {
        "" => Err(not_understood(format!("What do you want to whisper to {}?", listener.name))),
        words => to(sight, listener, unquoted(words)),
    }
}

pub(super) fn to(sight: &mut Sight<'_>, listener: &Creature, words: &str) -> Ruling {
    sight.spare_bystander(listener)?;
    sight.mention(&listener.id);
    Ok(Event::Said {
        action: sight.scene.private_action(Some(listener)),
        target: Some(listener.id.clone()),
        target_name: Some(listener.name.clone()),
        words: Sentence::fitted(words),
    })
}

impl<'w> Audience<'w> {
    fn of(scene: Scene<'w>, lexicon: Lexicon) -> Self {
        let listeners = scene.world.living(scene.room).map(|it| (it, lexicon.words(&it.name)));
        Self { scene, lexicon, listeners: listeners.collect() }
    }

    /// Whom `spoken` is for, and the words to pass on.
    fn addressee<'s>(&self, spoken: &'s str) -> Result<(&'w Creature, &'s str), Refusal> {
        let mut readings = cuts(self.lexicon, spoken).filter_map(|(typed, words)| {
            let name = self.lexicon.words(typed);
            let bearers = self.named(&name)?;
            Some(Reading { name, bearers, words, is_marked: is_marked(typed, words) })
        });
        let longest = readings.next().ok_or_else(nobody)?;
        let listener = self.only(&longest.bearers)?;
        if !longest.is_marked {
            readings.try_for_each(|shorter| self.rule_out(&shorter, &longest, listener))?;
        }
        Ok((listener, longest.words))
    }

    /// Refuses if `shorter` may be what was meant: "bo I have it" is for Bo as much as for Bo I.
    fn rule_out(
        &self,
        shorter: &Reading<'w, '_>,
        longest: &Reading<'w, '_>,
        listener: &'w Creature,
    ) -> Result<(), Refusal> {
        let is_bearer = shorter.bearers.iter().any(|it| it.id == listener.id);
        let surname = longest.name.get(shorter.name.len()..).unwrap_or_default();
        // "Lee" tells one Ann from another, but "I" is as likely the first word of the message.
        if is_bearer && !(listener.is_character() && are_game_words(self.lexicon, surname)) {
            return Ok(());
        }
        let is_absent =
            shorter.bearers.is_empty() && self.lexicon.reference(&shorter.name).is_none();
        if is_absent && listener.is_character() {
            return Err(unclear_name(listener));
        }
        let rivals = shorter.bearers.iter().copied();
        let rivals = rivals.filter(|it| it.id != listener.id && it.id != self.scene.me.id);
        let all = Vec::from_iter([listener].into_iter().chain(rivals).take(CHOICES));
        match all.len() {
            1 => Ok(()),
            _ => Err(ambiguous(all.into_iter().map(by_id).collect())),
        }
    }

    /// Whom `typed` fits best, if it is a name at all. The name of one who is absent fits nobody.
    fn named(&self, typed: &Phrase) -> Option<Vec<&'w Creature>> {
        let is_bare = is_bare(self.lexicon, typed);
        if is_bare && self.lexicon.reference(typed).is_some() {
            return Some(Vec::from_iter(self.referent(typed)));
        }
        let (roster, key, name) = (&self.scene.world.roster, typed.join(" "), after_lead(typed));
        let is_form = |name: &Phrase| forms(&key).any(|form| form == name.join(" "));
        let bearers = self.listeners.iter().filter(|(_, name)| is_form(name));
        let bearers: Vec<_> = bearers.map(|(it, _)| *it).collect();
        if !bearers.is_empty() || forms(&key).any(|form| roster.knows_character(form)) {
            return Some(bearers);
        }
        if !is_bare {
            return None;
        }
        let is_known = match name {
            [word] => roster.knows_word(word),
            words => roster.knows_words(words),
        };
        let loosest = if name.len() == 1 && !is_known { Fit::Starts(1) } else { Fit::Words };
        let found = self.best(name, loosest);
        match found.is_empty() {
            true => self.counted(name).map(|it| vec![it]).or(is_known.then_some(found)),
            false => Some(found),
        }
    }

    fn referent(&self, typed: &Phrase) -> Option<&'w Creature> {
        let rank =
            |seen: Sighted<'_>| matches!(seen, Sighted::Near(_) | Sighted::Myself(_)).then_some(0);
        match Sight::new(self.scene, self.lexicon, false).pick(typed, rank) {
            Ok(Sighted::Near(it) | Sighted::Myself(it)) => Some(it),
            _ => None,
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

    /// Its name, unless that could be read as another's or as something else.
    fn choice(&self, it: &Creature) -> String {
        let words = self.lexicon.words(&it.name);
        let is_own = |len| {
            let bearers = words.get(..len).and_then(|start| self.named(start));
            bearers.is_none_or(|found| matches!(found[..], [only] if only.id == it.id))
        };
        let is_clear = (1..=words.len()).all(is_own);
        match is_clear && !self.lexicon.holds_id(&words) && !it.name.contains('"') {
            true => it.name.to_string(),
            false => by_id(it),
        }
    }
}

pub(super) fn by_id(it: &Creature) -> String {
    format!("#{}", it.id)
}

/// The refusal for a name that begins with another, whose bearer may be the one meant.
fn unclear_name(listener: &Creature) -> Refusal {
    let detail = format!(
        "That may be meant for someone who is not here. For {}, put the words in quotes.",
        listener.name
    );
    Refusal::new("not_here", detail)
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
