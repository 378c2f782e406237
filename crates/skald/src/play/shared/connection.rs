//! A game on a server, over HTTP and server-sent events.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::Value;
use skald_core::{Code, GameId, Id, Key, Problem, Seen, Version};
use tokio::sync::mpsc::{self, error::SendError};

use super::receipt_file::ReceiptFile;
use crate::play::backend::{Backend, Update, View, backoff, is_transient};
use crate::remote::Client;

/// A token that a GM or the admin made to play with, revoked at the end.
pub(super) struct TemporaryToken {
    pub(super) issuer: Client,
    pub(super) id: Id,
}

pub(super) struct Connection {
    client: Client,
    /// The game's path.
    game: String,
    temporary: Option<TemporaryToken>,
    /// None: the server gives no receipts.
    receipt: Option<ReceiptFile>,
}

#[derive(Deserialize)]
struct Events {
    events: Vec<Seen>,
    #[serde(default)]
    next: Version,
    receipt: Option<Value>,
}

impl Connection {
    pub(super) fn new(
        client: Client,
        game: GameId,
        temporary: Option<TemporaryToken>,
        receipt: Option<ReceiptFile>,
    ) -> Self {
        Self { client, game: format!("/v1/games/{game}"), temporary, receipt }
    }

    /// Follows the game from one connection to the next, until that is no use.
    async fn forward_events(
        &self,
        mut after: Version,
        updates: &mpsc::Sender<Update>,
    ) -> Result<(), SendError<Update>> {
        let (path, mut failures, mut connected) = (format!("{}/events", self.game), 0_u32, true);
        loop {
            let problem = match self.client.subscribe(&path, after).await.map_err(Problem::from) {
                Ok(mut events) => {
                    if !std::mem::replace(&mut connected, true) {
                        updates.send(Update::Reconnected).await?;
                    }
                    while let Some(event) = events.next().await {
                        (after, failures) = (event.version, 0);
                        updates.send(Update::Event(event)).await?;
                    }
                    Problem::new(Code::Unavailable, "The stream ended.")
                }
                Err(problem) if !is_transient(&problem) => {
                    return updates.send(Update::Ended(problem)).await;
                }
                // Only now is it known that the stream did not end with its token.
                Err(problem) => {
                    if problem.is(Code::Unavailable) && std::mem::take(&mut connected) {
                        updates.send(Update::Disconnected).await?;
                    }
                    problem
                }
            };
            tokio::time::sleep(backoff(&problem, failures)).await;
            failures = failures.saturating_add(1);
        }
    }
}

#[async_trait]
impl Backend for Connection {
    async fn view(&self) -> Result<View, Problem> {
        Ok(self.client.get(&self.game).await?)
    }

    async fn send(&self, command: &Value, key: &Key) -> Result<Vec<Seen>, Problem> {
        let query = if self.receipt.is_some() { "?receipt=true" } else { "" };
        let path = format!("{}/commands{query}", self.game);
        // A new one for each try, since the server may have seen the last.
        let nonce = hex::encode(skald_store::random::<16>()?);
        let headers: [(&str, &str); 2] = [("idempotency-key", key), ("skald-nonce", &nonce)];
        let answer =
            self.client.post_with::<Events>(&path, command, &headers).await.map_err(Problem::from);
        if let Some(file) = &self.receipt {
            let gave = match &answer {
                Ok(answer) => Some(answer.receipt.as_ref().unwrap_or(&Value::Null)),
                Err(problem) => problem.extra.get("receipt"),
            };
            if let Some(gave) = gave {
                file.keep(gave);
            }
        }
        Ok(answer?.events)
    }

    async fn events(&self, after: Version) -> Result<(Vec<Seen>, Version), Problem> {
        let Events { events, next, .. } =
            self.client.get(&format!("{}/events?after={after}", self.game)).await?;
        Ok((events, next))
    }

    fn subscribe(self: Arc<Self>, after: Version, updates: mpsc::Sender<Update>) {
        tokio::spawn(async move { self.forward_events(after, &updates).await.is_ok() });
    }

    async fn close(&self) {
        if let Some(TemporaryToken { issuer, id }) = &self.temporary {
            // Nobody else was shown the token, so one that stays behind opens no door.
            let _ = issuer.delete(&format!("{}/tokens/{id}", self.game)).await;
        }
    }
}
