//! A game in this process, kept on disk for next time.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skald_audit::Signer;
use skald_core::{Code, GameId, Key, Kinds, Name, Problem, Seen, Version};
use skald_handlers::{Caller, Config, GameView, Handlers, ReadEvents, ReadGame};
use skald_store::{Store, random};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::backend::{Backend, CharacterName, Player, Update, View};
use super::name;
use super::options::Options;
use super::world_file::World;
use crate::failure::Failure;
use crate::keys;

/// Which game a world's player was in, and as whom.
#[derive(Serialize, Deserialize)]
struct SavedGame {
    game: GameId,
    name: Name,
    token: String,
}

struct Embedded {
    handlers: Handlers,
    player: Caller,
    game: GameId,
    stop: CancellationToken,
}

/// Resumes the saved game of `world`, or begins one.
pub(super) async fn open(
    options: &Options,
    world: &World,
    kinds: Kinds,
) -> Result<Player, Failure> {
    let config = Config {
        retired_keys: Vec::new(),
        access: skald_handlers::Access::default(),
        kinds,
        // Nothing is served or sealed here, so neither key is kept.
        admin_key: hex::encode(random::<32>()?),
        signer: Signer::from_bytes(random()?),
        max_log_bytes: 0,
        rate_limit: None,
    };
    let handlers = Handlers::new(Store::sqlite(&options.folder()).await?, config);
    let SavedGame { game, name, token } = saved_game(&handlers, options, world).await?;
    let player = handlers.authenticate(Some(&token)).await.map_err(|problem| {
        Failure::failed(format!("the saved game cannot be opened; --new starts over: {problem}"))
    })?;
    let stop = CancellationToken::new();
    Ok(Player {
        backend: Arc::new(Embedded { handlers, player, game, stop }),
        name: CharacterName::Chosen(name),
    })
}

async fn saved_game(
    handlers: &Handlers,
    options: &Options,
    world: &World,
) -> Result<SavedGame, Failure> {
    let path = options.folder().join(format!("{}.json", world.fingerprint()));
    let (saved, abandoned) = match options.new {
        true => (None, read(&path).ok().flatten()),
        false => (read(&path)?, None),
    };
    let game = match saved {
        Some(saved) if options.name.as_ref().is_none_or(|name| *name == saved.name) => {
            return Ok(saved);
        }
        Some(saved) => saved.game,
        None => {
            let creation = world.creation().to_string();
            let created = handlers.create(&Caller::ADMIN, creation.as_bytes(), None).await;
            created.map_err(|problem| world.refused(problem))?.id
        }
    };
    let name = options.name.clone().map_or_else(|| name::ask(name::default()), Ok)?;
    let request = json!({"role": "player", "actor": name::actor(&name)}).to_string();
    let issued = handlers.issue_token(&Caller::ADMIN, game, request.as_bytes(), None).await;
    let saved_game = SavedGame { game, name, token: issued.map_err(Failure::failed)?.token };
    keys::write_secret(&path, &json!(saved_game).to_string())
        .map_err(|error| Failure::failed(format!("cannot write {}: {error}", path.display())))?;
    if let Some(abandoned) = abandoned
        && let Err(problem) = handlers.erase(abandoned.game).await
        && !problem.is(Code::NotFound)
    {
        return Err(Failure::failed(problem));
    }
    Ok(saved_game)
}

fn read(path: &Path) -> Result<Option<SavedGame>, Failure> {
    match std::fs::read(path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)) {
        Ok(saved_game) => Ok(Some(saved_game)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Failure::usage(format!(
            "cannot read {}: {error}; --new starts over",
            path.display()
        ))),
    }
}

impl Embedded {
    async fn forward_events(
        &self,
        after: Version,
        updates: &mpsc::Sender<Update>,
    ) -> Result<(), Problem> {
        let mut subscription =
            self.handlers.subscribe(&self.player, self.game, Some(after)).await?;
        loop {
            for event in subscription.next().await? {
                if updates.send(Update::Event(Seen::clone(&event))).await.is_err() {
                    return Ok(());
                }
            }
        }
    }
}

#[async_trait]
impl Backend for Embedded {
    async fn view(&self) -> Result<View, Problem> {
        let GameView { kind, version, state, .. } =
            self.handlers.read(&self.player, self.game, ReadGame::default()).await?;
        Ok(View { kind, version, state })
    }

    async fn send(&self, command: &Value, key: &Key) -> Result<Vec<Seen>, Problem> {
        let (body, key) = (command.to_string(), Some(key.clone()));
        Ok(self
            .handlers
            .command(
                &self.player,
                self.game,
                body.as_bytes(),
                skald_handlers::CommandOptions { key, ..Default::default() },
            )
            .await?
            .events)
    }

    async fn events(&self, after: Version) -> Result<(Vec<Seen>, Version), Problem> {
        let page = ReadEvents { actor: None, after: Some(after), limit: None };
        let page = self.handlers.events(&self.player, self.game, page).await?;
        Ok((page.events, page.next))
    }

    fn subscribe(self: Arc<Self>, after: Version, updates: mpsc::Sender<Update>) {
        // Monsters stir only once the player is there to see it.
        tokio::spawn(self.handlers.clone().run_deadlines(self.stop.clone()));
        tokio::spawn(async move {
            if let Err(problem) = self.forward_events(after, &updates).await {
                let _ = updates.send(Update::Ended(problem)).await;
            }
        });
    }

    async fn close(&self) {
        self.stop.cancel();
        self.handlers.drain().await;
    }
}
