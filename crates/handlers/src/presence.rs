//! Which players have a stream open: here, and by what other nodes say, there.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use skald_core::{GameId, Id, Millis, Problem};
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use crate::{Caller, Handlers, lock};

/// How often a node tells its changes, and reads those of the others.
const EXCHANGE: Duration = Duration::from_millis(400);
/// How often it says that it is alive, and keeps the lobby's games waiting.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// How long what it has said holds.
const LEASE: Millis = Millis::new(30_000);

/// Who is at a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Present {
    /// The players with an open stream, on any node, sorted.
    pub present: Vec<Id>,
}

pub(crate) struct Presence {
    node: Id,
    rooms: Mutex<Rooms>,
}

#[derive(Default)]
struct Rooms {
    by_game: HashMap<GameId, Room>,
    /// The games whose players here have changed since the last exchange, and since the last heartbeat.
    untold: HashSet<GameId>,
    visited: HashSet<GameId>,
}

/// It lasts while a player is here or somebody watches.
#[derive(Default)]
struct Room {
    /// How many streams each has open.
    here: BTreeMap<Id, usize>,
    elsewhere: BTreeSet<Id>,
    watchers: watch::Sender<Present>,
}

impl Room {
    fn tell(&self) {
        let present = Vec::from_iter(
            BTreeSet::from_iter(self.here.keys().chain(&self.elsewhere)).into_iter().cloned(),
        );
        let now = Present { present };
        self.watchers.send_if_modified(|known| std::mem::replace(known, now.clone()) != now);
    }

    fn is_watched(&self) -> bool {
        self.watchers.receiver_count() > 0
    }
}

/// One open stream of a player, until this is dropped.
pub(crate) struct Attendance(Arc<Presence>, GameId, Id);

impl Drop for Attendance {
    fn drop(&mut self) {
        self.0.count(self.1, &self.2, -1);
    }
}

impl Presence {
    pub(crate) fn new() -> Arc<Self> {
        let node = Id::slug(&uuid::Uuid::now_v7().to_string(), "node");
        Arc::new(Self { node, rooms: Mutex::default() })
    }

    pub(crate) fn attend(self: &Arc<Self>, game: GameId, actor: &Id) -> Attendance {
        self.count(game, actor, 1);
        Attendance(Arc::clone(self), game, actor.clone())
    }

    fn count(&self, game: GameId, actor: &Id, change: isize) {
        let mut rooms = lock(&self.rooms);
        let room = rooms.by_game.entry(game).or_default();
        let before = room.here.remove(actor).unwrap_or(0);
        let after = before.saturating_add_signed(change);
        room.here.extend((after > 0).then(|| (actor.clone(), after)));
        if before == 0 || after == 0 {
            room.tell();
            rooms.untold.insert(game);
            rooms.visited.insert(game);
        }
    }

    /// Who is here in each game that has changed. Rooms that are of no more use go.
    fn take_changes(&self) -> Vec<(GameId, Vec<Id>)> {
        let Rooms { by_game, untold, .. } = &mut *lock(&self.rooms);
        by_game.retain(|_, room| room.is_watched() || !room.here.is_empty());
        let here = |game| by_game.get(&game).map(|room| room.here.keys().cloned().collect());
        untold.drain().map(|game| (game, here(game).unwrap_or_default())).collect()
    }

    /// The games in which a player is here, or was since this was last asked.
    fn take_visited(&self) -> HashSet<GameId> {
        let Rooms { by_game, visited, .. } = &mut *lock(&self.rooms);
        let occupied = by_game.iter().filter(|(_, room)| !room.here.is_empty());
        visited.drain().chain(occupied.map(|(game, _)| *game)).collect()
    }

    fn watched(&self) -> Vec<GameId> {
        lock(&self.rooms)
            .by_game
            .iter()
            .filter(|(_, room)| room.is_watched())
            .map(|(game, _)| *game)
            .collect()
    }
}

impl Handlers {
    /// Who is at a game, now and from now on.
    pub async fn watch_presence(&self, game: GameId) -> Result<watch::Receiver<Present>, Problem> {
        let watching =
            lock(&self.0.presence.rooms).by_game.entry(game).or_default().watchers.subscribe();
        self.hear_others(&[game]).await?;
        Ok(watching)
    }

    /// Who is at a game.
    pub async fn presence(&self, caller: &Caller, game: GameId) -> Result<Present, Problem> {
        caller.enter(game)?;
        self.stored(caller, game).await?;
        Ok(self.watch_presence(game).await?.borrow().clone())
    }

    async fn hear_others(&self, games: &[GameId]) -> skald_store::Result<()> {
        let (presence, mut heard) = (&self.0.presence, HashMap::<_, BTreeSet<_>>::new());
        if !self.0.store.is_shared() {
            return Ok(());
        }
        for (game, actor) in self.0.store.present_elsewhere(&presence.node, games).await? {
            heard.entry(game).or_default().insert(actor);
        }
        let mut rooms = lock(&presence.rooms);
        for game in games {
            let elsewhere = heard.remove(game).unwrap_or_default();
            if let Some(room) =
                rooms.by_game.get_mut(game).filter(|room| room.elsewhere != elsewhere)
            {
                room.elsewhere = elsewhere;
                room.tell();
            }
        }
        Ok(())
    }

    async fn tell_others(&self, even_if_unchanged: bool, lease: Millis) {
        let (presence, changes) = (&self.0.presence, self.0.presence.take_changes());
        let games = Vec::from_iter(changes.iter().map(|(game, _)| *game));
        if self.0.store.is_shared()
            && (even_if_unchanged || !games.is_empty())
            && self.0.store.announce_presence(&presence.node, changes, lease).await.is_err()
        {
            lock(&presence.rooms).untold.extend(games);
        }
    }

    async fn keep_lobby_waiting(&self, visited: &HashSet<GameId>) -> skald_store::Result<()> {
        let mut waiting = self.0.store.lobby().await?;
        waiting.retain(|game| visited.contains(game));
        self.0.store.keep_waiting(&waiting).await
    }

    /// Shares presence with other nodes and the lobby, for ever. What fails is made up for next time.
    pub(crate) async fn share_presence(&self) {
        let mut next_heartbeat = Instant::now();
        loop {
            sleep(EXCHANGE).await;
            let mut visited = HashSet::new();
            if Instant::now() >= next_heartbeat {
                (next_heartbeat, visited) =
                    (Instant::now() + HEARTBEAT, self.0.presence.take_visited());
            }
            self.tell_others(!visited.is_empty(), LEASE).await;
            let _ = self.hear_others(&self.0.presence.watched()).await;
            if !visited.is_empty() {
                let _ = self.keep_lobby_waiting(&visited).await;
            }
        }
    }

    /// Tells other nodes that this one, which is stopping, has nobody.
    pub async fn withdraw_presence(&self) {
        let has_said = !self.0.presence.take_visited().is_empty();
        let _ =
            tokio::time::timeout(Duration::from_secs(1), self.tell_others(has_said, Millis::ZERO))
                .await;
    }
}
