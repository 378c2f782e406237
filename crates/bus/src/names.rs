//! What things are called on NATS.

use std::str::FromStr;
use std::sync::Arc;

use skald_core::{FeedEvent, GameId, quoted};

/// The word that one installation's subjects, stream and queue group are named by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prefix(Arc<str>);

impl Default for Prefix {
    fn default() -> Self {
        Self("skald".into())
    }
}

/// Lower case alone, so that two prefixes never share a stream's name.
impl FromStr for Prefix {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
        match (1..=32).contains(&text.len()) && text.chars().all(is_plain) {
            true => Ok(Self(text.into())),
            false => Err(format!("must be 1 to 32 of a-z, 0-9, - and _, not {}", quoted(text))),
        }
    }
}

impl Prefix {
    /// The name of the service and of its queue group.
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn stream(&self) -> String {
        format!("{}_EVENTS", self.0.to_ascii_uppercase())
    }

    pub(crate) fn all_events(&self) -> String {
        format!("{}.events.>", self.0)
    }

    pub(crate) fn events_of(&self, game: GameId) -> String {
        format!("{}.events.*.{game}.*", self.0)
    }

    pub(crate) fn event(&self, FeedEvent { kind, game, event, .. }: &FeedEvent) -> String {
        format!("{}.events.{kind}.{game}.{}", self.0, event.name)
    }

    /// With `>`, so that a subject that has too many parts is answered too.
    pub(crate) fn all_commands(&self) -> String {
        format!("{}.commands.>", self.0)
    }
}
