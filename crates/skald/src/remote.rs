//! The HTTP client of the subcommands that use a server.

mod client;
mod error;
mod options;
mod sse;
mod upload;

pub(crate) use self::client::Client;
pub(crate) use self::client::http_client;
pub(crate) use self::error::root_cause;
pub(crate) use self::options::Options;

pub(crate) const DEFAULT_SERVER: &str = "http://127.0.0.1:7777";
