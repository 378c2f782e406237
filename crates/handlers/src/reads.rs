//! Reading games: now or at any version, through any eyes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skald_core::{Game, GameError, GameId, Id, Kind, Name, Problem, Timestamp, Viewer};
use skald_store::{Listed, StoredGame, wall_clock};

use crate::live::reported;
use crate::{Caller, Handlers, Limit, page_size};

/// Which games to list.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListGames {
    /// Only games of this kind.
    pub kind: Option<String>,
    /// At most so many: 100 unless given.
    pub limit: Option<Limit>,
    /// The `next` of the page before.
    pub cursor: Option<GameId>,
}

/// Some games, the oldest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct GameList {
    /// The games.
    pub games: Vec<ListedGame>,
    /// The `cursor` for the next page; null on the last.
    pub next: Option<GameId>,
}

/// A game in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ListedGame {
    /// The game's id.
    pub id: GameId,
    /// Its kind.
    pub kind: String,
    /// What people call it.
    pub name: Option<Name>,
    /// How many events it has.
    pub version: u64,
}

/// When, and as whom, to read a game.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadGame {
    /// The game as it was at this version.
    pub at: Option<u64>,
    /// The game as this actor saw it. For a GM.
    #[serde(rename = "as")]
    pub actor: Option<Id>,
}

/// A game as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct GameView {
    /// The game's id.
    pub id: GameId,
    /// Its kind.
    pub kind: String,
    /// How many events it has had.
    pub version: u64,
    /// The game's own time.
    pub now: Timestamp,
    /// What the viewer may know. Each kind has its own schema.
    pub state: Value,
}

/// `version`, if `game` has had it.
pub(crate) fn reached(game: &StoredGame, version: u64) -> Result<u64, Problem> {
    let last = game.end.version;
    match (1..=last).contains(&version) {
        true => Ok(version),
        false => Err(Problem::not_found(format!(
            "There is no version {version}: the game has 1 to {last}."
        ))),
    }
}

impl Handlers {
    /// A page of the list of games.
    pub async fn list(&self, caller: &Caller, query: ListGames) -> Result<GameList, Problem> {
        self.admit_admin(caller, "list games")?;
        let kind = query.kind.map(|kind| Kind::among(self.0.kinds, &kind)).transpose()?;
        let limit = page_size(query.limit);
        let mut listed = self.0.store.list(kind.map(|k| k.name), query.cursor, limit + 1).await?;
        let more = listed.len() > limit;
        listed.truncate(limit);
        let next = listed.last().filter(|_| more).map(|last| last.id);
        let show = |Listed { id, kind, name, version }| ListedGame { id, kind, name, version };
        Ok(GameList { games: listed.into_iter().map(show).collect(), next })
    }

    /// A game, with every write that was answered before this call.
    pub async fn read(
        &self,
        caller: &Caller,
        id: GameId,
        query: ReadGame,
    ) -> Result<GameView, Problem> {
        caller.enter(id)?;
        if query.actor.is_some() {
            caller.sender().require_gm("read a game as someone else")?;
        }
        let viewer = query.actor.map_or_else(|| caller.sender().viewer(), Viewer::Player);
        self.look(caller, id, query.at, |game, now| {
            let (kind, version) = (game.kind().name.to_owned(), game.version());
            Ok(GameView { id, kind, version, now, state: game.view(&viewer, now)? })
        })
        .await
    }

    /// The difficulty breakdown of a game whose kind has one.
    pub async fn difficulty(
        &self,
        caller: &Caller,
        id: GameId,
        at: Option<u64>,
    ) -> Result<Value, Problem> {
        caller.enter(id)?;
        caller.sender().require_gm("see the difficulty")?;
        let breakdown = self.look(caller, id, at, |game, _| game.difficulty()).await?;
        breakdown.ok_or_else(|| Problem::not_found("This kind of game has no difficulty."))
    }

    /// Shows `show` the game at version `at` or else as it stands, with the game's time there.
    async fn look<T>(
        &self,
        caller: &Caller,
        id: GameId,
        at: Option<u64>,
        show: impl FnOnce(&Game, Timestamp) -> Result<T, GameError>,
    ) -> Result<T, Problem> {
        let shown = if let Some(at) = at {
            let stored = self.stored(caller, id).await?;
            let then = self.fold(&stored, None, Some(reached(&stored, at)?)).await?.game;
            show(&then, then.changed_at())
        } else {
            let seen = self.glance(id).await?;
            let mut turn = self.0.cache.turn(id).await?;
            let live = self.open(&mut turn, seen.as_ref()).await?;
            self.confirm(caller, live.epoch).await?;
            show(live.journal.game(), live.journal.now(wall_clock()))
        };
        shown.map_err(|error| reported(id, error))
    }
}
