//! The countdown to the beast's next strike.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Millis, Refusal, Timestamp};

/// What a fight's clock shows at one moment.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub(crate) struct ClockReading {
    /// False after a strike by the clock, in a pause, while every chore left is claimed, and after
    /// the fight. True in a Time Stop.
    pub(super) running: bool,
    /// The time to the next strike. It counts down once `frozen_ms` is used up.
    pub(super) left_ms: Millis,
    /// What is left of a Time Stop.
    pub(super) frozen_ms: Millis,
}

impl ClockReading {
    pub(super) fn running_from(left_ms: Millis) -> Self {
        Self { running: true, left_ms, frozen_ms: Millis::ZERO }
    }

    pub(super) fn started(self) -> Self {
        Self { running: true, ..self }
    }

    pub(super) fn stopped(self) -> Self {
        Self { running: false, ..self }
    }

    pub(super) fn extended(self, added: Millis) -> Self {
        Self { left_ms: self.left_ms.plus(added), ..self }
    }

    /// Holding a full `fuse`, or what it held if that is more.
    pub(super) fn refilled(self, fuse: Millis) -> Self {
        Self { left_ms: self.left_ms.max(fuse), ..self }
    }

    pub(super) fn require_running(self) -> Result<Self, Refusal> {
        match self.running {
            true => Ok(self),
            false => Err(Refusal::new("clock_stopped", "The clock is not running.")),
        }
    }
}

/// A reading and when it was taken. Every later reading follows from the two.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Clock {
    pub(super) reading: ClockReading,
    pub(super) read_at: Timestamp,
}

impl Clock {
    pub(super) fn read(self, now: Timestamp) -> ClockReading {
        let ClockReading { running, left_ms, frozen_ms } = self.reading;
        let passed = if running { now.since(self.read_at) } else { Millis::ZERO };
        ClockReading {
            running,
            left_ms: left_ms.minus(passed.minus(frozen_ms)),
            frozen_ms: frozen_ms.minus(passed),
        }
    }

    pub(super) fn strikes_at(self) -> Option<Timestamp> {
        let ClockReading { running, left_ms, frozen_ms } = self.reading;
        running.then(|| self.read_at.plus(frozen_ms).plus(left_ms))
    }

    pub(super) fn postpone(&mut self, slept: Millis) {
        self.read_at = self.read_at.plus(slept);
    }
}
