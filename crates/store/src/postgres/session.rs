//! Connections outside the pool, for what lasts as long as a session: listening, and leases.

use std::future::poll_fn;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::sleep;
use tokio_postgres::{AsyncMessage, Client};

use super::{Address, with_timeout};
use crate::database::Lease;
use crate::{Error, HeadWatch, Result};

/// How often the head is read in case a notification was lost, and a lease is renewed.
const POLL: Duration = Duration::from_secs(1);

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
    let told = head.clone();
    let client =
        connect(address, move |position| told.reach(position.parse().unwrap_or_default())).await?;
    with_timeout(client.batch_execute("LISTEN skald_head")).await?;
    loop {
        let row = with_timeout(client.query_one("SELECT position FROM log_head", &[])).await?;
        head.reach_stored(row.try_get(0)?);
        sleep(POLL).await;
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
