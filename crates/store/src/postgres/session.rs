//! Connections outside the pool, for what lasts as long as a session: listening, and leases.

use std::future::poll_fn;
use std::sync::Arc;
use std::time::Duration;

use skald_core::Position;
use tokio::sync::{Notify, oneshot};
use tokio::time::{sleep, timeout};
use tokio_postgres::{AsyncMessage, Client};

use super::{Address, with_timeout};
use crate::database::Lease;
use crate::{Error, HeadWatch, Result};

/// How often the head is read in case a notification was lost, and a lease is renewed.
const POLL: Duration = Duration::from_secs(1);

/// The least time between two looks at the head for notifications.
const MIN_INTERVAL: Duration = Duration::from_millis(2);

/// Whatever the server's defaults: a commit is durable before it is answered, each statement sees
/// the latest commits, and a node that froze in a transaction does not hold the log for ever.
///
/// Every query is written to walk an index in order. Left to its statistics, which know only the
/// average game and lag behind a growing table, the planner reads and sorts a long chain whole.
///
/// They are statements, since a pooler refuses them as start-up options.
pub(super) const SETTINGS: &str = "
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') <> 'remote_apply';
    SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '5s';
    SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off; SET jit = off";

/// Connects, and hands `notified` the payload of each notification.
pub(super) async fn connect(
    address: &Address,
    notified: impl Fn(&str) + Send + 'static,
) -> Result<Client> {
    let (client, mut connection) =
        with_timeout(address.config.connect(address.tls.clone())).await?;
    tokio::spawn(async move {
        while let Some(Ok(message)) = poll_fn(|context| connection.poll_message(context)).await {
            if let AsyncMessage::Notification(notification) = message {
                notified(notification.payload());
            }
        }
    });
    with_timeout(client.batch_execute(SETTINGS)).await?;
    Ok(client)
}

/// Keeps `head` up with what other processes commit, through any outage.
pub(super) async fn follow_head(address: Address, head: HeadWatch) {
    loop {
        let Err(cause) = listen(&address, &head).await;
        tracing::debug!(%cause, "not listening to Postgres");
        sleep(POLL).await;
    }
}

async fn listen(address: &Address, head: &HeadWatch) -> Result<std::convert::Infallible, Error> {
    // The channel is the whole database's, so a notification may be another schema's. It is only
    // a reason to look, and none if this process knows as much already.
    let (hint, known) = (Arc::new(Notify::new()), head.0.subscribe());
    let hinted = Arc::clone(&hint);
    let notified = move |position: &str| {
        if position.parse().is_ok_and(|position: Position| position > *known.borrow()) {
            hint.notify_one();
        }
    };
    let client = connect(address, notified).await?;
    with_timeout(client.batch_execute("LISTEN skald_head")).await?;
    let read_head = with_timeout(client.prepare("SELECT position FROM log_head")).await?;
    loop {
        head.reach_stored(with_timeout(client.query_one(&read_head, &[])).await?.try_get(0)?);
        sleep(MIN_INTERVAL).await;
        let _ = timeout(POLL, hinted.notified()).await;
    }
}

/// An advisory lock. Postgres frees it when its session ends, and ends the session of a process
/// that has frozen or been cut off.
pub(super) async fn lease(address: &Address, job: &str) -> Result<Option<Lease>> {
    let client = connect(address, |_| ()).await?;
    let lock =
        "SELECT pg_try_advisory_lock(hashtextextended(current_schema() || ':skald:' || $1, 0)),
                       set_config('idle_session_timeout', '10s', false)";
    if !with_timeout(client.query_one(lock, &[&job])).await?.try_get::<_, bool>(0)? {
        return Ok(None);
    }
    let (mut keeper, kept) = oneshot::channel();
    tokio::spawn(async move {
        let renew = async {
            while with_timeout(client.batch_execute("SELECT 1")).await.is_ok() {
                sleep(POLL).await;
            }
        };
        tokio::select! {
            () = renew => {}
            () = keeper.closed() => {}
        }
    });
    Ok(Some(Lease { kept: Some(kept) }))
}
