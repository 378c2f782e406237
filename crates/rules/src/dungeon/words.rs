//! Text as the sentence reader compares it: words without case, accents or punctuation.

use skald_core::{Id, Revision};
use unicode_normalization::UnicodeNormalization;

use super::direction::Direction;
use super::gates::Gates;
use crate::folding::fold;

const FILLERS: [&str; 5] = ["the", "a", "an", "at", "to"];
const PUNCTUATION: [char; 12] = ['.', ',', ':', ';', '!', '?', '"', '“', '”', '(', ')', '-'];
/// A name has 100 characters at most, and so no more words than this.
pub(super) const NAME_WORDS: usize = 50;

/// How one revision cuts text into words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lexicon(pub(super) Revision);

/// A word that stands for something without being its name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reference<'a> {
    Actor,
    It,
    All,
    Id(&'a str),
}

impl Lexicon {
    /// For the index of names that revision 1 asks.
    pub(super) const UNFOLDED: Self = Self(Revision::FIRST);
    /// For the roster.
    pub(super) const FOLDED: Self = Self(Revision::new(2));

    /// The words of `text`. Text that is all punctuation is one word, so that it can still be a name.
    pub(super) fn words(self, text: &str) -> Vec<String> {
        if !self.0.folds_names() {
            let plain = |c: &char| !matches!(c, '\u{300}'..='\u{36f}' | '\'' | '’');
            let lower: String = text.nfd().filter(plain).flat_map(char::to_lowercase).collect();
            return or_whole(split(&lower), text);
        }
        let words: Vec<_> = text.split_whitespace().flat_map(folded_words).collect();
        if !words.is_empty() {
            return words;
        }
        let folded = fold(text);
        or_whole(words, if folded.is_empty() { text } else { &folded })
    }

    /// The form in which two names are the same name.
    pub(super) fn key(self, name: &str) -> String {
        self.words(name).join(" ")
    }

    pub(super) fn is_filler(self, word: &str) -> bool {
        FILLERS.contains(&word) || (word == "my" && self.0.has_everyday_phrases())
    }

    /// `words` from the first that is no filler.
    pub(super) fn unled(self, words: &[String]) -> &[String] {
        let fillers = words.iter().take_while(|word| self.is_filler(word)).count();
        words.get(fillers..).unwrap_or_default()
    }

    /// `words` less the fillers. Of fillers alone the last is kept: something may be called "A".
    pub(super) fn keywords(self, words: &[String]) -> Vec<&str> {
        let all = words.iter().map(String::as_str);
        let keywords: Vec<_> = all.clone().filter(|word| !self.is_filler(word)).collect();
        if keywords.is_empty() { all.rev().take(1).collect() } else { keywords }
    }

    /// The direction that `words` are all of: "ne", "north east", "to the north".
    pub(super) fn direction(self, words: &[String]) -> Option<Direction> {
        let words = self.keywords(words);
        (words.len() <= 2).then(|| Direction::named(&words.concat()))?
    }

    /// Whether any of `words` is a `#ID`.
    pub(super) fn holds_id(self, words: &[String]) -> bool {
        words.chunks(1).any(|word| matches!(self.reference(word), Some(Reference::Id(_))))
    }

    /// The reference that `words` are all of.
    pub(super) fn reference(self, words: &[String]) -> Option<Reference<'_>> {
        match self.keywords(words)[..] {
            _ if !self.0.has_references() => None,
            ["me" | "self" | "myself"] => Some(Reference::Actor),
            ["it"] => Some(Reference::It),
            ["all"] => Some(Reference::All),
            [word] => word.strip_prefix('#').filter(|id| is_id(id)).map(Reference::Id),
            _ => None,
        }
    }
}

/// The words of text that has no space in it.
fn folded_words(chunk: &str) -> Vec<String> {
    // Every name in sight is cut for every sentence, and nearly all are plain.
    if chunk.bytes().all(|c| c.is_ascii_alphanumeric()) {
        return vec![chunk.to_ascii_lowercase()];
    }
    tag(chunk).map_or_else(|| split(&fold(chunk)), |tag| vec![tag])
}

fn split(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(&c));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn or_whole(words: Vec<String>, text: &str) -> Vec<String> {
    match text.trim().trim_end_matches('.') {
        rest if words.is_empty() && !rest.is_empty() => vec![rest.to_owned()],
        _ => words,
    }
}

/// `#ID` as one word, for an id keeps its hyphens.
fn tag(chunk: &str) -> Option<String> {
    let bare = chunk.trim_matches(|c| c != '-' && PUNCTUATION.contains(&c));
    let id = bare.strip_prefix('#')?.to_ascii_lowercase();
    is_id(&id).then(|| format!("#{id}"))
}

fn is_id(text: &str) -> bool {
    text.parse::<Id>().is_ok()
}
