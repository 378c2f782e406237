//! The real binary, and a client that speaks to it as any other would.

mod answer;
mod client;
mod event_stream;
mod launch;
mod seat;
mod socket;

pub use answer::Answer;
pub use client::{Client, Request};
pub use event_stream::EventStream;
pub use launch::{ADMIN_KEY, Ended, SIGNING_KEY, Server, Skald};
pub use seat::Seat;
pub use socket::Socket;
