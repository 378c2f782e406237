//! Users' text: bounded, and free of control characters.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::string::from_text;
use crate::quoted;

/// Up to `MAX` characters with no control character. `PROSE` may be blank and hold line breaks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text<const MAX: usize, const PROSE: bool = false>(Arc<str>);

/// What something is called.
pub type Name = Text<100>;
/// One line that a player types or a monster says.
pub type Sentence = Text<500>;
/// A paragraph or several.
pub type Description = Text<4000, true>;
/// Who someone is to the game's own sign-in: the `sub` of their JWT.
pub type User = Text<255>;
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
        from_text(deserializer)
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
}
