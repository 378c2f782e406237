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

/// The word in `known` that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(100).flat_map(char::to_lowercase).collect();
    let close = (typed.chars().count() / 3).max(1);
    let scored = known.into_iter().map(|w| (strsim::osa_distance(&typed, &w.to_lowercase()), w));
    scored.filter(|(distance, _)| *distance <= close).min().map(|(_, word)| word)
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
        assert_eq!(nearest("dance", ["defend", "tackle"]), None);
    }
}
