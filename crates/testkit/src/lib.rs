//! What Skald's tests share: a game in memory, bots, and throwaway servers.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

pub mod bots;
mod nats;
mod port;
mod postgres;
mod process;
mod table;
mod wait;

pub use nats::Nats;
pub use port::Port;
pub use postgres::Postgres;
pub use table::{Table, Told, gm, player, spectator};
pub use wait::{PATIENCE, eventually};
