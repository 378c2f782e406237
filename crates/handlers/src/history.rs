//! One game's past events for a viewer, a page at a time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Code, GameError, GameId, HashedRecord, Id, Kind, Problem, Seen, Version, Viewer};

use skald_store::{StoredRecord, read_with_memory};

use crate::live::log_if_broken;
use crate::tail::reveal_stored;
use crate::{Caller, Handlers, Limit, Permission, page_size};

/// A page reads no more of the log than this, however little of it the viewer may see.
const SCAN_BYTES: usize = 2 * 1024 * 1024;

/// Which of a game's events to give.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadEvents {
    /// Start past this version: 0, or the `next` of the page before.
    pub after: Option<Version>,
    /// At most so many: 100 unless given.
    pub limit: Option<Limit>,
    /// The page as this actor saw it. For a GM, and not for a stream.
    #[serde(rename = "as")]
    pub actor: Option<Id>,
}

/// Some of one game's events.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct EventPage {
    /// Those that the viewer may see, in order.
    pub events: Vec<Seen>,
    /// The last version that was scanned. It equals `after` when there is no more.
    pub next: Version,
}

/// Fails if a cursor is past the `head`. To wait there would skip events.
pub(crate) fn check_cursor(after: u64, head: u64) -> Result<(), Problem> {
    let detail = || {
        format!(
            "The cursor {after} is past the last event, {head}. The store may have been restored from a backup."
        )
    };
    if after <= head { Ok(()) } else { Err(Problem::new(Code::Ahead, detail()).with("head", head)) }
}

/// Adds to `seen` the events of one record that reach `viewer`.
pub(crate) fn reveal(
    kind: &Kind,
    hashed: &HashedRecord,
    viewer: &Viewer,
    seen: &mut Vec<Seen>,
) -> Result<(), GameError> {
    let kind = kind.pinned(hashed.record.script)?;
    kind.check_stored(hashed.record.rules)?;
    for (version, event) in hashed.events() {
        seen.extend(kind.reveal(event, version, hashed.record.at, viewer)?);
    }
    Ok(())
}

impl Handlers {
    /// A page of a game's events, as the caller may see them.
    pub async fn events(
        &self,
        caller: &Caller,
        id: GameId,
        page: ReadEvents,
    ) -> Result<EventPage, Problem> {
        caller.enter(id)?;
        let stored = self.stored(caller, id).await?;
        if page.actor.is_some() {
            caller.permit(Permission::Inspect, "read a game as someone else")?;
        }
        let viewer = page.actor.map_or_else(|| caller.sender().viewer(), Viewer::Player);
        let (kind, limit) = (self.kind(&stored)?, page_size(page.limit));
        let (mut events, mut next, mut bytes) = (Vec::new(), page.after.unwrap_or_default(), 0);
        check_cursor(next.get(), stored.end.version.get())?;
        while next < stored.end.version && events.len() < limit && bytes < SCAN_BYTES {
            let read = || self.0.store.eventful(stored.chain, next, limit.max(16));
            let (records, _memory) = read_with_memory(read, |records| {
                records.iter().map(|record| record.text.len()).sum()
            })
            .await?;
            if records.is_empty() {
                return Err(self
                    .explain_missing(&stored, GameError::new("some of its records are gone"))
                    .await);
            }

            for StoredRecord { text, version, .. } in records {
                if events.len() < limit {
                    bytes += text.len();
                    reveal_stored(&kind, &text, version, &viewer)
                        .map(|seen| {
                            events.extend(seen.into_iter().filter(|seen| seen.version > next))
                        })
                        .map_err(|error| log_if_broken(id, error))?;
                    next = version;
                }
            }
        }
        if events.len() > limit {
            events.truncate(limit);
            next = events.last().map_or(next, |last| last.version);
        }
        Ok(EventPage { events, next })
    }
}
