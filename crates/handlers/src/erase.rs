//! Erasing a game for good.

use skald_core::{GameId, Problem};

use crate::Handlers;
use crate::access::no_such_game;

impl Handlers {
    /// Erases a game from the log and the projections, and ends its streams. The relay then erases
    /// it from NATS.
    pub async fn erase(&self, id: GameId) -> Result<(), Problem> {
        let handlers = self.clone();
        self.run_to_completion(async move {
            let shared = &handlers.0;
            let mut guard = shared.cache.lock(id).await?;
            guard.slot.take();
            let erased = shared.store.erase(id).await;
            drop(guard);
            // Also after a failure, which may hide a commit.
            shared.authenticator.forget(id);
            let told = shared.hub.refresh(&shared.store, &[id]).await;
            let chain = erased?.ok_or_else(|| no_such_game(id))?;
            Ok(shared.store.clear(id, chain).await.and(told)?)
        })
        .await
    }
}
