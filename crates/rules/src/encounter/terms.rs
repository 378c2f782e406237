//! The fixed words of the rules, and how a typed name is matched.

use std::fmt;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use skald_core::quoted;

use crate::folding::fold;

/// What names are compared by. A hyphen may be typed as a space or left out, so neither counts.
/// A name with nothing visible in it matches only itself.
pub(super) fn name_key(name: &str) -> String {
    Some(fold(name).replace(' ', ""))
        .filter(|key| !key.is_empty())
        .unwrap_or_else(|| name.to_owned())
}

pub(super) fn same_name(one: &str, other: &str) -> bool {
    name_key(one) == name_key(other)
}

/// Declares an enum of words that are read in any case, each with an optional long form.
macro_rules! terms {
    ($(#[$doc:meta])* $name:ident { $($term:ident $(| $long:literal)?),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub(super) enum $name {
            $($term),+
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let typed = String::deserialize(deserializer)?;
                let word = typed.trim();
                $(if [stringify!($term) $(, $long)?].iter().any(|it| it.eq_ignore_ascii_case(word)) {
                    return Ok(Self::$term);
                })+
                let all = [$(Self::$term.to_string()),+].join(", ");
                Err(D::Error::custom(format!("must be one of {all}, not {}", quoted(&typed))))
            }
        }
    };
}

terms! {
    /// An ability that a saving throw is made with.
    Ability {
        Str | "strength",
        Dex | "dexterity",
        Con | "constitution",
        Int | "intelligence",
        Wis | "wisdom",
        Cha | "charisma",
    }
}

terms! {
    /// A type of damage.
    DamageType {
        Acid, Bludgeoning, Cold, Fire, Force, Lightning, Necrotic, Piercing, Poison, Psychic,
        Radiant, Slashing, Thunder,
    }
}

terms! {
    /// A way of moving.
    Movement { Walk, Burrow, Climb, Fly, Swim }
}
