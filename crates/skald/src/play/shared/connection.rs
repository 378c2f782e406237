//! A game on a server, over HTTP and server-sent events.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use skald_core::{Code, GameId, Id, Key, Problem, Seen};
use tokio::sync::mpsc::{self, error::SendError};

use crate::play::table::{News, Table, View, is_passing, pause};
use crate::remote::Remote;

/// A token that a GM or the admin made for one sitting.
pub(super) struct Loan {
    pub(super) lender: Remote,
    pub(super) token: Id,
}

pub(super) struct Connection {
    remote: Arc<Remote>,
    /// The game's path.
    game: String,
    loan: Option<Loan>,
}

#[derive(Deserialize)]
struct Events {
    events: Vec<Seen>,
    #[serde(default)]
    next: u64,
}

pub(super) fn shaped<T: DeserializeOwned>(answer: Value) -> Result<T, Problem> {
    serde_json::from_value(answer)
        .map_err(|error| Problem::not_found(format!("the answer is not as Skald's are: {error}")))
}

impl Connection {
    pub(super) fn new(remote: Remote, game: GameId, loan: Option<Loan>) -> Self {
        Self { remote: Arc::new(remote), game: format!("/v1/games/{game}"), loan }
    }

    async fn call<T: DeserializeOwned>(
        &self,
        tail: &str,
        call: impl FnOnce(&Remote, &str) -> Result<Value, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let (remote, path) = (Arc::clone(&self.remote), format!("{}{tail}", self.game));
        let answer = tokio::task::spawn_blocking(move || call(&remote, &path)).await;
        shaped(answer.map_err(|error| Problem::new(Code::Unavailable, error.to_string()))??)
    }

    /// Follows the game from one connection to the next, until that is no use.
    fn pass_on(&self, mut after: u64, news: &mpsc::Sender<News>) -> Result<(), SendError<News>> {
        let (path, mut failures, mut connected) = (format!("{}/events", self.game), 0_u32, true);
        loop {
            let problem = match self.remote.follow(&path, after) {
                Ok(events) => {
                    if !std::mem::replace(&mut connected, true) {
                        news.blocking_send(News::Reconnected)?;
                    }
                    for event in events {
                        (after, failures) = (event.version, 0);
                        news.blocking_send(News::Event(event))?;
                    }
                    Problem::new(Code::Unavailable, "The stream ended.")
                }
                Err(problem) if !is_passing(&problem) => {
                    return news.blocking_send(News::Ended(problem));
                }
                // Only now is it known that the stream did not end with its token.
                Err(problem) => {
                    if problem.is(Code::Unavailable) && std::mem::take(&mut connected) {
                        news.blocking_send(News::Disconnected)?;
                    }
                    problem
                }
            };
            std::thread::sleep(pause(&problem, failures));
            failures = failures.saturating_add(1);
        }
    }
}

#[async_trait]
impl Table for Connection {
    async fn view(&self) -> Result<View, Problem> {
        self.call("", Remote::get).await
    }

    async fn send(&self, command: &Value, key: &Key) -> Result<Vec<Seen>, Problem> {
        let (command, key) = (command.clone(), key.clone());
        let post = move |remote: &Remote, path: &str| remote.post(path, &command, Some(&key));
        Ok(self.call::<Events>("/commands", post).await?.events)
    }

    async fn events(&self, after: u64) -> Result<(Vec<Seen>, u64), Problem> {
        let Events { events, next } =
            self.call(&format!("/events?after={after}"), Remote::get).await?;
        Ok((events, next))
    }

    fn follow(self: Arc<Self>, after: u64, news: mpsc::Sender<News>) {
        std::thread::spawn(move || self.pass_on(after, &news).is_ok());
    }

    async fn close(&self) {
        if let Some(Loan { lender, token }) = &self.loan {
            // Nobody else was shown the token, so one that stays behind opens no door.
            let _ = lender.delete(&format!("{}/tokens/{token}", self.game));
        }
    }
}
