//! Commands in envelopes, for transports that have no request of their own to put them in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skald_core::input::{self, MAX_COMMAND_BYTES};
use skald_core::{GameId, Key, Problem, Seen, Version};

use crate::commands::{CommandRequest, too_large};
use crate::{Answer, Caller, Handlers};

/// The most bytes that a frame may have: a command, and room for its envelope.
const MAX_FRAME_BYTES: usize = MAX_COMMAND_BYTES + 1024;

/// A command in its envelope.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    /// Any value. The reply carries it back.
    #[serde(rename = "ref", default)]
    _reference: Value,
    /// The command: `{type, ...}`.
    command: Value,
    /// An idempotency key.
    key: Option<Key>,
    /// Applies the command only at this version.
    if_version: Option<Version>,
}

/// The reply to a [`Frame`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Reply {
    /// The command was applied.
    Done {
        /// The frame's `ref`.
        #[serde(rename = "ref")]
        reference: Value,
        /// The game's version after the command.
        version: Version,
        /// The command's own events, as its sender sees them.
        events: Vec<Seen>,
    },
    /// It was not.
    Failed {
        /// The frame's `ref`; null if the frame could not be read.
        #[serde(rename = "ref")]
        reference: Value,
        /// Why.
        error: Problem,
    },
}

impl Reply {
    fn new(reference: Value, result: Result<Answer, Problem>) -> Self {
        match result {
            Ok(Answer { version, events }) => Self::Done { reference, version, events },
            Err(error) => Self::Failed { reference, error },
        }
    }
}

/// A frame's `ref`, which even a reply to a bad frame carries if it can, and its order.
fn parse_frame(bytes: &[u8]) -> (Value, Result<CommandRequest, Problem>) {
    let mut frame = match input::json(bytes) {
        Ok(frame) => frame,
        Err(problem) => return (Value::Null, Err(problem)),
    };
    let mut take = |field| frame.get_mut(field).map(Value::take).unwrap_or_default();
    let (reference, command) = (take("ref"), take("command"));
    if bytes.len() > MAX_FRAME_BYTES {
        return (reference, Err(too_large("A command", MAX_COMMAND_BYTES)));
    }
    let request = |Frame { key, if_version, command: _taken, .. }| CommandRequest {
        command,
        key,
        if_version,
        _permit: None,
    };
    (reference, input::typed(&frame, "").map(request))
}

impl Handlers {
    /// Counts and answers a frame that is turned away before it reaches a game.
    pub fn reject(&self, frame: &[u8], error: Problem) -> Reply {
        self.0.metrics.command(None, std::time::Instant::now(), Err(&error));
        Reply::Failed { reference: parse_frame(frame).0, error }
    }

    /// Runs the command in one frame. Await it to its end: unlike [`Self::command`] it has no task
    /// of its own, and the cache and the streams must learn of whatever the store commits.
    pub async fn frame(&self, caller: &Caller, id: GameId, bytes: &[u8]) -> Reply {
        let (reference, request) = parse_frame(bytes);
        Reply::new(reference, self.execute(caller, id, self.with_permit(request, bytes)).await)
    }
}
