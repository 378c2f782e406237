//! Handlers on a store of their own, spoken to in JSON.

use std::time::Duration;

use serde_json::{Value, json};
use skald_core::{GameId, Problem, Version};
use skald_handlers::{
    Answer, Caller, CommandOptions, Config, Handlers, IssuedToken, ReadGame, Subscription,
};
use skald_store::Store;
use skald_testkit::Postgres;
use tempfile::TempDir;

pub(crate) const ADMIN: &Caller = &Caller::ADMIN;

pub(crate) struct Node {
    pub(crate) handlers: Handlers,
    pub(crate) store: Store,
    _folder: Option<TempDir>,
}

impl Node {
    pub(crate) async fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Self::on(Store::sqlite(folder.path()).await.unwrap(), Some(folder))
    }

    /// Two nodes that share a database and nothing else.
    pub(crate) async fn pair() -> [Self; 2] {
        let url = Postgres::shared_database();
        let open = async || Self::on(Store::postgres(&url).await.unwrap(), None);
        [open().await, open().await]
    }

    /// A node on this one's store, with nothing cached.
    pub(crate) fn restarted(&self) -> Self {
        Self::on(self.store.clone(), None)
    }

    fn on(store: Store, folder: Option<TempDir>) -> Self {
        let config = Config {
            retired_keys: Vec::new(),
            access: skald_handlers::Access::default(),
            kinds: crate::timer::kinds(),
            admin_key: "admin".into(),
            signer: skald_audit::Signer::from_bytes([7; 32]),
            max_log_bytes: u64::MAX,
            rate_limit: None,
        };
        Self { handlers: Handlers::new(store.clone(), config), store, _folder: folder }
    }

    pub(crate) async fn game(&self, clock: &str) -> GameId {
        let request = json!({"kind": "timer", "clock": clock}).to_string();
        self.handlers.create(ADMIN, request.as_bytes(), None).await.unwrap().id
    }

    pub(crate) async fn player(&self, game: GameId) -> (Caller, IssuedToken) {
        let request = br#"{"role": "player", "actor": "ada"}"#;
        let issued = self.handlers.issue_token(ADMIN, game, request, None).await.unwrap();
        (self.handlers.authenticate(Some(&issued.token)).await.unwrap(), issued)
    }

    pub(crate) async fn send(&self, game: GameId, command: Value) -> Result<Answer, Problem> {
        self.send_as(ADMIN, game, command, None, None).await
    }

    pub(crate) async fn send_as(
        &self,
        caller: &Caller,
        game: GameId,
        command: Value,
        key: Option<&str>,
        if_version: Option<u64>,
    ) -> Result<Answer, Problem> {
        let (body, key) = (command.to_string(), key.map(|key| key.parse().unwrap()));
        self.handlers
            .command(
                caller,
                game,
                body.as_bytes(),
                CommandOptions {
                    key,
                    if_version: if_version.map(Version::new),
                    ..CommandOptions::default()
                },
            )
            .await
    }

    pub(crate) async fn state(&self, game: GameId, at: Option<u64>) -> Value {
        self.handlers
            .read(ADMIN, game, ReadGame { at: at.map(Version::new), actor: None })
            .await
            .unwrap()
            .state
    }
}

pub(crate) fn note(text: &str) -> Value {
    json!({"type": "note", "text": text})
}

pub(crate) async fn soon<T>(wanted: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(30), wanted).await.expect("it did not come in time")
}

/// The versions that `stream` gives until it has reached `last`.
pub(crate) async fn versions(stream: &mut Subscription, last: u64) -> Vec<u64> {
    let mut versions = Vec::new();
    while versions.last() < Some(&last) {
        versions.extend(soon(stream.next()).await.unwrap().iter().map(|event| event.version.get()));
    }
    versions
}
