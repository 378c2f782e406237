//! Skald's built-in kinds of game. Each is a folder that implements [`skald_core::Rules`].
//!
//! An inner part of the `skald` binary, with no API of its own: any release may change it.
#![doc(hidden)]
#![warn(clippy::float_arithmetic)]

mod chores;
mod cr;
mod dungeon;
mod encounter;
mod folding;
mod nullable;
mod roll;

use skald_core::Kind;

/// The kinds that every build of Skald hosts.
pub fn built_in() -> [Kind; 3] {
    [chores::kind(), dungeon::kind(), encounter::kind()]
}
