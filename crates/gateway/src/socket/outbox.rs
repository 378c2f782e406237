//! The sending half of a WebSocket, shared by answers, pushes and pings.

use std::pin::pin;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message};
use futures_util::future::poll_immediate;
use futures_util::{Sink, SinkExt};
use serde::Serialize;
use tokio::sync::Mutex;
use tokio::time::timeout;

use super::CloseReason;
use crate::answer::text;

/// How long one message may wait for the client to make room.
const STALL: Duration = Duration::from_secs(10);

/// It has no queue: a sender waits for the client, and so a slow client costs no memory.
pub(super) struct Outbox<S>(Mutex<S>);

impl<S: Sink<Message> + Unpin> Outbox<S> {
    pub(super) fn new(sink: S) -> Self {
        Self(Mutex::new(sink))
    }

    pub(super) fn send_json<T: Serialize>(
        &self,
        values: impl IntoIterator<Item = T>,
    ) -> impl Future<Output = Result<(), CloseReason>> {
        self.send(values.into_iter().map(|value| Ok(Message::text(text(&value)?))))
    }

    /// Sends `messages` in as few writes as the buffer allows.
    pub(super) async fn send(
        &self,
        messages: impl IntoIterator<Item = Result<Message, CloseReason>>,
    ) -> Result<(), CloseReason> {
        let mut sink = self.0.lock().await;
        for message in messages {
            unless_stalled(sink.feed(message?)).await?;
        }
        unless_stalled(sink.flush()).await
    }

    /// Sends what is left and then `reason`, however long that takes.
    pub(super) async fn close(&self, reason: Option<CloseFrame>) {
        // There is nobody to tell of a failure.
        let _ = self.0.lock().await.send(Message::Close(reason)).await;
    }
}

/// Nearly every write is done at once, and gets no timer.
async fn unless_stalled<E>(write: impl Future<Output = Result<(), E>>) -> Result<(), CloseReason> {
    let mut write = pin!(async { write.await.map_err(|_| CloseReason::Gone) });
    match poll_immediate(&mut write).await {
        Some(written) => written,
        None => timeout(STALL, write).await.unwrap_or(Err(CloseReason::TooSlow)),
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use futures_util::sink::unfold;
    use tokio::time::sleep;

    use super::*;

    async fn send_to_a_client_that_takes(each: Duration) -> Result<(), CloseReason> {
        let client = pin!(unfold((), async |(), _| {
            sleep(each).await;
            Ok::<_, Infallible>(())
        }));
        Outbox::new(client).send_json(0..100).await
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_client_is_waited_for_and_a_stalled_one_is_not() {
        assert!(send_to_a_client_that_takes(STALL / 2).await.is_ok());
        assert!(matches!(send_to_a_client_that_takes(STALL * 2).await, Err(CloseReason::TooSlow)));
    }
}
