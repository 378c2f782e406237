//! Commits batches of events to one set of tables, each together with its position.

use hashlink::LinkedHashMap;
use skald_core::{FeedEvent, GameId, Position};
use skald_store::{FeedPage, Result, Store};

use crate::cache::Cache;
use crate::fold::Fold;
use crate::rows::{Rows, Target};

/// A batch whose rows pass this size is cut short, which bounds its memory and its transaction.
const BATCH_BYTES: usize = 16 * 1024 * 1024;

/// Once a commit has failed or was refused this is ahead of its tables: drop it, and resume.
pub(crate) struct Projector<'a> {
    store: &'a Store,
    target: Target,
    cache: Cache,
    position: Position,
}

impl<'a> Projector<'a> {
    /// Goes on from where `target` stands.
    pub(crate) async fn resume(store: &'a Store, target: &Target) -> Result<Self> {
        let position = store.cursor(target.cursor).await?;
        Ok(Self { store, target: target.clone(), cache: Cache::default(), position })
    }

    pub(crate) fn position(&self) -> Position {
        self.position
    }

    /// Commits `batch`, or the first part of it. False: another process has moved the cursor.
    pub(crate) async fn commit(&mut self, mut batch: FeedPage) -> Result<bool> {
        let rows = loop {
            match self.project(&batch.events).await? {
                Some(rows) => break rows,
                None => batch.events.truncate(batch.events.len().div_ceil(4)),
            }
            batch.next = batch.events.last().map_or(batch.next, |last| last.position);
        };
        // The cursor comes first, so that rival writers queue for it and cannot deadlock on rows.
        let mut statements = vec![self.target.cursor.advance(self.position, batch.next)];
        statements.extend(rows.statements);
        self.position = batch.next;
        let committed = self.store.transact(statements).await?;
        // A batch that was under way during an erasure may have written the game's rows again.
        if rows.erases {
            self.store.purge_deleted().await?;
        }
        Ok(committed)
    }

    /// The rows that `events` change. None: they are too large for one batch.
    async fn project(&mut self, events: &[FeedEvent]) -> Result<Option<Rows>> {
        let mut by_game = LinkedHashMap::<GameId, Vec<&FeedEvent>>::new();
        for event in events {
            by_game.entry(event.game).or_insert_with(Vec::new).push(event);
        }
        let mut rows = Rows::new(self.target.clone());
        for (id, events) in by_game {
            if rows.bytes > BATCH_BYTES {
                self.cache = Cache::default();
                return Ok(None);
            }
            let entry = Fold::new(self.store, &mut rows, id).run(self.cache.take(id), &events);
            self.cache.put(id, entry.await?);
            // Commands share these threads.
            tokio::task::coop::consume_budget().await;
        }
        Ok(Some(rows))
    }
}
