//! What the game loop needs of a game, wherever that runs.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::Value;
use skald_core::{Code, Key, Name, Problem, Seen, Version};
use tokio::sync::mpsc;

/// One game, as one player reaches it.
#[async_trait]
pub(super) trait Backend: Send + Sync {
    async fn view(&self) -> Result<View, Problem>;

    /// Sends a command, and gives its events.
    async fn send(&self, command: &Value, key: &Key) -> Result<Vec<Seen>, Problem>;

    /// A page of the events past `after`, and where the next page starts.
    async fn events(&self, after: Version) -> Result<(Vec<Seen>, Version), Problem>;

    /// Passes on every event past `after`, in order, for as long as anyone listens.
    fn subscribe(self: Arc<Self>, after: Version, updates: mpsc::Sender<Update>);

    /// Gives back what was taken to play.
    async fn close(&self);
}

/// A game, and who plays it.
pub(super) struct Player {
    pub(super) backend: Arc<dyn Backend>,
    pub(super) name: CharacterName,
}

/// What to call a character, should one have to be made.
pub(super) enum CharacterName {
    Chosen(Name),
    Suggested(Name),
}

#[derive(Deserialize)]
pub(super) struct View {
    pub(super) kind: String,
    pub(super) version: Version,
    pub(super) state: Value,
}

pub(super) enum Update {
    Event(Seen),
    Disconnected,
    Reconnected,
    /// Nothing more can come: the token was revoked, or the game is gone.
    Ended(Problem),
}

/// Whether the same request may succeed later.
pub(super) fn is_transient(problem: &Problem) -> bool {
    [Code::Unavailable, Code::RateLimited, Code::TimedOut].into_iter().any(|code| problem.is(code))
}

/// How long to wait after `problem`, when `failures` tries have failed before it.
pub(super) fn backoff(problem: &Problem, failures: u32) -> Duration {
    let asked = problem.extra.get("retry_ms").and_then(Value::as_u64);
    Duration::from_millis(asked.unwrap_or(100 << failures.min(5)).clamp(10, 60_000))
}
