//! Users' text: bounded, free of control characters, and safe to repeat in a message.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Up to `MAX` characters with no control character. `PROSE` may be blank and hold line breaks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text<const MAX: usize, const PROSE: bool = false>(Arc<str>);

/// What something is called.
pub type Name = Text<100>;
/// One line that a player types or a monster says.
pub type Sentence = Text<500>;
/// A paragraph or several.
pub type Description = Text<4000, true>;
/// An idempotency key.
pub type Key = Text<128>;

impl<const MAX: usize, const PROSE: bool> Text<MAX, PROSE> {
    /// Text that the rules composed, cut to fit. Control characters and blank text become `?`.
    pub fn fitted(text: &str) -> Self {
        let allowed = |c| if Self::allows(c) { c } else { '?' };
        let fitted: String = text.chars().take(MAX).map(allowed).collect();
        Self(if !PROSE && fitted.trim().is_empty() { "?".into() } else { fitted.into() })
    }

    /// The text itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn allows(c: char) -> bool {
        !c.is_control() || (PROSE && matches!(c, '\n' | '\r'))
    }
}

impl<const MAX: usize, const PROSE: bool> FromStr for Text<MAX, PROSE> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let length = text.chars().count();
        if length > MAX {
            return Err(format!("must be at most {MAX} characters; {} has {length}", quoted(text)));
        }
        if let Some(control) = text.chars().find(|c| !Self::allows(*c)) {
            let code = u32::from(control);
            return Err(format!("{} holds the control character U+{code:04X}", quoted(text)));
        }
        if !PROSE && text.trim().is_empty() {
            return Err("must not be blank".into());
        }
        Ok(Self(text.into()))
    }
}

impl<const MAX: usize, const PROSE: bool> Deref for Text<MAX, PROSE> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize, const PROSE: bool> fmt::Display for Text<MAX, PROSE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<const MAX: usize, const PROSE: bool> Serialize for Text<MAX, PROSE> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de, const MAX: usize, const PROSE: bool> Deserialize<'de> for Text<MAX, PROSE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::input::from_text(deserializer)
    }
}

impl<const MAX: usize, const PROSE: bool> JsonSchema for Text<MAX, PROSE> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Text{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let (least, pattern) = match PROSE {
            true => (0, r"^[^\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f]*$"),
            false => (1, r"^[ \xa0]*[^\x00-\x20\x7f-\xa0][^\x00-\x1f\x7f-\x9f]*$"),
        };
        json_schema!({"type": "string", "minLength": least, "maxLength": MAX, "pattern": pattern})
    }
}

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
    fn the_limit_counts_characters_not_bytes() {
        assert!("🐉".repeat(100).parse::<Name>().is_ok());
        assert!("a".repeat(101).parse::<Name>().unwrap_err().contains("at most 100"));
    }

    #[test]
    fn only_prose_holds_line_breaks() {
        assert!("a\nb".parse::<Name>().unwrap_err().contains("U+000A"));
        assert!("a\r\nb".parse::<Description>().is_ok());
        assert!("a\u{9b}b".parse::<Description>().is_err());
        assert!(" ".parse::<Name>().is_err());
    }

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
