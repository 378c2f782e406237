//! Finds which of the things in sight a player means.

use skald_core::{Refusal, quoted};

use super::words::{is_filler, keywords, words};

/// The most choices that an `ambiguous` refusal offers.
const CHOICES: usize = 20;
/// A name has 100 characters at most, and so no more words than this.
const NAME_WORDS: usize = 50;

/// The words of a sentence that name something.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Phrase(Vec<String>);

impl Phrase {
    pub(crate) fn new(words: Vec<String>) -> Self {
        Self(words)
    }
}

/// Something that a phrase may mean.
#[derive(Clone, Debug)]
pub(crate) struct Candidate<'a, T> {
    pub(crate) item: T,
    pub(crate) name: &'a str,
    /// How little the verb wants it. Only the matches of the lowest rank compete.
    pub(crate) rank: u8,
    /// Candidates that are alike in this need no choosing: the first is taken.
    pub(crate) like: &'a str,
}

/// The candidates, with their names already in words.
struct Sight<'c, 'a, T>(Vec<(&'c Candidate<'a, T>, Vec<String>)>);

/// How well a name fits, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MatchQuality {
    /// Fillers too, which tells "Goblin A" from "Goblin".
    Exact,
    Whole,
    Part,
}

/// The form in which two names are the same name.
pub(crate) fn key(name: &str) -> String {
    words(name).join(" ")
}

fn fit(typed: &[String], name: &[String]) -> Option<MatchQuality> {
    let (short, full) = (keywords(typed), keywords(name));
    if short == full {
        let skip = |words: &[String]| words.iter().take_while(|word| is_filler(word)).count();
        return Some(if typed.get(skip(typed)..) == name.get(skip(name)..) {
            MatchQuality::Exact
        } else {
            MatchQuality::Whole
        });
    }
    // A number is never the start of another: "goblin 2" is not Goblin 20.
    let starts = |typed: &str, word: &str| {
        if ordinal(typed).is_some() { word == typed } else { word.starts_with(typed) }
    };
    let mut unused = full.iter();
    (!short.is_empty() && short.iter().all(|typed| unused.any(|word| starts(typed, word))))
        .then_some(MatchQuality::Part)
}

fn ordinal(word: &str) -> Option<usize> {
    word.parse().ok()
}

impl<'c, 'a, T: Clone> Sight<'c, 'a, T> {
    fn new(candidates: &'c [Candidate<'a, T>]) -> Self {
        Self(candidates.iter().map(|candidate| (candidate, words(candidate.name))).collect())
    }

    /// What `typed` matches, by rank, then by fit, then in the order given.
    fn matches(&self, typed: &[String]) -> Vec<((u8, MatchQuality), usize)> {
        let scored = self.0.iter().enumerate();
        let mut found: Vec<_> =
            scored.filter_map(|(n, (c, name))| Some(((c.rank, fit(typed, name)?), n))).collect();
        found.sort_unstable();
        found
    }

    /// The unlike candidates that `typed` means equally well: none, the one, or those to choose from.
    fn meant(&self, typed: &[String]) -> Vec<usize> {
        if typed.len() > 2 * NAME_WORDS {
            return Vec::new();
        }
        let found = self.matches(typed);
        let Some((best, _)) = found.first() else { return Vec::from_iter(self.counted(typed)) };
        let mut unlike: Vec<usize> = Vec::new();
        for (_, n) in found.iter().take_while(|(score, _)| score == best) {
            if unlike.len() < CHOICES && unlike.iter().all(|other| !self.are_alike(*other, *n)) {
                unlike.push(*n);
            }
        }
        unlike
    }

    /// The second goblin, for "goblin 2", "goblin-2" or "2.goblin".
    fn counted(&self, typed: &[String]) -> Option<usize> {
        let typed = typed.get(typed.iter().take_while(|word| is_filler(word)).count()..)?;
        [typed.split_last(), typed.split_first()].into_iter().flatten().find_map(
            |(number, name)| {
                let index = ordinal(number)?.checked_sub(1)?;
                self.matches(name).get(index).map(|(_, n)| *n)
            },
        )
    }

    fn candidate(&self, n: usize) -> Option<&'c Candidate<'a, T>> {
        self.0.get(n).map(|(candidate, _)| *candidate)
    }

    fn are_alike(&self, one: usize, other: usize) -> bool {
        self.candidate(one).map(|c| c.like) == self.candidate(other).map(|c| c.like)
    }

    /// Words that mean candidate `n` and no unlike one. Each is tried, since a name may hold a number.
    fn choice(&self, n: usize) -> Option<String> {
        let (Candidate { name, .. }, name_words) = self.0.get(n)?;
        let place = self.matches(name_words).iter().position(|(_, other)| *other == n)? + 1;
        let forms = [name.to_string(), format!("{name} {place}"), format!("{place}.{name}")];
        forms
            .into_iter()
            .find(|form| matches!(self.meant(&words(form))[..], [only] if self.are_alike(only, n)))
    }

    fn pick(&self, typed: &[String]) -> Result<T, Refusal> {
        let meant = self.meant(typed);
        if meant.len() > 1 {
            let choices: Vec<_> = meant.into_iter().filter_map(|n| self.choice(n)).collect();
            let detail = format!("Which do you mean: {}?", choices.join(", or "));
            return Err(Refusal::new("ambiguous", detail).with("choices", choices));
        }
        meant.first().and_then(|n| self.candidate(*n)).map(|found| found.item.clone()).ok_or_else(
            || {
                Refusal::new(
                    "not_here",
                    format!("You see no {} here.", quoted(&keywords(typed).join(" "))),
                )
            },
        )
    }
}

