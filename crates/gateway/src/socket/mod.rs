//! A WebSocket to one game: frames are answered in order while events are pushed between them.

mod close_reason;
mod outbox;
mod view_feed;

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use close_reason::CloseReason;
use futures_util::stream::FuturesUnordered;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{Sink, StreamExt};
use outbox::Outbox;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use skald_core::{GameId, Seen, Version};
use skald_handlers::{Caller, Handlers, Present, Reply, StreamEvent, Subscription};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tracing::{Instrument, Span};
pub(crate) use view_feed::ViewFeed;

use crate::answer::text;
use crate::body::too_large;
use crate::metrics::OpenStream;

/// The size of each direction's buffer. The library's own would cost a socket 128 KiB.
const BUFFER_BYTES: usize = 4 * 1024;
/// Past this a frame is not even read, and the socket cannot go on. It is well over the limit of a
/// command, so that a near miss is answered under its `ref` like any other mistake.
const MAX_READ_BYTES: usize = 256 * 1024;
const PING_EVERY: Duration = Duration::from_secs(15);
/// How many pings in a row a client may leave unanswered.
const MAX_MISSED_PINGS: u8 = 3;

/// An event past the socket's `after`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Push {
    /// The event, as this viewer may know it.
    event: Seen,
}

/// Who is at which game.
pub(crate) struct Client {
    pub(crate) handlers: Handlers,
    pub(crate) caller: Caller,
    pub(crate) game: GameId,
    pub(crate) view: Option<ViewFeed>,
}

/// What a socket is pushed.
pub(crate) struct Feeds {
    pub(crate) subscription: Subscription,
    pub(crate) presence: Option<watch::Receiver<Present>>,
}

/// Completes the handshake, and plays on in a task of its own.
pub(crate) fn accept(
    upgrade: WebSocketUpgrade,
    client: Client,
    feeds: Feeds,
    stop: CancellationToken,
) -> Response {
    let span = Span::current();
    upgrade
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        .max_frame_size(MAX_READ_BYTES)
        .max_message_size(MAX_READ_BYTES)
        .on_upgrade(move |socket| play(socket, client, feeds, stop).instrument(span))
}

async fn play(
    socket: WebSocket,
    client: Client,
    Feeds { subscription, presence }: Feeds,
    stop: CancellationToken,
) {
    let _open = OpenStream::websocket();
    let (sink, inbox) = socket.split();
    let (outbox, heard) = (Outbox::new(sink), AtomicBool::new(false));
    let interruption = async {
        tokio::select! {
            biased;
            () = stop.cancelled() => CloseReason::Stopping,
            Err(ending) = ViewFeed::push(client.view.as_ref(), &outbox) => ending,
            Err(ending) = push_presence(presence, &outbox) => ending,
            Err(ending) = push(subscription, &outbox) => ending,
            Err(ending) = ping(&heard, &outbox) => ending,
        }
    };
    let mut session = Session { client: &client, inbox, outbox: &outbox, heard: &heard };
    let greeted = match &client.view {
        Some(view) => stop.run_until_cancelled(view.catch_up(Version::ZERO, &outbox)).await,
        None => None,
    };
    let Err(ending) = match greeted {
        Some(Err(ending)) => {
            drop(interruption);
            Err(ending)
        }
        _ => session.answer_until(interruption).await,
    };
    session.close(&ending).await;
}

struct Session<'a> {
    client: &'a Client,
    inbox: SplitStream<WebSocket>,
    outbox: &'a Outbox<SplitSink<WebSocket, Message>>,
    /// Whether anything came from the client since the last ping.
    heard: &'a AtomicBool,
}

