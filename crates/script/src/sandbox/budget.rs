//! What one call of a script may spend.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use cpu_time::ThreadTime;
use skald_core::CommandOrigin;

/// Turns of a loop and calls of a function. They are counted exactly, so every run agrees.
const STEPS: u64 = 2_000_000;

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
    cpu_ms: u64,
}

impl Limits {
    pub(super) const fn of(origin: CommandOrigin) -> Self {
        match origin {
            CommandOrigin::Sender => {
                Self { memory_bytes: 64 << 20, stack_bytes: 512 << 10, polls: 5_000, cpu_ms: 4_000 }
            }
            CommandOrigin::Log => Self {
                memory_bytes: 256 << 20,
                stack_bytes: 1536 << 10,
                polls: 20_000,
                cpu_ms: 60_000,
            },
        }
    }
}

/// What is left to the call that is running. Only the thread that runs it uses this.
pub(super) struct Budget {
    steps: AtomicU64,
    polls: AtomicU64,
    made: Instant,
    /// On the thread's own clock, so that a busy machine fails no call.
    cpu_deadline_ms: AtomicU64,
    /// That clock is slow to read, and cannot have got there before so long after `made`.
    next_look_ms: AtomicU64,
}

impl Budget {
    pub(super) fn new() -> Self {
        let (steps, polls, cpu_deadline_ms, next_look_ms) = Default::default();
        Self { steps, polls, made: Instant::now(), cpu_deadline_ms, next_look_ms }
    }

    pub(super) fn refill(&self, limits: &Limits) {
        self.steps.store(STEPS + 1, Relaxed);
        self.polls.store(limits.polls, Relaxed);
        self.cpu_deadline_ms.store(cpu_ms() + limits.cpu_ms, Relaxed);
        self.next_look_ms.store(self.now_ms() + limits.cpu_ms, Relaxed);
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
        let left = if self.is_late() { 0 } else { account.load(Relaxed).saturating_sub(1) };
        account.store(left, Relaxed);
        left > 0
    }

    fn is_late(&self) -> bool {
        let now_ms = self.now_ms();
        if now_ms < self.next_look_ms.load(Relaxed) {
            return false;
        }
        let left_ms = self.cpu_deadline_ms.load(Relaxed).saturating_sub(cpu_ms());
        self.next_look_ms.store(now_ms + left_ms, Relaxed);
        left_ms == 0
    }

    fn now_ms(&self) -> u64 {
        self.made.elapsed().as_millis() as u64
    }
}

fn cpu_ms() -> u64 {
    ThreadTime::now().as_duration().as_millis() as u64
}
