//! Repeating what someone typed in a message, safely, and guessing what they meant.

use std::borrow::Cow;

/// `text` with everything spelled out that could move a terminal's cursor, colour it or turn its
/// text around.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    Cow::Owned(shown)
}

/// Unchecked text as a message may repeat it: in quotes, short and [`printable`].
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((cut, _)) => format!("\"{}…\"", printable(&text[..cut])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// The word in `known` that `typed` most likely stands for: one that it is a slip for, or else the
/// shortest that has it as a part, as `max_hp` has `hp`. Of two that are as likely, neither.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(100).flat_map(char::to_lowercase).collect();
    let length = typed.chars().count();
    // One letter changed in a word of three is another word.
    let slips = if length < 4 { 0 } else { (length / 3).min(3) };
    let letters = |word: &str| word.replace(['_', '-', ' '], "");
    let score = |word: &str| {
        let word = word.to_lowercase();
        let distance = strsim::osa_distance(&letters(&typed), &letters(&word));
        let swapped_or_short = length == 3 && distance == 1 && has_all_letters(&word, &typed);
        if distance <= slips || swapped_or_short {
            return Some((false, distance));
        }
        // A part at the end is the noun: `hp` is `max_hp` before it is `hp_roll`.
        let part = word.rsplit(['_', ' ']).position(|part| part == typed)?;
        Some((true, part))
    };
    let mut scored =
        Vec::from_iter(known.into_iter().filter_map(|w| Some((score(w)?, w.len(), w))));
    scored.sort_unstable();
    scored.dedup();
    match scored[..] {
        [(first, a, _), (second, b, _), ..] if (first, a) == (second, b) => None,
        [(_, _, word), ..] => Some(word),
        [] => None,
    }
}

fn has_all_letters(word: &str, typed: &str) -> bool {
    typed.chars().all(|letter| word.contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_carries_no_escape_codes() {
        assert_eq!(quoted("\u{1b}[2J\u{202e}é"), "\"\\u{1b}[2J\\u{202e}é\"");
        assert_eq!(quoted(&"é".repeat(500)).chars().count(), 83);
    }

    #[test]
    fn a_slip_finds_its_word() {
        assert_eq!(nearest("potoin", ["actor", "potion"]), Some("potion"));
        assert_eq!(nearest("maxHP", ["max_mp", "max_hp"]), Some("max_hp"));
        assert_eq!(nearest("nme", ["name", "side"]), Some("name"));
        assert_eq!(nearest("hp", ["xp", "hp_roll", "temp_hp", "max_hp"]), Some("max_hp"));
    }

    #[test]
    fn an_unlikely_hint_is_not_given() {
        assert_eq!(nearest("dance", ["defend", "tackle"]), None);
        assert_eq!(nearest("hp", ["xp", "ac"]), None);
        assert_eq!(nearest("max_xp", ["max_hp", "max_mp"]), None);
    }
}
