//! Text as the sentence reader compares it: words without case, accents or punctuation.

use unicode_normalization::UnicodeNormalization;

const FILLERS: [&str; 5] = ["the", "a", "an", "at", "to"];
const PUNCTUATION: [char; 12] = ['.', ',', ':', ';', '!', '?', '"', '“', '”', '(', ')', '-'];

/// The words of `text`. Text that is all punctuation is one word, so that it can still be a name.
pub(crate) fn words(text: &str) -> Vec<String> {
    let plain = |c: &char| !matches!(c, '\u{300}'..='\u{36f}' | '\'' | '’');
    let folded: String = text.nfd().filter(plain).flat_map(char::to_lowercase).collect();
    let words = folded.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(&c));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).map(str::to_owned).collect();
    match text.trim().trim_end_matches('.') {
        rest if words.is_empty() && !rest.is_empty() => vec![rest.to_owned()],
        _ => words,
    }
}

pub(crate) fn is_filler(word: &str) -> bool {
    FILLERS.contains(&word)
}

/// `words` less the fillers. Of fillers alone the last is kept: somebody may be called "A".
pub(crate) fn keywords(words: &[String]) -> Vec<&str> {
    let keywords: Vec<_> = words.iter().map(String::as_str).filter(|w| !is_filler(w)).collect();
    if keywords.is_empty() { Vec::from_iter(words.last().map(String::as_str)) } else { keywords }
}
