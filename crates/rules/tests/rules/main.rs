//! The rule sets, played in the JSON that a client sends.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

mod chores;
mod dungeon;
mod encounter;
