//! Where a name ends and speech begins.

use super::gates::Gates;
use super::words::{Lexicon, NAME_WORDS, Reference};

/// Each way to cut `spoken` into a name and the rest, the longest name first.
pub(super) fn cuts(lexicon: Lexicon, spoken: &str) -> impl Iterator<Item = (&str, &str)> {
    let gaps = spoken.match_indices(char::is_whitespace).map(|(at, _)| at);
    let gaps: Vec<_> = gaps.chain([spoken.len()]).take(2 * NAME_WORDS).collect();
    let cuts = gaps.into_iter().rev().filter_map(|at| spoken.split_at_checked(at));
    cuts.map(|(name, rest)| (name, rest.trim())).filter(move |(name, _)| {
        // Punctuation that stands alone after a name belongs to the words: "Bob :) hello".
        let last = name.split_whitespace().next_back().map(|last| lexicon.key(last));
        // So does an open quote: `Bo "Peep is late"` is not for Bo Peep.
        let is_in_quotes = name.matches(['"', '“', '”']).count() % 2 == 1;
        lexicon.key(name).ends_with(&last.unwrap_or_default())
            && !(is_in_quotes && lexicon.0.quotes_end_names())
    })
}

/// The `#ID` that `spoken` begins with, and the rest. No name runs on past one.
pub(super) fn leading_id(lexicon: Lexicon, spoken: &str) -> Option<(String, &str)> {
    let ids = cuts(lexicon, spoken).filter_map(|(name, rest)| {
        match lexicon.reference(&lexicon.words(name))? {
            Reference::Id(id) => Some((id.to_owned(), rest)),
            _ => None,
        }
    });
    ids.last()
}

/// Whether quotes around the name or around the words show that this is the cut.
pub(super) fn is_marked(name: &str, words: &str) -> bool {
    name.trim_end_matches([',', ':']).ends_with(['"', '”']) || words.starts_with(['"', '“'])
}

/// The names that `key` may be. "Say to the wolf sit" is a whisper; "say the wolf is coming" is news.
pub(super) fn forms(key: &str) -> impl Iterator<Item = &str> {
    ["", "to ", "to the "].into_iter().filter_map(|lead| key.strip_prefix(lead))
}

/// Whom `spoken` is for, if anyone, and the words to pass on. `find` looks a name up by its key.
///
/// Only a whole name counts, the longest first, so that ordinary talk is never taken for a whisper.
pub(super) fn address<T>(
    lexicon: Lexicon,
    spoken: &str,
    find: impl Fn(&str) -> Option<T>,
) -> (Option<T>, &str) {
    if is_quoted(spoken) {
        return (None, unquoted(spoken));
    }
    let addressed =
        cuts(lexicon, spoken).filter(|(_, rest)| !rest.is_empty()).find_map(|(name, rest)| {
            Some((Some(forms(&lexicon.key(name)).find_map(&find)?), unquoted(rest)))
        });
    addressed.unwrap_or((None, spoken))
}

pub(super) fn is_quoted(spoken: &str) -> bool {
    spoken.starts_with(['"', '“', '\'', '‘'])
}

pub(super) fn unquoted(spoken: &str) -> &str {
    let closed = spoken.strip_suffix('.').unwrap_or(spoken);
    let pairs = [('"', '"'), ('“', '”')];
    let inner = pairs.into_iter().find_map(|(open, close)| {
        closed.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
    });
    inner.filter(|inner| !inner.trim().is_empty()).unwrap_or(spoken)
}
