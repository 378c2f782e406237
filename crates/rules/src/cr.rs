//! Challenge ratings, read as people type them.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use skald_core::input::without_remark;
use skald_core::quoted;

/// A challenge rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cr {
    Eighth,
    Quarter,
    Half,
    /// From 0 to [`Cr::HIGHEST`].
    Whole(u8),
}

impl Cr {
    pub(crate) const HIGHEST: u8 = 30;

    fn parse(typed: &str) -> Option<Self> {
        let typed = without_remark(typed).trim().to_ascii_lowercase();
        let number = typed.strip_prefix("cr").map_or(&*typed, |n| n.trim_start_matches([' ', ':']));
        if let Some((above, below)) = number.split_once(['/', '⁄']) {
            return match (above.trim(), below.trim()) {
                ("1", "8") => Some(Self::Eighth),
                ("1", "4") => Some(Self::Quarter),
                ("1", "2") => Some(Self::Half),
                _ => None,
            };
        }
        match number {
            "⅛" => Some(Self::Eighth),
            "¼" => Some(Self::Quarter),
            "½" => Some(Self::Half),
            decimal => Self::parse_decimal(decimal),
        }
    }

    fn parse_decimal(decimal: &str) -> Option<Self> {
        let (whole, places) = decimal.split_once(['.', ',']).unwrap_or((decimal, ""));
        if !whole.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        match (whole.trim_start_matches('0'), places.trim_end_matches('0')) {
            ("", "125") => Some(Self::Eighth),
            ("", "25") => Some(Self::Quarter),
            ("", "5") => Some(Self::Half),
            (_, "") => whole.parse().ok().filter(|cr| *cr <= Self::HIGHEST).map(Self::Whole),
            _ => None,
        }
    }
}

impl fmt::Display for Cr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Eighth => f.write_str("1/8"),
            Self::Quarter => f.write_str("1/4"),
            Self::Half => f.write_str("1/2"),
            Self::Whole(cr) => cr.fmt(f),
        }
    }
}

impl Serialize for Cr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cr {
    /// A JSON number is read by its digits, so no float is ever compared.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let typed = match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            other => other.to_string(),
        };
        Self::parse(&typed).ok_or_else(|| {
            let (highest, typed) = (Self::HIGHEST, quoted(&typed));
            D::Error::custom(format!("must be 0, 1/8, 1/4, 1/2 or 1 to {highest}, not {typed}"))
        })
    }
}

impl JsonSchema for Cr {
    fn schema_name() -> Cow<'static, str> {
        "ChallengeRating".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A challenge rating: 0, 1/8, 1/4, 1/2 or 1 to 30. Send it as people \
                type it. It always comes back as a string such as \"1/2\" or \"5\".",
            "type": ["string", "number"],
            "examples": ["1/2", 0.5, ".5", "0,5", "½", "CR 1/2", "1/4 (50 XP)", "5"],
        })
    }
}
