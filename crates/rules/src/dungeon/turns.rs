//! Game time, cut into turns.

use serde::{Deserialize, Serialize};
use skald_core::{Millis, Timestamp};

/// A turn's number. The first is 1.
pub(super) type Turn = i64;

#[derive(Serialize, Deserialize)]
pub(super) struct Turns {
    /// When the game was made, plus all the time that it has slept.
    origin: Timestamp,
    length: Millis,
}

impl Turns {
    pub(super) fn new(origin: Timestamp, length_ms: i64) -> Self {
        Self { origin, length: Millis::new(length_ms) }
    }

    pub(super) fn length(&self) -> Millis {
        self.length
    }

    pub(super) fn at(&self, now: Timestamp) -> Turn {
        now.since(self.origin).get() / self.length.get().max(1) + 1
    }

    pub(super) fn start_of(&self, turn: Turn) -> Timestamp {
        self.origin.plus(Millis::new((turn - 1).saturating_mul(self.length.get())))
    }

    pub(super) fn postpone(&mut self, slept: Millis) {
        self.origin = self.origin.plus(slept);
    }
}