/// The one of `candidates` that `phrase` means.
pub(crate) fn pick<T: Clone>(
    phrase: &Phrase,
    candidates: &[Candidate<'_, T>],
) -> Result<T, Refusal> {
    Sight::new(candidates).pick(&phrase.0)
}

/// One of `firsts` and, if `phrase` goes on with one of `joiners`, one of `seconds`.
///
/// A name may itself hold a joiner, so a whole name comes first, then the first place at which both
/// halves mean something, and then a part of a name.
pub(crate) fn pick_pair<A: Clone, B: Clone>(
    Phrase(typed): &Phrase,
    joiners: &[&str],
    firsts: &[Candidate<'_, A>],
    seconds: &[Candidate<'_, B>],
) -> Result<(A, Option<B>), Refusal> {
    let (firsts, seconds) = (Sight::new(firsts), Sight::new(seconds));
    let is_joiner =
        |at: &usize| typed.get(*at).is_some_and(|word| joiners.contains(&word.as_str()));
    let places = (1..typed.len().saturating_sub(1)).filter(is_joiner).take(8);
    let halves = places.filter_map(|at| Some((typed.get(..at)?, typed.get(at + 1..)?)));
    let halves: Vec<_> = halves.collect();
    let known: Vec<_> =
        halves.iter().filter(|(first, _)| !firsts.meant(first).is_empty()).collect();
    let is_whole = firsts.matches(typed).iter().any(|((_, fit), _)| *fit != MatchQuality::Part);
    let split = match known.iter().find(|(_, second)| !seconds.meant(second).is_empty()) {
        _ if is_whole => None,
        Some(both) => Some(*both),
        None if !firsts.meant(typed).is_empty() => None,
        None => known.last().copied().or(halves.first()),
    };
    match split {
        Some((first, second)) => Ok((firsts.pick(first)?, Some(seconds.pick(second)?))),
        None => Ok((firsts.pick(typed)?, None)),
    }
}

/// Whom `spoken` is for, if anyone, and the words to pass on. `find` looks a name up by its [`key`].
///
/// Only a whole name counts, the longest first, so that ordinary talk is never taken for a whisper.
pub(crate) fn address<T>(spoken: &str, find: impl Fn(&str) -> Option<T>) -> (Option<T>, &str) {
    if spoken.starts_with(['"', '“', '\'', '‘']) {
        return (None, unquoted(spoken));
    }
    let gaps: Vec<_> = spoken.match_indices(char::is_whitespace).take(2 * NAME_WORDS).collect();
    for (name, rest) in gaps.into_iter().rev().filter_map(|(at, _)| spoken.split_at_checked(at)) {
        let whole = key(name);
        // Punctuation that stands alone after a name belongs to the words: "Bob :) hello".
        let last = name.split_whitespace().next_back().map(key).unwrap_or_default();
        // "Say to the wolf sit" is a whisper; "say the wolf is coming" is news for the room.
        let mut forms =
            ["", "to ", "to the "].into_iter().filter_map(|lead| whole.strip_prefix(lead));
        if whole.ends_with(&last)
            && !rest.trim().is_empty()
            && let Some(found) = forms.find_map(&find)
        {
            return (Some(found), unquoted(rest.trim()));
        }
    }
    (None, spoken)
}

fn unquoted(spoken: &str) -> &str {
    let closed = spoken.strip_suffix('.').unwrap_or(spoken);
    let pairs = [('"', '"'), ('“', '”')];
    let inner = pairs.into_iter().find_map(|(open, close)| {
        closed.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
    });
    inner.filter(|inner| !inner.trim().is_empty()).unwrap_or(spoken)
}
