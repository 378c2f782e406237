//! The relay and the reader, on a real nats-server.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

mod connection;
mod log;
mod outages;
mod publishing;
mod reader;
mod rig;
mod said;
