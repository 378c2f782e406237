//! The log itself, for what no route can do: writing in the past, and reading refusals.

use std::path::Path;

use serde_json::{Value, json};
use skald_core::{
    Attempt, Command, Creation, DiceSecret, GameId, Journal, Sender, Timestamp, input,
};
use skald_store::{Append, Mark, Store, random};
use tokio::runtime::Runtime;

/// A store, opened as the server opens it.
pub(crate) struct Log {
    store: Store,
    runtime: Runtime,
}

impl Log {
    /// No server may be running on `folder`.
    pub(crate) fn sqlite(folder: &Path) -> Self {
        Self::open(Store::sqlite(folder))
    }

    pub(crate) fn postgres(url: &str) -> Self {
        Self::open(Store::postgres(url))
    }

    fn open(opening: impl Future<Output = skald_store::Result<Store>>) -> Self {
        let runtime = Runtime::new().unwrap();
        Self { store: runtime.block_on(opening).unwrap(), runtime }
    }

    /// Stores a household on a real clock, as a server would have that got `commands` from the
    /// admin at `then`. Gives its id.
    pub(crate) fn backdate(&self, then: Timestamp, commands: &[Value]) -> String {
        let request = input::typed(&json!({"kind": "chores"}), "").unwrap();
        let creation = Creation::new(request, skald_rules::KINDS).unwrap();
        let id = GameId::from_bits(u128::from_be_bytes(random().unwrap()));
        let secret = DiceSecret::from_bytes(random().unwrap());
        let (mut journal, first) = Journal::create(id, &creation, None, secret, then).unwrap();
        let game =
            self.runtime.block_on(self.store.create(&journal, &first, None)).unwrap().unwrap();
        for command in commands {
            let by = &Sender::ADMIN;
            let command = &Command::receive(journal.game().kind(), command.clone(), by).unwrap();
            let records = &journal.submit(Attempt { command, by, key: None }, then).unwrap();
            let (chain, epoch, deadline) = (game.chain, game.epoch, journal.alarm());
            let appending =
                self.store.append(Append { chain, epoch, records, deadline, trace: None });
            assert!(self.runtime.block_on(appending).unwrap());
        }
        id.to_string()
    }

    /// Commits the first step of an erasure, and no other.
    pub(crate) fn begin_erasure(&self, game: &str) {
        self.runtime.block_on(self.store.erase(game.parse().unwrap())).unwrap().unwrap();
    }

    /// The stored text of a short game's records.
    pub(crate) fn texts(&self, game: &str) -> Vec<String> {
        self.runtime.block_on(async {
            let chain = self.store.game(game.parse().unwrap()).await.unwrap().unwrap().chain;
            let texts = self.store.texts(chain, Mark::default(), 1000).await.unwrap();
            texts.into_iter().map(|(_, text)| text).collect()
        })
    }
}
