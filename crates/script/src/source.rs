//! A script's text, and what is wrong at a place in it.

use std::fmt;
use std::sync::Arc;

use skald_core::{Cause, GameError, Hash};

/// The most bytes that a script may have.
pub const MAX_SCRIPT_BYTES: usize = 1024 * 1024;
/// How much of what a script throws is repeated.
const MESSAGE_CHARS: usize = 1000;

/// A script as it is hashed and stored: with LF line ends and no byte-order mark.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it. A script cannot read this.
    pub file: Arc<str>,
    /// Its text.
    pub text: Arc<str>,
    /// The SHA-256 of its text.
    pub hash: Hash,
}

impl Source {
    /// The script in `file`, whose decoded content is `text`.
    pub fn new(file: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { file: file.into(), hash: Hash::of(&text), text: text.into() }
    }

    pub(crate) fn error(&self, line: Option<usize>, message: impl fmt::Display) -> ScriptError {
        let message = message.to_string().chars().take(MESSAGE_CHARS).collect();
        ScriptError { file: Arc::clone(&self.file), line, message }
    }
}

/// Why a script does not load, or why a call of it failed. It may repeat a game's secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    file: Arc<str>,
    line: Option<usize>,
    message: String,
}

impl ScriptError {
    pub(crate) fn or_at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, message } = self;
        match line {
            Some(line) => write!(f, "{file}:{line}: {message}"),
            None => write!(f, "{file}: {message}"),
        }
    }
}

impl From<ScriptError> for GameError {
    fn from(error: ScriptError) -> Self {
        Self::of(Cause::RulesFailed, error)
    }
}
