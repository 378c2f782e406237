//! Sends a socket the frames of its live view.

use std::convert::Infallible;

use axum::extract::ws::Message;
use futures_util::Sink;
use skald_core::Version;
use skald_handlers::LiveView;
use tokio::sync::Mutex;

use super::{CloseReason, Outbox};

pub(crate) struct ViewFeed {
    view: LiveView,
    /// Held from making a frame until it is sent, since each builds on the one before.
    sending: Mutex<()>,
}

impl ViewFeed {
    pub(crate) fn new(view: LiveView) -> Self {
        Self { view, sending: Mutex::default() }
    }

    /// Brings the client up to date now, at least to `version`.
    pub(super) async fn catch_up(
        &self,
        version: Version,
        outbox: &Outbox<impl Sink<Message> + Unpin>,
    ) -> Result<(), CloseReason> {
        let _sending = self.sending.lock().await;
        match Box::pin(self.view.next_frame(version)).await? {
            Some(frame) => outbox.send([Ok(Message::text(&*frame))]).await,
            None => Ok(()),
        }
    }

    pub(super) async fn push(
        feed: Option<&Self>,
        outbox: &Outbox<impl Sink<Message> + Unpin>,
    ) -> Result<Infallible, CloseReason> {
        let Some(feed) = feed else { return std::future::pending().await };
        loop {
            feed.view.changed().await;
            feed.catch_up(Version::ZERO, outbox).await?;
        }
    }
}
