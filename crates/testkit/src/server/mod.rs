//! The real binary, and a client that speaks to it as any other would.

mod answer;
mod client;
mod clock;
mod event_stream;
mod game_client;
mod launch;
mod socket;

pub use answer::Answer;
pub use client::{Client, Request};
pub use clock::MovableClock;
pub use event_stream::EventStream;
pub use game_client::GameClient;
pub use launch::{ADMIN_KEY, ProcessOutput, SIGNING_KEY, Server, Skald};
pub use socket::Socket;
