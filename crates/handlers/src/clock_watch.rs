//! Notices that the server's clock has jumped, and finds the deadlines that this has stranded.

use std::time::{Duration, Instant};

use skald_core::{CLOCK_TOLERANCE, GameId, Problem, Timestamp};
use skald_store::wall_clock;
use tokio::time::sleep;

use crate::Handlers;

const INTERVAL: Duration = Duration::from_millis(500);
/// Another node's clock may have jumped, which this one cannot see.
const RESCUE_INTERVAL: Duration = Duration::from_secs(300);
const PAGE: usize = 256;

impl Handlers {
    /// Runs for ever. The clock may also have gone back while no server ran.
    pub(crate) async fn watch_clock(&self) {
        let (mut wall, mut instant, mut may_be_stranded) = (wall_clock(), Instant::now(), true);
        let mut rescued = Instant::now();
        loop {
            if self.0.store.is_shared() && rescued.elapsed() > RESCUE_INTERVAL {
                (may_be_stranded, rescued) = (true, Instant::now());
            }
            may_be_stranded = may_be_stranded && self.rescue_deadlines().await.is_err();
            sleep(INTERVAL).await;
            let elapsed_ms = i64::try_from(instant.elapsed().as_millis()).unwrap_or(i64::MAX);
            let expected_ms = wall.unix_ms().saturating_add(elapsed_ms);
            (wall, instant) = (wall_clock(), Instant::now());
            let by_ms = wall.unix_ms() - expected_ms;
            if by_ms.abs() > CLOCK_TOLERANCE.get() {
                tracing::warn!(by_ms, "the clock has jumped");
                may_be_stranded |= by_ms < 0;
            }
        }
    }

    /// Sets anew the deadline of each game whose last record lies in the clock's future.
    async fn rescue_deadlines(&self) -> Result<(), Problem> {
        let mut after = (GameId::from_bits(0), wall_clock());
        loop {
            let page = self.0.store.deadlines_after(after, PAGE).await?;
            let Some(last) = page.last() else { return Ok(()) };
            after = *last;
            for (id, due) in page {
                if self.last_written(id).await? > Some(wall_clock().plus(CLOCK_TOLERANCE)) {
                    self.tick(id, due)
                        .await
                        .or_else(|p| if p.needs_newer_node() { Ok(()) } else { Err(p) })?;
                }
            }
        }
    }

    async fn last_written(&self, id: GameId) -> Result<Option<Timestamp>, Problem> {
        let Some(game) = self.0.store.game(id).await? else { return Ok(None) };
        Ok(self.0.store.last_stamp(&game).await?.map(|stamp| stamp.at))
    }
}
