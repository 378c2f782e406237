//! The ways in which a request can fail.
#![expect(clippy::disallowed_types, reason = "serde derives float visitors for `flatten`")]

use std::borrow::Cow;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const NEEDS_NEWER: &str = "This game needs a newer Skald than this node runs";

/// The rules' "no" to a command. It is logged, and changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Refusal {
    /// The rule's own code, such as `hp_full`.
    pub code: Cow<'static, str>,
    /// Why, in a sentence fit to show a person.
    pub detail: String,
    /// What else a client needs, such as `retry_ms`.
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

impl Refusal {
    /// A refusal with no extra fields.
    pub fn new(code: &'static str, detail: impl Into<String>) -> Self {
        Self { code: code.into(), detail: detail.into(), extra: Map::new() }
    }

    /// This refusal with one more field.
    #[must_use]
    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.extra.insert(field.to_owned(), value.into());
        self
    }
}

/// An event that does not fit the state that it is applied to. Only a damaged log or a bug gives one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FoldError(String);

impl FoldError {
    /// Says what does not fit.
    pub fn new(reason: impl fmt::Display) -> Self {
        Self(reason.to_string())
    }
}

/// Why one game cannot go on here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct GameError {
    /// What sort of trouble it is.
    pub cause: Cause,
    reason: String,
}

/// The sorts of [`GameError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Its log is damaged, or its rules failed.
    Broken,
    /// A newer build has written to it. Another node may well serve it.
    Newer,
    /// A command gave a record that could not be read back.
    TooLarge,
    /// Its script threw, or spent its budget. The reason may hold a secret.
    RulesFailed,
    /// The script that it pins is not at hand.
    NoScript,
    /// Its script cannot be fetched just now.
    Unavailable,
}

impl GameError {
    /// Says why the game is [broken](Cause::Broken).
    pub fn new(reason: impl fmt::Display) -> Self {
        Self::of(Cause::Broken, reason)
    }

    /// Says why, for any `cause`.
    pub fn of(cause: Cause, reason: impl fmt::Display) -> Self {
        Self { cause, reason: reason.to_string() }
    }

    /// This error, having happened at `place`.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self::of(self.cause, format!("{place}, {self}"))
    }
}

impl From<FoldError> for GameError {
    fn from(error: FoldError) -> Self {
        Self::new(error)
    }
}

/// The failures that are not a rule's refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Code {
    /// The request is wrong in itself.
    Invalid,
    /// No token, or an unknown or revoked one.
    Unauthorized,
    /// The sender may not.
    Forbidden,
    /// No such game, route or version.
    NotFound,
    /// The route does not take this method.
    MethodNotAllowed,
    /// The request did not arrive in time.
    TimedOut,
    /// An import differs from the stored game.
    Diverged,
    /// An import is of a game that was erased.
    Erased,
    /// A cursor is past the end of the log.
    Ahead,
    /// The game is not at `if_version`.
    VersionMismatch,
    /// Past a limit in bytes.
    TooLarge,
    /// The idempotency key was used for another command.
    KeyReused,
    /// The WebSocket version is not 13.
    UpgradeRequired,
    /// An import failed its audit.
    BadLog,
    /// Too many requests or refusals.
    RateLimited,
    /// The game cannot be loaded, or its rules failed.
    GameBroken,
    /// The game's script failed. Nothing was logged.
    RulesFailed,
    /// The database is away, or the server is full or stopping.
    Unavailable,
}

impl Code {
    const fn parts(self) -> (u16, &'static str) {
        match self {
            Self::Invalid => (400, "invalid"),
            Self::Unauthorized => (401, "unauthorized"),
            Self::Forbidden => (403, "forbidden"),
            Self::NotFound => (404, "not_found"),
            Self::MethodNotAllowed => (405, "method_not_allowed"),
            Self::TimedOut => (408, "timed_out"),
            Self::Diverged => (409, "diverged"),
            Self::Erased => (409, "erased"),
            Self::Ahead => (409, "ahead"),
            Self::VersionMismatch => (412, "version_mismatch"),
            Self::TooLarge => (413, "too_large"),
            Self::KeyReused => (422, "key_reused"),
            Self::BadLog => (422, "bad_log"),
            Self::UpgradeRequired => (426, "upgrade_required"),
            Self::RateLimited => (429, "rate_limited"),
            Self::GameBroken => (500, "game_broken"),
            Self::RulesFailed => (500, "rules_failed"),
            Self::Unavailable => (503, "unavailable"),
        }
    }
}

