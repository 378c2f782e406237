//! Why a WebSocket closes, and how the client is told.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, close_code};
use skald_core::Problem;
use tungstenite::Error;

/// What RFC 6455 leaves of a close frame for the reason.
const MAX_REASON_BYTES: usize = 123;

#[derive(Debug)]
pub(super) enum CloseReason {
    /// The client closed, or the connection broke.
    Gone,
    Stopping,
    TooSlow,
    Silent,
    TooLarge,
    NotUtf8,
    Malformed,
    /// The subscription failed.
    Problem(Box<Problem>),
}

impl CloseReason {
    pub(super) fn frame(&self) -> Option<CloseFrame> {
        let (code, reason) = match self {
            Self::Gone => return None,
            Self::Stopping => (close_code::AWAY, "stopping: Reconnect with `after`.".into()),
            Self::TooSlow => (close_code::AGAIN, "too_slow: Reconnect with `after`.".into()),
            Self::Silent => (close_code::AGAIN, "silent: Pings went unanswered.".into()),
            Self::TooLarge => (close_code::SIZE, "too_large: A frame is over the limit.".into()),
            Self::NotUtf8 => (close_code::INVALID, "invalid: A text frame is not UTF-8.".into()),
            Self::Malformed => (close_code::PROTOCOL, "invalid: A frame breaks RFC 6455.".into()),
            Self::Problem(problem) => {
                let code = match problem.status {
                    429 | 503 => close_code::AGAIN,
                    ..500 => close_code::POLICY,
                    _ => close_code::ERROR,
                };
                let mut reason = format!("{}: {}", problem.code, problem.detail);
                reason.truncate(reason.floor_char_boundary(MAX_REASON_BYTES));
                (code, reason)
            }
        };
        Some(CloseFrame { code, reason: reason.into() })
    }

    /// How long the client gets to read the reason and close in turn.
    pub(super) fn close_timeout(&self) -> Duration {
        Duration::from_secs(if matches!(self, Self::TooSlow | Self::Silent) { 45 } else { 2 })
    }
}

impl From<Problem> for CloseReason {
    fn from(problem: Problem) -> Self {
        Self::Problem(Box::new(problem))
    }
}

/// A failure to read.
impl From<axum::Error> for CloseReason {
    fn from(error: axum::Error) -> Self {
        match error.into_inner().downcast_ref() {
            Some(Error::Capacity(_)) => Self::TooLarge,
            Some(Error::Utf8(_)) => Self::NotUtf8,
            Some(Error::Protocol(_)) => Self::Malformed,
            _ => Self::Gone,
        }
    }
}

#[cfg(test)]
mod tests {
    use skald_core::Code;

    use super::*;

    #[test]
    fn a_close_code_says_whether_to_come_back() {
        let code = |code| CloseReason::from(Problem::new(code, "No.")).frame().unwrap().code;
        let codes = [Code::Unauthorized, Code::NotFound, Code::Unavailable, Code::GameBroken];
        assert_eq!(codes.map(code), [1008, 1008, 1013, 1011]);
    }

    #[test]
    fn a_long_reason_is_cut_between_characters() {
        let reason =
            CloseReason::from(Problem::not_found("🐉".repeat(99) + "!")).frame().unwrap().reason;
        assert!(reason.starts_with("not_found: 🐉") && reason.len() <= MAX_REASON_BYTES);
    }
}
