//! The process's budget for large JSON that is being parsed.
//!
//! As values, JSON takes some twenty times the memory of its text, and one record may have many
//! megabytes. So whoever parses such a text reserves its size first, and waits while others have
//! the budget. A holder must not wait for a game's lock, or reserve again.

use tokio::sync::{Semaphore, SemaphorePermit};

const BUDGET_BYTES: usize = 4 * 1024 * 1024;
/// A text up to this size needs no reservation, and so never waits for a large one.
const FREE_BYTES: usize = 256 * 1024;

static BUDGET: Semaphore = Semaphore::const_new(BUDGET_BYTES);

/// A share of the budget, until it is dropped.
#[must_use]
#[derive(Default)]
pub struct Reservation(Option<SemaphorePermit<'static>>);

impl Reservation {
    /// Trades this for a share of so many bytes, if it is smaller.
    pub(crate) async fn cover(&mut self, text_bytes: usize) {
        let held = self.0.as_ref().map_or(FREE_BYTES, SemaphorePermit::num_permits);
        if held < text_bytes.min(BUDGET_BYTES) {
            self.0 = None;
            *self = reserve_memory(text_bytes).await;
        }
    }
}

/// Waits for room to parse so many bytes. A text that is larger than the budget takes all of it.
pub async fn reserve_memory(text_bytes: usize) -> Reservation {
    if text_bytes <= FREE_BYTES {
        return Reservation(None);
    }
    Reservation(BUDGET.acquire_many(text_bytes.min(BUDGET_BYTES) as u32).await.ok())
}

/// What `read` gives, with room to parse its `size` in bytes. Many may wait for that room, so none
/// keeps its text meanwhile: it is read again.
pub async fn read_with_memory<T, E, Reading: Future<Output = Result<T, E>>>(
    read: impl Fn() -> Reading,
    size: impl Fn(&T) -> usize,
) -> Result<(T, Reservation), E> {
    let found = read().await?;
    let text_bytes = size(&found);
    if text_bytes <= FREE_BYTES {
        return Ok((found, Reservation(None)));
    }
    if let Ok(share) = BUDGET.try_acquire_many(text_bytes.min(BUDGET_BYTES) as u32) {
        return Ok((found, Reservation(Some(share))));
    }
    drop(found);
    let memory = reserve_memory(text_bytes).await;
    Ok((read().await?, memory))
}
