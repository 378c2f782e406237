//! How a request fails.

use skald_core::Problem;

use crate::failure::Failure;

/// A subcommand ends on it as a [`Failure`]; one that retries reads it as a [`Problem`].
#[derive(Debug)]
pub(crate) enum Error {
    /// The server's own refusal.
    Refused(Problem),
    /// No answer, or none that Skald gives.
    Transport(Problem),
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let (Error::Refused(problem) | Error::Transport(problem)) = error;
        problem
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(problem) => {
                Self::failed(format!("{} ({})", problem.detail, problem.code))
            }
            Error::Transport(problem) => Self::failed(problem),
        }
    }
}

/// `error` and what caused it, outermost first.
pub(super) fn causes<'a>(
    error: &'a (dyn std::error::Error + 'static),
) -> impl Iterator<Item = &'a (dyn std::error::Error + 'static)> {
    std::iter::successors(Some(error), |error| error.source())
}

/// The innermost cause, such as "Connection refused". The outer ones only name the layer.
pub(crate) fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    causes(error).last().unwrap_or(error).to_string()
}
