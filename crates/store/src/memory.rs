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
pub struct Reservation(
    #[expect(dead_code, reason = "it is only held")] Option<SemaphorePermit<'static>>,
);

/// Waits for room to parse so many bytes. A text that is larger than the budget takes all of it.
pub async fn reserve_memory(text_bytes: usize) -> Reservation {
    if text_bytes <= FREE_BYTES {
        return Reservation(None);
    }
    Reservation(BUDGET.acquire_many(text_bytes.min(BUDGET_BYTES) as u32).await.ok())
}
