//! What one call of a script may spend.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use skald_core::CommandOrigin;

/// Turns of a loop and calls of a function. They are counted exactly, so every run agrees.
const STEPS: u64 = 5_000_000;

/// The message of the error that a spent budget throws.
pub(super) const SPENT: &str = "the call has spent its budget of steps";

/// The bounds that cannot be counted exactly.
///
/// A call that passes one is never logged, so an audit only has to allow whatever a server did. It
/// has several times the room, which covers the difference between builds and machines.
pub(super) struct Limits {
    pub(super) memory_bytes: usize,
    pub(super) stack_bytes: usize,
    /// QuickJS polls once in 10,000 jumps, and so within a regular expression too.
    polls: u64,
    /// For steps that are each slow, such as products of huge integers.
    time: Duration,
}

impl Limits {
    pub(super) const fn of(origin: CommandOrigin) -> Self {
        match origin {
            CommandOrigin::Sender => Self {
                memory_bytes: 64 << 20,
                stack_bytes: 512 << 10,
                polls: 5_000,
                time: Duration::from_secs(4),
            },
            CommandOrigin::Log => Self {
                memory_bytes: 256 << 20,
                stack_bytes: 1536 << 10,
                polls: 20_000,
                time: Duration::from_secs(60),
            },
        }
    }
}

/// What is left to the call that is running. Only the thread that runs it uses this.
pub(super) struct Budget {
    steps: AtomicU64,
    polls: AtomicU64,
    made: Instant,
    /// Since `made`.
    deadline_ms: AtomicU64,
}

impl Budget {
    pub(super) fn new() -> Self {
        Self { steps: 0.into(), polls: 0.into(), made: Instant::now(), deadline_ms: 0.into() }
    }

    pub(super) fn refill(&self, limits: &Limits) {
        self.steps.store(STEPS + 1, Relaxed);
        self.polls.store(limits.polls, Relaxed);
        self.deadline_ms.store(self.now_ms() + limits.time.as_millis() as u64, Relaxed);
    }

    /// Spends a step, and says whether the call may go on.
    pub(super) fn step(&self) -> bool {
        self.spend(&self.steps)
    }

    /// Spends a poll, and says whether the call may go on.
    pub(super) fn poll(&self) -> bool {
        self.spend(&self.polls)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.steps.load(Relaxed) == 0 || self.polls.load(Relaxed) == 0
    }

    fn spend(&self, account: &AtomicU64) -> bool {
        let is_late = self.now_ms() > self.deadline_ms.load(Relaxed);
        let left = if is_late { 0 } else { account.load(Relaxed).saturating_sub(1) };
        account.store(left, Relaxed);
        left > 0
    }

    fn now_ms(&self) -> u64 {
        self.made.elapsed().as_millis() as u64
    }
}
