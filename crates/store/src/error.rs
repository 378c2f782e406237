//! How the store fails.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use skald_core::{Code, GameError, Problem};

/// A failure of the store. No message holds a password.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The database's URL cannot be used.
    #[error("cannot use the database URL: {0}")]
    BadUrl(String),
    /// The store cannot be opened.
    #[error("{0}")]
    Open(String),
    /// The database did not answer. A write may or may not have been committed.
    #[error("{0}")]
    Unavailable(String),
    /// The database answers, but takes no writes: its disk is full, or it is read-only. Nothing was
    /// stored.
    #[error("the store cannot be written: {0}")]
    Unwritable(String),
    /// Too much is waiting to be written. Nothing was stored.
    #[error("too many writes are waiting")]
    Busy,
    /// What is stored cannot be read.
    #[error(transparent)]
    Damaged(#[from] GameError),
}

impl Error {
    pub(crate) fn damaged(reason: impl Display) -> Self {
        Self::Damaged(GameError::new(reason))
    }
}

/// A client learns that the database is away; only the server's log says where and why.
impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Damaged(error) => error.into(),
            Error::Busy => Self::new(Code::Unavailable, "The server is busy. Try again shortly."),
            Error::Unwritable(cause) => {
                warn_now_and_then(&cause, "the store cannot be written");
                let detail = "The store cannot be written: its disk is full, or it is read-only. Nothing was stored.";
                Self::new(Code::Unavailable, detail)
            }
            Error::BadUrl(cause) | Error::Open(cause) | Error::Unavailable(cause) => {
                warn_now_and_then(&cause, "the database did not answer");
                let detail = "The database is not answering. Try again with the same key.";
                Self::new(Code::Unavailable, detail)
            }
        }
    }
}

/// In an outage every request fails alike, and each has a line of its own already.
fn warn_now_and_then(cause: &str, what: &str) {
    static LAST: Mutex<Option<Instant>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if last.is_none_or(|at| at.elapsed() > Duration::from_secs(10)) {
        *last = Some(Instant::now());
        tracing::warn!(cause, "{what}");
    }
}

pub(crate) const UPGRADED: &str = "a newer Skald has upgraded it; run that version or a later one";

/// Why a database could not be brought to this build's tables.
pub(crate) fn unmigrated(error: &refinery::Error) -> String {
    match error.kind() {
        refinery::error::Kind::MissingVersion(_) => UPGRADED.into(),
        _ => causes(error),
    }
}

/// An error and all its causes, on one line.
pub(crate) fn causes(error: &dyn std::error::Error) -> String {
    let mut line = error.to_string();
    for cause in std::iter::successors(error.source(), |cause| cause.source()) {
        let cause = cause.to_string();
        if !line.contains(&cause) {
            line = format!("{line}: {cause}");
        }
    }
    line.replace('\n', " ")
}
