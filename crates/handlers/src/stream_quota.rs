//! How many of a server's connections streams may keep open, so that no token or game takes all.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use skald_core::{Code, GameId, Id, Problem};

use crate::lock;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Owner {
    Token(GameId, Id),
    Game(GameId),
    Everyone,
}

impl Owner {
    /// Its share of `connections`, and what a stream past that gets.
    fn limit(&self, connections: usize) -> (usize, Code, &'static str) {
        match self {
            Self::Token(..) => (connections / 3, Code::RateLimited, "This token"),
            Self::Game(_) => (connections / 2, Code::RateLimited, "This game"),
            Self::Everyone => (connections / 10 * 9, Code::Unavailable, "The server"),
        }
    }
}

pub(crate) struct StreamQuota {
    connections: AtomicUsize,
    open: Mutex<HashMap<Owner, usize>>,
}

impl Default for StreamQuota {
    fn default() -> Self {
        Self { connections: usize::MAX.into(), open: Mutex::default() }
    }
}

/// One open stream, until this is dropped.
pub(crate) struct StreamPermit(Arc<StreamQuota>, Vec<Owner>);

impl StreamQuota {
    pub(crate) fn set_connections(&self, connections: usize) {
        self.connections.store(connections, Relaxed);
    }

    /// Counts a stream of `game`. The admin has no `token`, and no limit but the server's.
    pub(crate) fn open(
        self: &Arc<Self>,
        game: GameId,
        token: Option<&Id>,
    ) -> Result<StreamPermit, Problem> {
        let own = token.map(|token| [Owner::Token(game, token.clone()), Owner::Game(game)]);
        let owners = Vec::from_iter(own.into_iter().flatten().chain([Owner::Everyone]));
        let mut open = lock(&self.open);
        for owner in &owners {
            let (most, code, who) = owner.limit(self.connections.load(Relaxed));
            if open.get(owner).is_some_and(|count| *count >= most) {
                return Err(Problem::new(
                    code,
                    format!("{who} has its most open streams, {most}."),
                ));
            }
        }
        owners.iter().for_each(|owner| *open.entry(owner.clone()).or_default() += 1);
        Ok(StreamPermit(Arc::clone(self), owners))
    }
}

impl Drop for StreamPermit {
    fn drop(&mut self) {
        let mut open = lock(&self.0.open);
        for owner in self.1.drain(..) {
            if let Entry::Occupied(mut count) = open.entry(owner) {
                *count.get_mut() -= 1;
                if *count.get() == 0 {
                    count.remove();
                }
            }
        }
    }
}
