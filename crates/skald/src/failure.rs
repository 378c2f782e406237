//! How a subcommand ends badly: one line, and an exit status.

use std::fmt::Display;
use std::process::ExitCode;

use skald_core::printable;

#[derive(Debug)]
pub(crate) struct Failure {
    status: u8,
    cause: String,
}

impl Failure {
    /// Status 1: the thing that was asked for failed.
    pub(crate) fn failed(cause: impl Display) -> Self {
        Self { status: 1, cause: cause.to_string() }
    }

    /// Status 2: wrong usage, or input that cannot be read.
    pub(crate) fn usage(cause: impl Display) -> Self {
        Self { status: 2, cause: cause.to_string() }
    }

    pub(crate) fn report(self) -> ExitCode {
        eprintln!("skald: {}", printable(&self.cause));
        ExitCode::from(self.status)
    }
}

impl From<skald_store::Error> for Failure {
    fn from(error: skald_store::Error) -> Self {
        Self::failed(error)
    }
}
