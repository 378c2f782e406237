//! What Skald's tests share: a game in memory, bots, and throwaway servers.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

mod table;

pub use table::{Table, Told, gm, player, spectator};
