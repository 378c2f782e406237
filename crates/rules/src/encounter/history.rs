//! Undo and redo. A step keeps how things were before one command, and only what it touched.

use std::collections::{BTreeMap, VecDeque};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{FoldError, Id, Refusal, Timestamp};

use super::Decision;
use super::difficulty::Edition;
use super::event::{Event, emit};
use super::roster::Seat;
use super::row::Row;
use super::state::{State, Status};
use super::turns::{Marker, Turns};

/// How many commands can be undone.
const DEPTH: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    edition: Edition,
    turns: Turns,
    ended_at: Option<Timestamp>,
    /// None: it was not in the encounter. Boxed, since a map of one has room for eleven.
    seats: BTreeMap<Id, Option<Box<Seat>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Undo,
    Redo,
}

/// What an undo or a redo restores. What it leaves alone is null.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Restored {
    /// The combatants that it changes.
    pub(super) changes: Vec<Change>,
    /// Whose turn it is now.
    pub(super) turn: Option<Marker>,
    /// For a GM, when it moves: whose turn the players are now shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) shown_turn: Option<Marker>,
    /// The rules that now rate the difficulty.
    pub(super) edition: Option<Edition>,
    /// How the encounter now stands.
    pub(super) status: Option<Status>,
}

/// One combatant, restored.
#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "CombatantChange")]
pub(super) struct Change {
    /// Its id.
    pub(super) combatant: Id,
    /// How it was; null if it was not there.
    pub(super) before: Option<Row>,
    /// How it is now; null if it is gone.
    pub(super) after: Option<Row>,
}

impl History {
    fn last(&self, way: Way) -> Option<&Step> {
        if way == Way::Undo { self.done.back() } else { self.undone.last() }
    }
}

impl State {
    /// Opens the step of a new command, which also clears redo.
    pub(super) fn begin_step(&mut self) {
        let Self { edition, ended_at, history, turns, .. } = self;
        history.undone.clear();
        if history.done.len() == DEPTH {
            history.done.pop_front();
        }
        history.done.push_back(Step {
            edition: *edition,
            turns: turns.clone(),
            ended_at: *ended_at,
            seats: BTreeMap::new(),
        });
    }

    /// Notes how a combatant is, before the open step first changes it.
    pub(super) fn remember(&mut self, id: &Id) {
        if let Some(step) = self.history.done.back_mut() {
            step.seats
                .entry(id.clone())
                .or_insert_with(|| self.roster.seat(id).cloned().map(Box::new));
        }
    }

    /// Trades the present for the last step, which so becomes the step that leads back.
    pub(super) fn travel(&mut self, way: Way) -> Result<(), FoldError> {
        let History { done, undone } = &mut self.history;
        let step = if way == Way::Undo { done.pop_back() } else { undone.pop() };
        let mut step = step.ok_or_else(|| FoldError::new("there is no step to restore"))?;
        std::mem::swap(&mut self.edition, &mut step.edition);
        std::mem::swap(&mut self.turns, &mut step.turns);
        std::mem::swap(&mut self.ended_at, &mut step.ended_at);
        for (id, seat) in &mut step.seats {
            *seat = self.roster.reseat(id, seat.take().map(|seat| *seat)).map(Box::new);
        }
        if way == Way::Undo {
            undone.push(step)
        } else {
            done.push_back(step)
        }
        Ok(())
    }
}

fn moved<T: PartialEq>(from: T, to: T) -> Option<T> {
    (from != to).then_some(to)
}

pub(super) fn travel(decision: &mut Decision<'_>, way: Way) -> Result<(), Refusal> {
    let state = decision.state();
    let step = state.history.last(way).ok_or_else(|| match way {
        Way::Undo => Refusal::new("nothing_to_undo", "There is nothing to undo."),
        Way::Redo => Refusal::new("nothing_to_redo", "There is nothing to redo."),
    })?;
    let row = |seat: Option<&Seat>| seat.map(|seat| Row::from(seat.combatant.clone()));
    let change = |(id, seat): (&Id, &Option<Box<Seat>>)| Change {
        combatant: id.clone(),
        before: row(state.roster.seat(id)),
        after: row(seat.as_deref()),
    };
    let restored = Restored {
        changes: step.seats.iter().map(change).collect(),
        turn: moved(&state.turns.real, &step.turns.real).cloned(),
        shown_turn: moved(&state.turns.shown, &step.turns.shown).cloned(),
        edition: moved(state.edition, step.edition),
        status: moved(Status::of(state.ended_at), Status::of(step.ended_at)),
    };
    emit(
        decision,
        if way == Way::Undo { Event::Undone(restored) } else { Event::Redone(restored) },
    );
    Ok(())
}
