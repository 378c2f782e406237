//! The ids of games, and of the things in them.

use std::borrow::Borrow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use uuid::Uuid;

use crate::{json_string, quoted};

/// A game's id: a UUID, written in lower case with hyphens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(Uuid);

impl GameId {
    /// The id with these bits.
    pub const fn from_bits(bits: u128) -> Self {
        Self(Uuid::from_u128(bits))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.hyphenated().fmt(f)
    }
}

impl FromStr for GameId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let uuid = Uuid::try_parse(text).ok().filter(|_| text.len() == 36);
        uuid.map(Self).ok_or_else(|| format!("must be a UUID, not {}", quoted(text)))
    }
}

json_string!(GameId, {"type": "string", "format": "uuid"});

/// The id of an actor or of anything else in a game. Safe in a URL, a subject and a header.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(Arc<str>);

impl Id {
    const MAX_LEN: usize = 64;

    /// The id nearest to a name: "Chronos' Clock" gives `chronos-clock`. `fallback`, itself an id,
    /// stands in for a name with no ASCII letter or digit.
    #[doc(hidden)]
    pub fn slug(name: &str, fallback: &'static str) -> Self {
        let lower = name.to_ascii_lowercase().replace(['\'', '\u{2019}'], "");
        let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
        let mut slug = words.collect::<Vec<_>>().join("-");
        slug.truncate(Self::MAX_LEN);
        Self(if slug.is_empty() { fallback.into() } else { slug.into() })
    }

    /// This id with `-number` at its end, shortened if it must be.
    #[must_use]
    #[doc(hidden)]
    pub fn numbered(&self, number: u64) -> Self {
        let suffix = format!("-{number}");
        let stem = &self.0[..self.0.len().min(Self::MAX_LEN - suffix.len())];
        Self(format!("{stem}{suffix}").into())
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for Id {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = |c: u8| c.is_ascii_lowercase() || c.is_ascii_digit();
        let fits = text.len() <= Self::MAX_LEN
            && text.bytes().next().is_some_and(plain)
            && text.bytes().all(|c| plain(c) || c == b'_' || c == b'-');
        if fits {
            return Ok(Self(text.into()));
        }
        Err(format!(
            "must be an id (up to 64 of a-z, 0-9, _ and -, starting with a letter or digit), not {}",
            quoted(text)
        ))
    }
}

json_string!(Id, {"type": "string", "pattern": "^[a-z0-9][a-z0-9_-]{0,63}$"});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_lower_case_ascii() {
        for good in ["a", "0", "ada_2-b", &"a".repeat(64)] {
            assert!(good.parse::<Id>().is_ok(), "{good}");
        }
        for bad in ["", "Ada", "-a", "a.b", "a b", "é", "a\n", &"a".repeat(65)] {
            assert!(bad.parse::<Id>().is_err(), "{bad}");
        }
    }

    #[test]
    fn any_name_gives_a_valid_id() {
        assert_eq!(Id::slug("Chronos’ Clock", "x").as_str(), "chronos-clock");
        assert_eq!(Id::slug("🐉", "beast").as_str(), "beast");
        let longest = Id::slug(&"ab ".repeat(40), "x").numbered(u64::MAX);
        assert_eq!(longest.as_str().parse::<Id>().unwrap(), longest);
    }
}
