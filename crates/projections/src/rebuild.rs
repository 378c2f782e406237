//! Makes the tables anew from the log, out of sight, and then puts the rows in place at once.

use std::time::Duration;

use skald_core::{Kinds, Position};
use skald_store::{Error, Lease, Result, Store};
use tokio::time::sleep;

use crate::batches::logged;
use crate::projector::Projector;
use crate::rows::Target;

/// Rebuilds the tables, and gives the position that they then stand at. `progress` hears the
/// position reached and the one to reach.
///
/// Readers see the old rows until they see all the new ones. A server may go on projecting
/// meanwhile, and a rebuild that is cut short changes nothing.
pub async fn rebuild(
    store: &Store,
    kinds: &Kinds,
    mut progress: impl FnMut(Position, Position),
) -> Result<Position> {
    let _lease = lease(store).await?;
    let (live, shadow) = (Target::live(kinds), Target::shadow(kinds));
    store
        .transact([shadow.cursor.set(Position::ZERO)].into_iter().chain(shadow.clear()).collect())
        .await?;
    let mut projector = Projector::resume(store, &shadow).await?;
    let mut goal = store.head().await?;
    loop {
        progress(projector.position(), goal.max(projector.position()));
        let position = projector.position();
        if position < goal {
            let batch = logged(store, position).await?;
            if batch.next == position {
                return Err(Error::Unavailable(format!("the log ends before position {goal}")));
            }
            projector.commit(batch).await?.then_some(()).ok_or_else(rival)?;
        } else if swap(store, &live, &shadow, position).await? {
            return Ok(position);
        } else {
            goal = store.head().await?;
        }
    }
}

/// The lease of a rebuild that was just killed takes a moment to end.
async fn lease(store: &Store) -> Result<Lease> {
    for _ in 0..10 {
        if let Some(lease) = store.lease("rebuild").await? {
            return Ok(lease);
        }
        sleep(Duration::from_millis(100)).await;
    }
    Err(rival())
}

fn rival() -> Error {
    Error::Unavailable("another rebuild is running; wait for it to finish".into())
}

/// Puts in place the rows as of `position`. False: the live tables are past it. They never go back,
/// which readers would notice, and a projector that is idle would not.
async fn swap(store: &Store, live: &Target, shadow: &Target, position: Position) -> Result<bool> {
    if store.cursor(shadow.cursor).await? != position {
        return Err(rival());
    }
    let reached = store.cursor(live.cursor).await?;
    // A cursor past the head is damage, which a rebuild is there to mend.
    if reached > position && reached <= store.head().await? {
        return Ok(false);
    }
    let guards =
        [live.cursor.advance(reached, position), shadow.cursor.advance(position, Position::ZERO)];
    store.transact(guards.into_iter().chain(live.replace_with(shadow)).collect()).await
}
