//! What an encounter's events fold to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::Timestamp;

use super::edition::Edition;
use super::ending::Fallen;
use super::history::History;
use super::marker::Turns;
use super::monsters::Monsters;
use super::roster::Roster;
use crate::nullable::or_default;

/// What an encounter is made from. It starts with nobody in it.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// The rules that rate the difficulty.
    #[serde(default, deserialize_with = "or_default")]
    edition: Edition,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    pub(super) edition: Edition,
    /// Which of the game's encounters this is, from 1.
    pub(super) encounter: u32,
    pub(super) started_at: Timestamp,
    pub(super) ended_at: Option<Timestamp>,
    pub(super) roster: Roster,
    pub(super) turns: Turns,
    /// The enemies that were removed from this encounter while defeated.
    pub(super) fallen: Vec<Fallen>,
    pub(super) monsters: Monsters,
    pub(super) history: History,
}

impl State {
    pub(super) fn new(setup: Setup, now: Timestamp) -> Self {
        let (roster, turns, fallen, monsters, history) = Default::default();
        Self {
            edition: setup.edition,
            encounter: 1,
            started_at: now,
            ended_at: None,
            roster,
            turns,
            fallen,
            monsters,
            history,
        }
    }
}

/// How an encounter stands.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "EncounterStatus")]
pub(super) enum Status {
    /// It is being set up or fought.
    Running,
    /// The GM has ended it.
    Ended,
}

impl Status {
    pub(super) fn of(ended_at: Option<Timestamp>) -> Self {
        if ended_at.is_some() { Self::Ended } else { Self::Running }
    }
}
