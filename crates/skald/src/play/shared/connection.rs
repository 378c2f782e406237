//! A game on a server, over HTTP and server-sent events.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::Value;
use skald_core::{Code, GameId, Id, Key, Problem, Seen, Version};
use tokio::sync::mpsc::{self, error::SendError};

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
}

#[derive(Deserialize)]
struct Events {
    events: Vec<Seen>,
    #[serde(default)]
    next: Version,
}

impl Connection {
    pub(super) fn new(client: Client, game: GameId, temporary: Option<TemporaryToken>) -> Self {
        Self { client, game: format!("/v1/games/{game}"), temporary }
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
        let path = format!("{}/commands", self.game);
        Ok(self.client.post::<Events>(&path, command, Some(key)).await?.events)
    }

    async fn events(&self, after: Version) -> Result<(Vec<Seen>, Version), Problem> {
        let Events { events, next } =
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
