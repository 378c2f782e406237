//! A game's view, kept up to date by patches. Each viewer's is worked out once, for all their streams.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use skald_core::{Clock, Code, GameError, GameId, Id, Problem, Role, Version, Viewer};
use tokio::time::{Instant, sleep, sleep_until};

use crate::hub::Channel;
use crate::{Caller, GameView, Handlers, lock};

/// A view is worked out again no sooner than this for each of its game's watchers, so that a crowd
/// gets fewer and larger patches, and costs the game no more than a few would.
const PACE_PER_WATCHER: Duration = Duration::from_micros(200);
const SLOWEST_PACE: Duration = Duration::from_millis(500);
/// The pause between tries while the store is away.
const RETRY: Duration = Duration::from_millis(500);
/// From how many earlier views the patches to one are kept.
const KEPT_PATCHES: usize = 8;

/// The whole view, first and whenever that is shorter than a patch.
#[derive(Serialize, JsonSchema)]
pub struct ViewFrame {
    /// What `GET /v1/games/{id}` gives this viewer.
    view: GameView,
}

/// What has changed in the view.
#[derive(Serialize, JsonSchema)]
pub struct PatchFrame {
    /// RFC 6902 operations.
    #[schemars(with = "Vec<Map<String, Value>>")]
    patch: json_patch::Patch,
}

/// The latest view of each of a game's viewers who has a stream.
#[derive(Default)]
pub(crate) struct Views(Mutex<HashMap<ViewerKey, Weak<Latest>>>);

type ViewerKey = (Role, Option<Id>);

type Latest = tokio::sync::Mutex<Option<Arc<Snapshot>>>;

impl Views {
    fn of(&self, viewer: &Viewer) -> Arc<Latest> {
        let key = match viewer {
            Viewer::Gm => (Role::Gm, None),
            Viewer::Player(actor) => (Role::Player, Some(actor.clone())),
            Viewer::Spectator => (Role::Spectator, None),
        };
        let mut views = lock(&self.0);
        views.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            views.retain(|_, latest| latest.strong_count() > 0);
            let latest = Arc::default();
            views.insert(key, Arc::downgrade(&latest));
            latest
        })
    }
}

struct Snapshot {
    /// Counts one viewer's snapshots.
    number: u64,
    made: Instant,
    version: Version,
    /// How many changes its channel had heard of before it was made.
    changes: u64,
    clock: Clock,
    view: Value,
    whole: Arc<str>,
    /// The frame that leads here from each of some earlier snapshots; None where nothing differs.
    frames: Mutex<Vec<(u64, Option<Arc<str>>)>>,
}

impl Snapshot {
    fn frame_from(&self, shown: &Self) -> Option<Arc<str>> {
        let mut frames = lock(&self.frames);
        if let Some((_, frame)) = frames.iter().find(|(from, _)| *from == shown.number) {
            return frame.clone();
        }
        let patch = json_patch::diff(&shown.view, &self.view);
        let frame = (!patch.is_empty()).then(|| {
            let text = serde_json::to_string(&PatchFrame { patch }).ok();
            text.filter(|text| text.len() <= self.whole.len())
                .map_or_else(|| Arc::clone(&self.whole), Arc::from)
        });
        if frames.len() < KEPT_PATCHES {
            frames.push((shown.number, frame.clone()));
        }
        frame
    }
}

/// One stream's view of a game. Its subscription ends it when the caller's right does.
pub struct LiveView {
    source: Source,
    /// What the client has, and how many of the channel's changes that takes into account.
    shown: Mutex<(Option<Arc<Snapshot>>, u64)>,
    /// The game's epoch when the caller's right was last checked.
    epoch: AtomicU64,
    _counted: (Arc<()>, tokio::sync::watch::Receiver<()>),
}

#[derive(Clone)]
struct Source {
    handlers: Handlers,
    caller: Caller,
    id: GameId,
    channel: Arc<Channel>,
    latest: Arc<Latest>,
}

