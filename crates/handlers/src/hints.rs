//! Guesses whether a command had better ask the store before it is decided.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use skald_core::Key;

/// How far a try trusts the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// It reads nothing, and leaves it to the append to notice a stale cache, a revoked token or a
    /// used key.
    Optimistic,
    /// It asks the store first.
    Pessimistic,
}

/// Reasons to expect that an optimistic try would fail, which costs a reload. They only save work.
#[derive(Default)]
pub(crate) struct Hints {
    /// The game was just loaded, so any key may be a retry from before.
    cold: bool,
    /// The append would not notice every used key.
    pub(crate) has_unchecked_keys: bool,
    recent_keys: VecDeque<u64>,
    lost_a_race: Option<Instant>,
}

impl Hints {
    const KEYS: usize = 32;
    const RACE: Duration = Duration::from_secs(5);

    pub(crate) fn cold() -> Self {
        Self { cold: true, ..Self::default() }
    }

    pub(crate) fn note_lost_race(&mut self) {
        self.lost_a_race = Some(Instant::now());
    }

    /// Notes `key`, and says how to first try the command that has it.
    pub(crate) fn strategy_for(&mut self, key: Option<&Key>) -> Strategy {
        if self.expects_conflict(key) { Strategy::Pessimistic } else { Strategy::Optimistic }
    }

    fn expects_conflict(&mut self, key: Option<&Key>) -> bool {
        let contended = self.lost_a_race.is_some_and(|at| at.elapsed() < Self::RACE);
        let Some(key) = key else { return contended };
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(key);
        let seen = self.recent_keys.contains(&key);
        self.recent_keys.truncate(Self::KEYS - 1);
        self.recent_keys.push_front(key);
        std::mem::take(&mut self.cold) || seen || contended || self.has_unchecked_keys
    }
}