impl Session<'_> {
    /// `interruption` is polled throughout and never restarted, so a push is neither starved by
    /// commands nor left holding what a command waits for.
    async fn answer_until(
        &mut self,
        interruption: impl Future<Output = CloseReason>,
    ) -> Result<Infallible, CloseReason> {
        // In a set of one it has a waker of its own, so frames and commits do not poll it in vain.
        let mut alone = FuturesUnordered::from_iter([interruption]);
        let mut interruption = alone.select_next_some();
        loop {
            let message = tokio::select! {
                biased;
                ending = &mut interruption => return Err(ending),
                message = self.inbox.next() => message.ok_or(CloseReason::Gone)??,
            };
            self.heard.store(true, Ordering::Relaxed);
            let frame = match message {
                Message::Text(_) | Message::Binary(_) => message.into_data(),
                Message::Ping(_) | Message::Pong(_) => continue,
                Message::Close(_) => return Err(CloseReason::Gone),
            };
            let mut answer = pin!(answer(self.client, &frame, self.outbox));
            tokio::select! {
                biased;
                answered = &mut answer => answered?,
                ending = &mut interruption => return answer.await.and(Err(ending)),
            }
        }
    }

    async fn close(mut self, ending: &CloseReason) {
        let farewell = async {
            if matches!(ending, CloseReason::TooLarge) {
                let reply = json!({"ref": null, "error": too_large("frame", MAX_READ_BYTES)});
                let _ = self.outbox.send_json([reply]).await;
            }
            self.outbox.close(ending.frame()).await;
            // A client that is behind must be able to read up to the reason.
            while self.inbox.next().await.is_some() {}
        };
        let _ = timeout(ending.close_timeout(), farewell).await;
    }
}

async fn answer(
    client: &Client,
    frame: &[u8],
    outbox: &Outbox<impl Sink<Message> + Unpin>,
) -> Result<(), CloseReason> {
    let encode = |reply: Reply| (reply.version(), text(&reply));
    let (version, reply) =
        client.handlers.frame_as(&client.caller, client.game, frame, encode).await;
    // A command's answer comes after the frame that shows its effect, and comes even if that fails.
    let shown = match client.view.as_ref().zip(version) {
        Some((view, version)) => view.catch_up(version, outbox).await,
        None => Ok(()),
    };
    outbox.send([Ok(Message::text(reply?))]).await.and(shown)
}

/// With no `after` the subscription yields nothing, but still fails when the token is revoked.
async fn push(
    mut subscription: Subscription,
    outbox: &Outbox<impl Sink<Message> + Unpin>,
) -> Result<Infallible, CloseReason> {
    loop {
        let events = subscription.next().await?;
        // The text of a `Push`, around the event that every stream of this viewer shares.
        let push = |event: Arc<StreamEvent>| {
            Ok(Message::text([r#"{"event":"#, event.json(), "}"].concat()))
        };
        outbox.send(events.into_iter().map(push)).await?;
    }
}

async fn push_presence(
    presence: Option<watch::Receiver<Present>>,
    outbox: &Outbox<impl Sink<Message> + Unpin>,
) -> Result<Infallible, CloseReason> {
    let Some(mut presence) = presence else { return std::future::pending().await };
    loop {
        let present = presence.borrow_and_update().clone();
        outbox.send_json([present]).await?;
        presence.changed().await.map_err(|_| CloseReason::Stopping)?;
    }
}

async fn ping(
    heard: &AtomicBool,
    outbox: &Outbox<impl Sink<Message> + Unpin>,
) -> Result<Infallible, CloseReason> {
    let mut missed = 0;
    loop {
        sleep(PING_EVERY).await;
        if heard.swap(false, Ordering::Relaxed) {
            missed = 0;
        }
        if missed == MAX_MISSED_PINGS {
            return Err(CloseReason::Silent);
        }
        outbox.send([Ok(Message::Ping(Bytes::new()))]).await?;
        missed += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_client_that_answers_no_ping_is_given_up() {
        let mut sent = Vec::new();
        let Err(ending) = ping(&AtomicBool::new(false), &Outbox::new(&mut sent)).await;
        assert!(matches!(ending, CloseReason::Silent));
        assert_eq!(sent, vec![Message::Ping(Bytes::new()); MAX_MISSED_PINGS.into()]);
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_answers_pings_may_idle_for_ever() {
        let heard = AtomicBool::new(false);
        let client = pin!(futures_util::sink::unfold((), async |(), _| {
            heard.store(true, Ordering::Relaxed);
            Ok::<_, Infallible>(())
        }));
        assert!(timeout(PING_EVERY * 100, ping(&heard, &Outbox::new(client))).await.is_err());
    }
}
