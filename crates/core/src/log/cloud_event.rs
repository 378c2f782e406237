//! An event as other services get it: CloudEvents 1.0, in structured JSON.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Event, GameId, Hash, Position, Timestamp, TraceContext, TraceParent, Version, json_string,
    quoted,
};

/// An event that is too large for a message keeps a line of up to this length.
const SHORT_LINE_BYTES: usize = 256;

/// An event with its place in the log of all games.
#[derive(Clone, Debug, PartialEq)]
pub struct FeedEvent {
    /// Its place among the events of all games.
    pub position: Position,
    /// Its game.
    pub game: GameId,
    /// The name of the game's kind.
    pub kind: String,
    /// The game's version after it.
    pub version: Version,
    /// When it happened.
    pub at: Timestamp,
    /// Who caused it, as [`Sender`](crate::Sender) displays.
    pub sender: String,
    /// Whether it is imported or forked history.
    pub imported: bool,
    /// The trace of the request that caused it.
    pub trace: Option<TraceContext>,
    /// The event, with nothing hidden.
    pub event: Event,
    /// The script of its record, if it was read from the log of a scripted game.
    pub script: Option<Hash>,
    /// The event in the GM's words, on one line, once its kind has been asked.
    pub line: Option<String>,
}

/// A number that sorts as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Padded(u64);

impl fmt::Display for Padded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:020}", self.0)
    }
}

impl FromStr for Padded {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self).map_err(|_| format!("must be digits, not {}", quoted(text)))
    }
}

json_string!(Padded, {"type": "string", "pattern": "^[0-9]{20}$"});

/// An event in the CloudEvents 1.0 JSON format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CloudEvent {
    /// Always `1.0`.
    specversion: String,
    /// `<game id>:<version>`.
    id: String,
    /// `/skald/games/<game id>`.
    source: String,
    /// `skald.<kind>.<EventType>`.
    #[serde(rename = "type")]
    name: String,
    /// When it happened.
    time: Timestamp,
    /// `urn:skald:<kind>:<EventType>:1`.
    dataschema: String,
    /// The game's version after it, zero-padded to 20 digits.
    sequence: Padded,
    /// Its place among the events of all games, zero-padded to 20 digits.
    position: Padded,
    /// Who caused it: `admin`, `gm`, `clock` or `player:<actor>`.
    sender: String,
    /// The event in the GM's words, on one line. Absent if the server lacks its rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    line: Option<String>,
    /// True on imported or forked history, which must not be rewarded again; else absent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    imported: bool,
    /// The W3C trace context of the request that caused it, if that had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    traceparent: Option<TraceParent>,
    /// The `tracestate` that came with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tracestate: Option<String>,
    /// The event's fields, with nothing hidden. Absent when `dataref` is there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    data: Option<Value>,
    /// Where the gateway has an event that is too large for a message.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dataref: Option<String>,
}

impl From<FeedEvent> for CloudEvent {
    fn from(published: FeedEvent) -> Self {
        let FeedEvent {
            position,
            game,
            kind,
            version,
            at,
            sender,
            imported,
            trace,
            event,
            line,
            script: _,
        } = published;
        Self {
            specversion: "1.0".into(),
            id: format!("{game}:{version}"),
            source: format!("/skald/games/{game}"),
            name: format!("skald.{kind}.{}", event.name),
            time: at,
            dataschema: format!("urn:skald:{kind}:{}:1", event.name),
            sequence: Padded(version.get()),
            position: Padded(position.get()),
            sender,
            line,
            imported,
            traceparent: trace.as_ref().map(|trace| trace.parent),
            tracestate: trace.and_then(|trace| trace.state).map(|state| state.to_string()),
            data: Some(event.data),
            dataref: None,
        }
    }
}

impl CloudEvent {
    /// Its place among the events of all games.
    pub fn position(&self) -> Position {
        Position::new(self.position.0)
    }

    /// Its game, if it is Skald's.
    pub fn game(&self) -> Option<GameId> {
        self.source.strip_prefix("/skald/games/")?.parse().ok()
    }

    /// This event with a pointer into `/v1/events` in place of its data.
    #[must_use]
    pub fn without_data(self) -> Self {
        let dataref = format!("/v1/events?after={}&limit=1", self.position.0.saturating_sub(1));
        let line = self.line.clone().filter(|line| line.len() <= SHORT_LINE_BYTES);
        Self { data: None, dataref: Some(dataref), line, ..self }
    }

    /// Whether `other` is this event, though it may have less of its data, or other words.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let bare = |event: &Self| Self { line: None, ..event.clone().without_data() };
        bare(self) == bare(other)
    }

    /// The event that this was made from, unless its data was left out or it is not Skald's.
    pub fn into_feed_event(self) -> Option<FeedEvent> {
        let (kind, name) = self.name.strip_prefix("skald.")?.split_once('.')?;
        Some(FeedEvent {
            position: self.position(),
            game: self.game()?,
            kind: kind.to_owned(),
            version: Version::new(self.sequence.0),
            at: self.time,
            sender: self.sender,
            imported: self.imported,
            trace: self
                .traceparent
                .map(|parent| TraceContext { parent, state: self.tracestate.map(Into::into) }),
            event: Event { data: self.data?, name: name.to_owned() },
            script: None,
            line: self.line,
        })
    }
}
