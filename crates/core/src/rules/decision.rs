//! What goes into a decision, and what rules give back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CommandOrigin, Dice, Event, Id, Refusal, Revision, Sender, Timestamp};

/// All that a decision depends on, beside the state and the command.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// Who sent the command.
    pub sender: &'a Sender,
    /// The time of the decision.
    pub now: Timestamp,
    /// The record's dice.
    pub dice: &'a Dice,
    /// The revision to decide by.
    pub revision: Revision,
    /// Whether it is being made, or made again.
    pub origin: CommandOrigin,
}

/// What came of a command.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decided {
    /// What happened.
    pub events: Vec<Event>,
    /// Why nothing did.
    pub refused: Option<Refusal>,
}

/// An event as one viewer may know it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Revealed<E> {
    /// The event, less what is hidden from the viewer.
    pub event: E,
    /// The event in words, for this viewer.
    pub line: String,
}

impl<E> Revealed<E> {
    /// `event`, told as `line`.
    pub fn new(event: E, line: String) -> Self {
        Self { event, line }
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "GameOutcome")]
pub struct Outcome {
    /// The actors who won. None is a draw.
    winners: Vec<Id>,
}

impl Outcome {
    /// Nobody won.
    pub const DRAW: Self = Self { winners: Vec::new() };

    /// These actors won.
    pub fn won_by(winners: impl IntoIterator<Item = Id>) -> Self {
        Self { winners: Vec::from_iter(winners) }
    }

    /// The actors who won; none after a draw.
    pub fn winners(&self) -> &[Id] {
        &self.winners
    }
}
