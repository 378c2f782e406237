//! What imports and forks share: long work, on a thread of its own, onto a staged chain.

use std::sync::Arc;
use std::time::Duration;

use skald_core::{Code, Problem};
use skald_store::Staging;

use crate::{Handlers, background};

/// How many imports and forks run at once.
pub(crate) const AT_ONCE: usize = 2;
/// How long another may wait for its turn.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(20);

impl Handlers {
    /// Runs `copy`, which may block, and then deletes whatever it staged and did not publish.
    pub(crate) async fn copy<T: Send + 'static>(
        &self,
        copy: impl AsyncFnOnce(&Self, Staging) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let busy = || {
            Problem::new(Code::Unavailable, "Other imports or forks are running. Try again later.")
        };
        let permit =
            tokio::time::timeout(QUEUE_TIMEOUT, Arc::clone(&self.0.copies).acquire_owned());
        let permit = permit.await.map_err(|_| busy())?;
        let (handlers, tracked) = (self.clone(), self.0.writes.token());
        background::spawn(async move || {
            let _held = (permit, tracked);
            let store = &handlers.0.store;
            let staging = store.stage().await?;
            let chain = staging.chain();
            let copied = copy(&handlers, staging).await;
            // A chain that cannot be deleted now is swept later.
            let _ = store.discard(chain).await;
            copied
        })
        .await?
    }
}
