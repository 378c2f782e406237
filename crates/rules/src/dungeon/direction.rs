//! The ten ways out of a room.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A compass point, or up or down.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    North,
    Northeast,
    East,
    Southeast,
    South,
    Southwest,
    West,
    Northwest,
    Up,
    Down,
}

use Direction::{Down, East, North, Northeast, Northwest, South, Southeast, Southwest, Up, West};

impl Direction {
    pub(crate) const ALL: [Self; 10] =
        [North, Northeast, East, Southeast, South, Southwest, West, Northwest, Up, Down];

    /// Its name, its short name and its opposite.
    const fn facts(self) -> (&'static str, &'static str, Self) {
        match self {
            North => ("north", "n", South),
            Northeast => ("northeast", "ne", Southwest),
            East => ("east", "e", West),
            Southeast => ("southeast", "se", Northwest),
            South => ("south", "s", North),
            Southwest => ("southwest", "sw", Northeast),
            West => ("west", "w", East),
            Northwest => ("northwest", "nw", Southeast),
            Up => ("up", "u", Down),
            Down => ("down", "d", Up),
        }
    }

    pub(crate) const fn as_str(self) -> &'static str {
        self.facts().0
    }

    pub(crate) const fn opposite(self) -> Self {
        self.facts().2
    }

    /// The direction that `word`, in lower case, names in full or in short.
    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.facts().0 == word || way.facts().1 == word)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
