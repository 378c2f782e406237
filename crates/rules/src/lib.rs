//! Skald's rule sets. This is the only crate that knows a kind of game by name.
//!
//! A new kind is a folder here that implements [`skald_core::Rules`], and a line in [`KINDS`].
//!
//! An inner part of the `skald` binary, with no API of its own: any release may change it.
#![doc(hidden)]
#![warn(clippy::float_arithmetic)]

mod chores;
mod cr;
mod dungeon;
mod encounter;
mod roll;

use skald_core::{Kind, kind_of};

/// Every kind of game that this build hosts.
pub const KINDS: &[Kind] = &[
    kind_of::<chores::Chores>(),
    kind_of::<dungeon::Dungeon>(),
    kind_of::<encounter::Encounter>(),
];

/// The kind called `name`.
pub fn kind(name: &str) -> Option<Kind> {
    KINDS.iter().find(|kind| kind.name == name).copied()
}
