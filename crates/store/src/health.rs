//! Whether the store can do its work.

use std::time::{Duration, Instant};

use crate::sql::Statement;
use crate::{Chain, Result, Store, cells};

/// How long one probe's result stands. Anyone may ask, and must not cause a write each time.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);
/// More than a command's pages, so that a disk with no room for those has none for this.
const PROBE_BYTES: usize = 64 * 1024;

/// When the store was last probed, and what came of it.
pub(crate) type LastProbe = tokio::sync::Mutex<Option<(Instant, Result<()>)>>;

impl Store {
    /// Checks that the database answers now, and took a write within the last second.
    pub async fn check_health(&self) -> Result<()> {
        self.head().await?;
        let mut last = self.last_probe.lock().await;
        if let Some((_, result)) = last.as_ref().filter(|(at, _)| at.elapsed() < PROBE_INTERVAL) {
            return result.clone();
        }
        let chain = Chain::random()?;
        let insert = "INSERT INTO log_snapshots (chain, shape, version, seq, hash, state) VALUES ($1, -1, 0, 0, $2, $3)";
        let probe = vec![
            Statement::new(insert, cells![chain, &[][..], " ".repeat(PROBE_BYTES)]),
            Statement::new(
                "DELETE FROM log_snapshots WHERE chain = $1 AND shape = -1",
                cells![chain],
            ),
        ];
        let result = self.transact(probe).await.map(drop);
        *last = Some((Instant::now(), result.clone()));
        result
    }
}
