//! Finds which of the things in sight a player means.

use skald_core::{Refusal, quoted};

use super::fit::{Fit, fit, ordinal};
use super::limits::CHOICES;
use super::sentence::not_understood;
use super::words::{Lexicon, NAME_WORDS, Reference};

/// The words of a sentence that name something.
pub(super) type Phrase = [String];

/// Something that a phrase may mean.
#[derive(Clone, Debug)]
pub(super) struct Candidate<'a, T> {
    pub(super) item: T,
    pub(super) id: &'a str,
    pub(super) name: &'a str,
    /// How little the verb wants it. Only the matches of the lowest rank compete.
    pub(super) rank: u8,
    /// The same, when a word of its name is cut short.
    pub(super) rank_by_start: u8,
    /// Candidates that are alike in this need no choosing: the first is taken.
    pub(super) like: &'a str,
    pub(super) is_actor: bool,
    /// If `it` may mean this, how many things the actor has named since.
    pub(super) named_ago: Option<usize>,
}

/// The candidates for one place in a sentence, with their names already in words.
pub(super) struct Lineup<'a, T> {
    lexicon: Lexicon,
    candidates: Vec<(Candidate<'a, T>, Vec<String>)>,
}

impl<'a, T: Clone> Lineup<'a, T> {
    pub(super) fn new(lexicon: Lexicon, all: impl IntoIterator<Item = Candidate<'a, T>>) -> Self {
        let worded = |candidate: Candidate<'a, T>| {
            let words = lexicon.words(candidate.name);
            (candidate, words)
        };
        Self { lexicon, candidates: all.into_iter().map(worded).collect() }
    }

    /// The one that `typed` means.
    pub(super) fn pick(&self, typed: &Phrase) -> Result<T, Refusal> {
        let meant = self.meant(typed);
        if meant.len() > 1 {
            return Err(ambiguous(meant.into_iter().filter_map(|n| self.choice(n)).collect()));
        }
        let found = meant.first().and_then(|n| self.candidate(*n));
        found.map(|found| found.item.clone()).ok_or_else(|| unseen(self.lexicon, typed))
    }

    /// `typed` as a name for one of these and, if it goes on with one of `joiners`, one of `seconds`.
    ///
    /// A name may itself hold a joiner, so a whole name comes first, then the first place at which
    /// both halves mean something, and then a part of a name.
    pub(super) fn split<'p>(
        &self,
        typed: &'p Phrase,
        joiners: &[&str],
        seconds: &Self,
    ) -> (&'p Phrase, Option<&'p Phrase>) {
        let is_joiner =
            |at: &usize| typed.get(*at).is_some_and(|word| joiners.contains(&word.as_str()));
        let places = (1..typed.len().saturating_sub(1)).filter(is_joiner).take(8);
        let halves = places.filter_map(|at| Some((typed.get(..at)?, typed.get(at + 1..)?)));
        let halves: Vec<_> = halves.collect();
        let known: Vec<_> =
            halves.iter().filter(|(first, _)| !self.meant(first).is_empty()).collect();
        let is_whole = self.matches(typed).iter().any(|((_, fit), _)| *fit <= Fit::Whole);
        let split = match known.iter().find(|(_, second)| !seconds.meant(second).is_empty()) {
            _ if is_whole => None,
            Some(both) => Some(*both),
            None if !self.meant(typed).is_empty() => None,
            None => known.last().copied().or(halves.first()),
        };
        split.map_or((typed, None), |(first, second)| (*first, Some(*second)))
    }

    /// What `typed` matches, by rank, then by fit, then in the order given.
    fn matches(&self, typed: &Phrase) -> Vec<((u8, Fit), usize)> {
        let scored = self.candidates.iter().enumerate().filter_map(|(n, (it, name))| {
            let fit = fit(self.lexicon, typed, name)?;
            let rank = if matches!(fit, Fit::Starts(_)) { it.rank_by_start } else { it.rank };
            Some(((rank, fit), n))
        });
        let mut found: Vec<_> = scored.collect();
        found.sort_unstable();
        found
    }

    /// The unlike candidates that `typed` means equally well: none, the one, or those to choose from.
    fn meant(&self, typed: &Phrase) -> Vec<usize> {
        if typed.len() > 2 * NAME_WORDS {
            return Vec::new();
        }
        if let Some(reference) = self.lexicon.reference(typed) {
            return Vec::from_iter(self.referent(reference));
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

    /// Of a wand and its target `it` is the one that the verb wants, and else the later.
    fn referent(&self, reference: Reference<'_>) -> Option<usize> {
        let all = self.candidates.iter().map(|(it, _)| it).enumerate();
        let referents = all.filter(|(_, it)| match reference {
            Reference::Actor => it.is_actor,
            Reference::It => it.named_ago.is_some(),
            Reference::Id(id) => it.id == id,
            Reference::All => false,
        });
        referents.min_by_key(|(_, it)| (it.rank, it.named_ago)).map(|(n, _)| n)
    }

    /// The second goblin, for "goblin 2", "goblin-2" or "2.goblin".
    fn counted(&self, typed: &Phrase) -> Option<usize> {
        let typed = self.lexicon.unled(typed);
        [typed.split_last(), typed.split_first()].into_iter().flatten().find_map(
            |(number, name)| {
                let index = ordinal(number)?.checked_sub(1)?;
                self.matches(name).get(index).map(|(_, n)| *n)
            },
        )
    }

    fn candidate(&self, n: usize) -> Option<&Candidate<'a, T>> {
        self.candidates.get(n).map(|(candidate, _)| candidate)
    }

    fn are_alike(&self, one: usize, other: usize) -> bool {
        self.candidate(one).map(|c| c.like) == self.candidate(other).map(|c| c.like)
    }

    /// Words that mean candidate `n` and no unlike one. Each is tried, since a name may hold a number.
    fn choice(&self, n: usize) -> Option<String> {
        let (Candidate { name, id, .. }, name_words) = self.candidates.get(n)?;
        let place = self.matches(name_words).iter().position(|(_, other)| *other == n)? + 1;
        let means_it = |form: &String| {
            let meant = self.meant(&self.lexicon.words(form));
            matches!(meant[..], [only] if self.are_alike(only, n))
        };
        [name.to_string(), format!("{name} {place}"), format!("{place}.{name}"), format!("#{id}")]
            .into_iter()
            .find(means_it)
    }
}

pub(super) fn ambiguous(choices: Vec<String>) -> Refusal {
    let detail = format!("Which do you mean: {}?", choices.join(", or "));
    Refusal::new("ambiguous", detail).with("choices", choices)
}

/// The refusal for words that mean nothing in sight.
pub(super) fn unseen(lexicon: Lexicon, typed: &Phrase) -> Refusal {
    let detail = match lexicon.reference(typed) {
        Some(Reference::All) => {
            return not_understood(
                "Name one at a time. Only \"take\" and \"drop\" go with \"all\".",
            );
        }
        Some(Reference::It) => "\"It\" is what you last named, and that is nothing here.".into(),
        _ => format!("You see no {} here.", quoted(&lexicon.keywords(typed).join(" "))),
    };
    Refusal::new("not_here", detail)
}