/// An error as RFC 9457 shapes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct Problem {
    /// `urn:skald:problem:` and the code.
    #[serde(rename = "type")]
    uri: Box<str>,
    /// The code in words.
    title: Box<str>,
    /// The HTTP status.
    pub status: u16,
    /// What a program branches on.
    pub code: Cow<'static, str>,
    /// The cause, in a sentence fit to show a person.
    pub detail: String,
    /// What else a client needs, such as `retry_ms`.
    #[serde(flatten)]
    pub extra: Map<String, Value>,
    /// A cause that is for the operator and a GM alone.
    #[serde(skip)]
    withheld: Option<Box<GameError>>,
}

impl Problem {
    /// A problem with one of Skald's own codes.
    #[doc(hidden)]
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let (status, code) = code.parts();
        Self { status, ..Refusal::new(code, detail).into() }
    }

    /// 400: the request is wrong in itself. `detail` names the field and the value.
    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Code::Invalid, detail)
    }

    /// 403: the sender may not.
    pub fn forbidden(detail: impl Into<String>) -> Self {
        Self::new(Code::Forbidden, detail)
    }

    /// 404: no such thing.
    #[doc(hidden)]
    pub fn not_found(detail: impl Into<String>) -> Self {
        Self::new(Code::NotFound, detail)
    }

    /// This problem with one more field.
    #[must_use]
    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.extra.insert(field.to_owned(), value.into());
        self
    }

    /// The cause in full, whoever it may be told to.
    #[doc(hidden)]
    pub fn cause(&self) -> &str {
        self.withheld.as_ref().map_or(&self.detail, |error| &error.reason)
    }

    /// This problem as someone gets it who may know every secret of the game.
    #[doc(hidden)]
    #[must_use]
    pub fn disclosed(self) -> Self {
        match &self.withheld {
            Some(error) => Self { detail: format!("The rules failed at {error}"), ..self },
            None => self,
        }
    }

    /// Whether this node will never do what was asked, though an upgraded one would.
    #[doc(hidden)]
    pub fn needs_newer_node(&self) -> bool {
        self.detail.starts_with(NEEDS_NEWER) && self.is(Code::Unavailable)
    }

    /// Whether this problem has `code`.
    #[doc(hidden)]
    pub fn is(&self, code: Code) -> bool {
        code.parts() == (self.status, &self.code)
    }
}

impl From<Refusal> for Problem {
    fn from(Refusal { code, detail, extra }: Refusal) -> Self {
        let mut title = code.replace('_', " ");
        if let Some(first) = title.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        let uri = format!("urn:skald:problem:{code}").into();
        Self { uri, title: title.into(), status: 409, code, detail, extra, withheld: None }
    }
}

impl From<GameError> for Problem {
    fn from(error: GameError) -> Self {
        match error.cause {
            Cause::Broken | Cause::NoScript => {
                Self::new(Code::GameBroken, format!("This game cannot go on: {error}."))
            }
            Cause::Newer => Self::new(Code::Unavailable, format!("{NEEDS_NEWER}: {error}.")),
            Cause::RulesFailed => {
                let problem = Self::new(
                    Code::RulesFailed,
                    "The game's rules failed, and nothing has changed.",
                );
                Self { withheld: Some(Box::new(error)), ..problem }
            }
            Cause::Unavailable => Self::new(Code::Unavailable, format!("Try again: {error}.")),
            Cause::TooLarge => Self::new(Code::TooLarge, format!("Nothing was stored: {error}.")),
        }
    }
}

impl From<FoldError> for Problem {
    fn from(error: FoldError) -> Self {
        GameError::from(error).into()
    }
}
