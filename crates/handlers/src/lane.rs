//! One caller's queue for long work.

use std::sync::Arc;

use skald_core::{Code, Problem};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::background::cut_off;

/// A caller's long requests wait for one another here, so that they cannot crowd out anyone else's.
pub(crate) struct Lane {
    running: Arc<Semaphore>,
    waiting: Semaphore,
    /// What a request gets when too many are waiting.
    overflow: Code,
}

impl Lane {
    /// For one game token.
    pub(crate) fn of_token() -> Self {
        Self::new(1, 64, Code::RateLimited)
    }

    /// For the admin, who acts for many.
    pub(crate) fn of_admin() -> Self {
        Self::new(4, 256, Code::Unavailable)
    }

    /// For all who show no token.
    pub(crate) fn of_guests() -> Self {
        Self::new(1, 64, Code::Unavailable)
    }

    fn new(running: usize, waiting: usize, overflow: Code) -> Self {
        Self {
            running: Arc::new(Semaphore::new(running)),
            waiting: Semaphore::new(waiting),
            overflow,
        }
    }

    /// Waits for the right to run, first come first served.
    pub(crate) async fn enter(&self) -> Result<OwnedSemaphorePermit, Problem> {
        let full = |_| {
            Problem::new(self.overflow, "Too many long requests are waiting. Try again shortly.")
        };
        let _waiting = self.waiting.try_acquire().map_err(full)?;
        Arc::clone(&self.running).acquire_owned().await.map_err(|_| cut_off())
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn one_runs_some_wait_and_the_rest_are_turned_away() {
        let lane = Lane::new(1, 1, Code::RateLimited);
        let first = lane.enter().await.unwrap();
        let mut second = Box::pin(lane.enter());
        assert!((&mut second).now_or_never().is_none());
        assert!(lane.enter().await.unwrap_err().is(Code::RateLimited));
        drop(first);
        assert!(second.await.is_ok());
    }
}
