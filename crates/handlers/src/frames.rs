//! Commands in envelopes, for transports that have no request of their own to put them in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use skald_audit::Receipt;
use skald_core::input::{self, MAX_COMMAND_BYTES};
use skald_core::{GameId, Key, Nonce, Problem, Seen, Version};

use crate::commands::{CommandOptions, CommandRequest, too_large};
use crate::{Answer, Caller, Handlers, Permission};

const MAX_ENVELOPE_BYTES: usize = 1536;
const MAX_FRAME_BYTES: usize = MAX_COMMAND_BYTES + MAX_ENVELOPE_BYTES;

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
    /// The sender's part of the dice. It is no part of the command.
    nonce: Option<Nonce>,
    /// Asks for a receipt for the command's record.
    receipt: Option<bool>,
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
        /// For the command's own record, if it was asked for.
        #[serde(skip_serializing_if = "Option::is_none")]
        receipt: Option<Box<Receipt>>,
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
    /// The version that an applied command brought its game to.
    pub fn version(&self) -> Option<Version> {
        if let Self::Done { version, .. } = self { Some(*version) } else { None }
    }

    fn new(reference: Value, result: Result<Answer, Problem>) -> Self {
        match result {
            Ok(Answer { version, events, receipt }) => {
                Self::Done { reference, version, events, receipt }
            }
            Err(error) => Self::Failed { reference, error },
        }
    }
}

/// The `ref` of a frame that is turned away unread. Nothing else of it is built.
fn reference_of(frame: &[u8]) -> Value {
    #[derive(Deserialize)]
    struct Envelope<'a> {
        #[serde(rename = "ref", borrow)]
        reference: &'a RawValue,
    }
    let found = serde_json::from_slice::<Envelope<'_>>(frame).map(|frame| frame.reference.get());
    let short = found.ok().filter(|text| text.len() <= MAX_ENVELOPE_BYTES);
    short.and_then(|text| input::json(text.as_bytes()).ok()).unwrap_or_default()
}

/// A frame's `ref`, which even a reply to a bad frame carries if it can, and its request.
fn parse_frame(bytes: &[u8]) -> (Value, Result<CommandRequest, Problem>) {
    if bytes.len() > MAX_FRAME_BYTES {
        return (reference_of(bytes), Err(too_large("A command", MAX_COMMAND_BYTES)));
    }
    let mut frame = match input::json(bytes) {
        Ok(frame) => frame,
        Err(problem) => return (Value::Null, Err(problem)),
    };
    let mut take = |field| frame.get_mut(field).map(Value::take).unwrap_or_default();
    let (reference, command) = (take("ref"), take("command"));
    let request = |Frame { key, if_version, nonce, receipt, command: _taken, .. }| CommandRequest {
        command,
        options: CommandOptions {
            key,
            if_version,
            nonce,
            wants_receipt: receipt.unwrap_or_default(),
        },
    };
    (reference, input::typed(&frame, "").map(request))
}

impl Handlers {
    /// Counts and answers a frame that is turned away before it reaches a game.
    pub fn reject(&self, frame: &[u8], error: Problem) -> Reply {
        self.0.metrics.command(None, std::time::Instant::now(), Err(&error));
        Reply::Failed { reference: reference_of(frame), error }
    }

    /// Runs the command in one frame. Await it to its end: unlike [`Self::command`] it has no task
    /// of its own, and the cache and the streams must learn of whatever the store commits.
    pub async fn frame(&self, caller: &Caller, id: GameId, bytes: &[u8]) -> Reply {
        self.frame_as(caller, id, bytes, std::convert::identity).await
    }

    /// The same, with the reply given to `encode` on the thread that made it.
    pub async fn frame_as<T: Send + 'static>(
        &self,
        caller: &Caller,
        id: GameId,
        bytes: &[u8],
        encode: fn(Reply) -> T,
    ) -> T {
        if !self.is_long(id, bytes.len()) {
            return encode(self.run_frame(caller, id, bytes).await);
        }
        let (handlers, sender, frame) = (self.clone(), caller.clone(), bytes.to_vec());
        let work = async move { Ok(encode(handlers.run_frame(&sender, id, &frame).await)) };
        let answered = self.in_background(Some(caller), Box::pin(work)).await;
        answered.unwrap_or_else(|problem| encode(self.reject(bytes, problem)))
    }

    async fn run_frame(&self, caller: &Caller, id: GameId, bytes: &[u8]) -> Reply {
        let (reference, request) =
            match caller.enter(id).and_then(|()| caller.permit(Permission::Play, "send a command"))
            {
                Ok(()) => parse_frame(bytes),
                Err(problem) => (reference_of(bytes), Err(problem)),
            };
        Reply::new(reference, self.execute(caller, id, request).await)
    }
}
