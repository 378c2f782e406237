//! A game's latest records, each put in words once for each viewer and not for each stream.

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use skald_core::{GameError, Kind, Record, Seen, Seq, Version, Viewer};
use skald_store::StoredRecord;

use crate::lock;

/// How much is kept for each watcher, and at most. A crowd takes longer to serve, and so trails more.
const BYTES_PER_WATCHER: usize = 8 * 1024;
const MAX_BYTES: usize = 1024 * 1024;
/// How many viewers' renderings of one record are kept.
const MAX_VIEWERS: usize = 16;

/// The events that reach `viewer`, of the stored record that brought its game to `version`.
pub(crate) fn reveal_stored(
    kind: &Kind,
    text: &str,
    version: Version,
    viewer: &Viewer,
) -> Result<Vec<Seen>, GameError> {
    let Record { at, events, rules, script, .. } = Record::events_of_stored(text)?;
    let kind = kind.pinned(script)?;
    kind.check_stored(rules)?;
    let before = version.minus(events.len() as u64);
    let seen =
        (1..).zip(&events).map(|(count, event)| kind.reveal(event, before.plus(count), at, viewer));
    seen.filter_map(Result::transpose).collect()
}

/// An event as a stream sends it.
#[derive(Debug)]
pub struct StreamEvent {
    seen: Seen,
    json: Box<str>,
}

impl StreamEvent {
    /// `seen`, with its text.
    pub fn new(seen: Seen) -> Result<Self, GameError> {
        Ok(Self { json: serde_json::to_string(&seen).map_err(GameError::new)?.into(), seen })
    }

    /// The event as JSON on one line.
    pub fn json(&self) -> &str {
        &self.json
    }
}

impl Deref for StreamEvent {
    type Target = Seen;

    fn deref(&self) -> &Seen {
        &self.seen
    }
}

/// The events of one record that reach one viewer.
pub(crate) type Rendering = Arc<[Arc<StreamEvent>]>;

/// A record that streams share.
pub(crate) struct SharedRecord {
    pub(crate) stored: StoredRecord,
    renderings: Mutex<Vec<(Viewer, Rendering)>>,
}

impl SharedRecord {
    pub(crate) fn new(stored: StoredRecord) -> Arc<Self> {
        Arc::new(Self { stored, renderings: Mutex::default() })
    }

    /// Its events for `viewer`, if some stream has had them.
    pub(crate) fn rendered(&self, viewer: &Viewer) -> Option<Rendering> {
        let renderings = lock(&self.renderings);
        renderings.iter().find(|(own, _)| own == viewer).map(|(_, events)| Arc::clone(events))
    }

    pub(crate) fn render(&self, kind: &Kind, viewer: &Viewer) -> Result<Rendering, GameError> {
        if let Some(rendering) = self.rendered(viewer) {
            return Ok(rendering);
        }
        let seen = reveal_stored(kind, &self.stored.text, self.stored.version, viewer)?;
        let events = seen.into_iter().map(|seen| StreamEvent::new(seen).map(Arc::new));
        let events = events.collect::<Result<Vec<_>, _>>()?;
        let (rendering, mut kept) = (Rendering::from(events), lock(&self.renderings));
        if kept.len() < MAX_VIEWERS {
            kept.push((viewer.clone(), Arc::clone(&rendering)));
        }
        Ok(rendering)
    }
}

/// Where a game has got to, and the consecutive records that lead up to there.
#[derive(Default)]
pub(crate) struct Tail {
    pub(crate) version: Version,
    /// Its last record, as far as the store has been asked.
    pub(crate) seq: Seq,
    /// How often it has been heard to move on, or its manual clock to.
    pub(crate) changes: u64,
    recent: VecDeque<Arc<SharedRecord>>,
    bytes: usize,
}

impl Tail {
    /// Up to `limit` records past version `after`; none if the next is not at hand.
    pub(crate) fn since(&self, after: Version, limit: usize) -> Vec<Arc<SharedRecord>> {
        let first = self.recent.partition_point(|record| record.stored.version <= after);
        match self.recent.get(first) {
            Some(next) if next.stored.before <= after => {
                self.recent.range(first..).take(limit).cloned().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Keeps `record` if it is the latest, and as much before it as suits so many `watchers`.
    pub(crate) fn add(&mut self, record: Arc<SharedRecord>, watchers: usize) {
        let end = self.recent.back().map_or(Version::ZERO, |last| last.stored.version);
        if record.stored.before < end {
            return;
        }
        if record.stored.before > end {
            (self.recent, self.bytes) = (VecDeque::new(), 0);
        }
        self.bytes += record.stored.text.len();
        self.recent.push_back(record);
        while self.bytes > watchers.saturating_mul(BYTES_PER_WATCHER).min(MAX_BYTES)
            && let Some(oldest) = self.recent.pop_front()
        {
            self.bytes -= oldest.stored.text.len();
        }
    }
}
