//! Skald on NATS: the relay and the event feed.
//!
//! The log is the truth, and the JetStream stream is a copy of it that can be refilled. So nothing
//! here needs NATS to be up: the relay catches up later, and a [`Reader`]'s caller reads the log.

mod connection;
mod erasure;
mod fault;
mod message;
mod publisher;
mod pull;
mod reader;
mod relay;
mod stream;

pub use connection::{Bus, Config, Error};
pub use reader::Reader;
