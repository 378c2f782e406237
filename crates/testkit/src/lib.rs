//! What Skald's tests share: a game in memory, bots, and throwaway servers.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

pub mod bots;
mod nats;
mod port;
mod postgres;
mod process;
mod program;
#[cfg(feature = "server")]
mod server;
mod table;
mod wait;
pub mod worlds;

pub use nats::Nats;
pub use port::Port;
pub use postgres::Postgres;
pub use program::Program;
#[cfg(feature = "server")]
pub use server::{
    ADMIN_KEY, Answer, Client, EventStream, GameClient, MovableClock, ProcessOutput, Request,
    SIGNING_KEY, Server, Skald, Socket,
};
pub use table::{SeenEvents, Table, fight_row, gm, kind, kinds, player, spectator};
pub use wait::{TEST_TIMEOUT, eventually};
