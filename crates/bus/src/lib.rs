//! Skald on NATS: the relay, the event feed and commands by request.
//!
//! The log is the truth, and the JetStream stream is a copy of it that can be refilled. So nothing
//! here needs NATS to be up: the relay catches up later, and a [`Reader`]'s caller reads the log.
//!
//! An inner part of the `skald` binary, with no API of its own: any release may change it.
#![doc(hidden)]

mod access;
mod connection;
mod erasure;
mod fault;
mod message;
mod names;
mod ordering;
mod publisher;
mod pull;
mod reader;
mod relay;
mod request;
mod service;
mod settings;
mod stream;
mod webhooks;

pub use access::{Config, Error};
pub use connection::Bus;
pub use names::Prefix;
pub use reader::Reader;
pub use settings::StreamSettings;
pub use webhooks::Webhooks;
