//! Why work on the stream has to stop and begin again.

use std::fmt::Display;

use skald_core::Position;

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    /// Someone else has written: no error, but a reason to look again.
    #[error("the stream is not where it was left")]
    Moved,
    #[error("NATS: {0}")]
    Nats(String),
    #[error("the database: {0}")]
    Store(#[from] skald_store::Error),
    #[error(
        "the stream {0} holds another log's events: its event at position {1} is not in this \
         database. Delete the stream to have it refilled, or give each log its own --nats-prefix"
    )]
    OtherLog(String, Position),
}

impl Fault {
    pub(crate) fn nats(cause: impl Display) -> Self {
        Self::Nats(cause.to_string())
    }
}
