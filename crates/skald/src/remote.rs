//! The HTTP client of the subcommands that use a server.

mod client;
mod error;
mod options;
mod sse;
mod upload;

pub(crate) use self::client::Client;
pub(crate) use self::options::Options;