impl Handlers {
    /// Follows the view of a game that `caller` has [subscribed](Self::subscribe) to.
    pub fn live_view(&self, caller: &Caller, id: GameId) -> LiveView {
        let channel = self.0.hub.join(id);
        let _counted = (Arc::clone(&channel.watchers), self.0.hub.readers.subscribe());
        let latest = channel.views.of(&caller.sender().viewer());
        LiveView {
            source: Source { handlers: self.clone(), caller: caller.clone(), id, channel, latest },
            shown: Mutex::default(),
            epoch: AtomicU64::default(),
            _counted,
        }
    }
}

impl LiveView {
    /// Waits until the game may have changed, and its pace allows another frame.
    pub async fn changed(&self) {
        let channel = &self.source.channel;
        let (made, changes) = {
            let (shown, changes) = &*lock(&self.shown);
            (shown.as_ref().map(|shown| shown.made), *changes)
        };
        channel.changed_since(changes).await;
        let pace =
            PACE_PER_WATCHER.saturating_mul(channel.watcher_count() as u32).min(SLOWEST_PACE);
        if let Some(due) = made.map(|made| made + pace).filter(|due| *due > Instant::now()) {
            sleep_until(due).await;
        }
    }

    /// The frame that brings the client up to date, at least to `version`, unless it is there. Send
    /// each before asking for the next.
    pub async fn next_frame(&self, version: Version) -> Result<Option<Arc<str>>, Problem> {
        let (shown, changes) = (lock(&self.shown).0.clone(), self.source.channel.changes());
        let (now, frame) = loop {
            let Source { handlers, caller, id, .. } = &self.source;
            let work = self.source.clone().frame(shown.clone(), version, changes);
            let checked = async {
                let framed = handlers.at_game(caller, (*id, 0), work).await?;
                self.check_right().await.map(|()| framed)
            };
            match checked.await {
                Err(problem) if problem.needs_newer_node() => return Err(problem),
                Err(problem) if problem.is(Code::Unavailable) || problem.is(Code::RateLimited) => {
                    sleep(RETRY).await
                }
                framed => break framed?,
            }
        };
        *lock(&self.shown) = (Some(now), changes);
        Ok(frame)
    }

    /// A frame may come of a view that was worked out for another token, after this one lapsed.
    async fn check_right(&self) -> Result<(), Problem> {
        let Source { handlers, caller, id, channel, .. } = &self.source;
        caller.check_live()?;
        let epoch = *channel.epoch.borrow();
        if epoch != self.epoch.load(Relaxed) {
            handlers.stored(caller, *id).await?;
            self.epoch.store(epoch, Relaxed);
        }
        Ok(())
    }
}

impl Source {
    async fn frame(
        self,
        shown: Option<Arc<Snapshot>>,
        version: Version,
        changes: u64,
    ) -> Result<(Arc<Snapshot>, Option<Arc<str>>), Problem> {
        let mut latest = self.latest.lock().await;
        // On a real clock a view ages by itself, so a newcomer gets one of their own.
        let is_current = |known: &&Arc<Snapshot>| {
            shown.is_some() && known.changes >= changes && known.version >= version
        };
        let now = match latest.as_ref().filter(is_current) {
            Some(known) => Arc::clone(known),
            None => {
                let number = latest.as_ref().map_or(0, |known| known.number + 1);
                Arc::clone(latest.insert(Arc::new(self.snapshot(number).await?)))
            }
        };
        drop(latest);
        Ok(match shown {
            None => (Arc::clone(&now), Some(Arc::clone(&now.whole))),
            // Only the time would differ, and would tell that somebody was refused.
            Some(shown) if shown.version == now.version && now.clock == Clock::Real => {
                (shown, None)
            }
            Some(shown) => (Arc::clone(&now), now.frame_from(&shown)),
        })
    }

    async fn snapshot(&self, number: u64) -> Result<Snapshot, Problem> {
        let (id, viewer, changes) =
            (self.id, self.caller.sender().viewer(), self.channel.changes());
        let looking = self.handlers.look(&self.caller, id, None, move |game, now| {
            let view = serde_json::to_value(GameView::of(id, game, &viewer, now)?)
                .map_err(GameError::new)?;
            let (whole, frames) = (format!(r#"{{"view":{view}}}"#).into(), Mutex::default());
            Ok(Snapshot {
                number,
                made: Instant::now(),
                version: game.version(),
                changes,
                clock: game.clock(),
                view,
                whole,
                frames,
            })
        });
        looking.await
    }
}
