//! The relay and the reader, on a real nats-server.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

mod captured_log;
mod cluster;
mod connection;
mod harness;
mod log;
mod outages;
mod publishing;
mod reader;
