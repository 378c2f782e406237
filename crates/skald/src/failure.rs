//! How a subcommand ends badly: one line, and an exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use skald_core::printable;

#[derive(Debug)]
pub(crate) struct Failure {
    status: u8,
    cause: Option<String>,
}

impl Failure {
    /// Status 1: the thing that was asked for failed.
    pub(crate) fn failed(cause: impl Display) -> Self {
        Self { status: 1, cause: Some(cause.to_string()) }
    }

    /// Status 2: wrong usage, or input that cannot be read.
    pub(crate) fn usage(cause: impl Display) -> Self {
        Self { status: 2, cause: Some(cause.to_string()) }
    }

    /// An end with nothing to add to what was printed.
    pub(crate) fn silent(status: u8) -> Self {
        Self { status, cause: None }
    }

    /// Output that could not be written. A reader that has had enough, like `head`, is no failure.
    pub(crate) fn unwritten(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::silent(0),
            _ => Self::failed(format!("cannot write the output: {error}")),
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        if let Some(cause) = &self.cause {
            let _ = writeln!(io::stderr(), "skald: {}", printable(cause));
        }
        ExitCode::from(self.status)
    }
}

impl From<skald_store::Error> for Failure {
    fn from(error: skald_store::Error) -> Self {
        match error {
            skald_store::Error::BadUrl(_) => Self::usage(error),
            _ => Self::failed(error),
        }
    }
}
