//! Why a file gets no verdict.

use std::fmt;

/// The file is no log that this build reads, is too large, or could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct ReadError {
    /// Where reading stopped, counting from 1.
    pub line: u64,
    /// Why, in words that are safe to print.
    pub reason: String,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Content,
    Size,
    Io,
}

impl ReadError {
    pub(crate) fn new(cause: Cause, line: u64, reason: impl fmt::Display) -> Self {
        Self { line, reason: reason.to_string(), cause }
    }

    /// Whether the file, or one line of it, is past its bound.
    pub fn is_too_large(&self) -> bool {
        self.cause == Cause::Size
    }

    /// Whether the source failed, which says nothing about the file.
    pub fn is_io(&self) -> bool {
        self.cause == Cause::Io
    }
}
