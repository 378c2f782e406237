//! The stream: making it, and finding out what it holds.

use async_nats::jetstream::message::StreamMessage;
use async_nats::jetstream::stream::{self, RawMessageErrorKind, StorageType};
use serde_json::Map;
use skald_core::{CloudEvent, Position};
use skald_store::Store;

use crate::fault::{Fault, Result};

use crate::{Bus, StreamSettings, message};

/// The stream, with its state and limits as they were when it was opened.
pub(crate) struct Stream(pub(crate) stream::Stream);

/// An event that the stream holds.
pub(crate) struct StoredEvent {
    pub(crate) sequence: u64,
    pub(crate) event: CloudEvent,
}

impl Stream {
    pub(crate) async fn open(bus: &Bus) -> Result<Self> {
        bus.jetstream().get_stream(bus.config.prefix.stream()).await.map(Self).map_err(Fault::nats)
    }

    /// A stream that is there keeps the settings that its operator gave it.
    pub(crate) async fn open_or_create(bus: &Bus) -> Result<Self> {
        let (name, settings) = (bus.config.prefix.stream(), bus.config.stream);
        let config = stream::Config {
            name: name.clone(),
            subjects: vec![bus.config.prefix.all_events()],
            storage: StorageType::File,
            num_replicas: settings.replicas.unwrap_or(1).into(),
            max_age: settings.max_age.unwrap_or_default(),
            ..Default::default()
        };
        let stream = bus.jetstream().get_or_create_stream(config).await;
        stream.map(Self).map_err(|cause| Fault::nats(format!("no stream {name}: {cause}")))
    }

    /// Gives the stream the settings that Skald was told to keep, if it differs.
    pub(crate) async fn apply_settings(bus: &Bus) -> Result<()> {
        let (name, settings) = (bus.config.prefix.stream(), bus.config.stream);
        if settings != StreamSettings::default()
            && let Some(wanted) =
                settings.changes(bus.ask(format!("STREAM.INFO.{name}"), &Map::new()).await?)?
        {
            bus.ask(format!("STREAM.UPDATE.{name}"), &wanted).await?;
            tracing::info!(?settings, "changed the stream's settings");
        }
        Ok(())
    }

    /// The last sequence given out, whether or not its message is still there.
    pub(crate) fn last_sequence(&self) -> u64 {
        self.0.cached_info().state.last_sequence
    }

    pub(crate) fn max_message_bytes(&self) -> usize {
        let limit = usize::try_from(self.0.cached_info().config.max_message_size);
        limit.ok().filter(|limit| *limit > 0).unwrap_or(usize::MAX)
    }

    /// The first message at or past `sequence`.
    pub(crate) async fn message_from(&self, sequence: u64) -> Result<Option<StreamMessage>> {
        self.message_on(">", sequence).await
    }

    /// The first message on one of `subjects` at or past `sequence`.
    pub(crate) async fn message_on(
        &self,
        subjects: &str,
        sequence: u64,
    ) -> Result<Option<StreamMessage>> {
        match self.0.get_first_raw_message_by_subject(subjects, sequence).await {
            Ok(message) => Ok(Some(message)),
            Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => Ok(None),
            Err(error) => Err(Fault::nats(error)),
        }
    }

    /// The first event with a sequence in `from..end`.
    async fn first_event(&self, mut from: u64, end: u64) -> Result<Option<StoredEvent>> {
        while from < end
            && let Some(found) = self.message_from(from).await?
            && found.sequence < end
        {
            if let Some(event) = message::event(&found.headers, &found.payload) {
                return Ok(Some(StoredEvent { sequence: found.sequence, event }));
            }
            from = found.sequence + 1;
        }
        Ok(None)
    }

    /// The last event at or before `position`: a binary search that gallops in from the end, near
    /// which the answer mostly is.
    pub(crate) async fn last_event_up_to(&self, position: Position) -> Result<Option<StoredEvent>> {
        let mut from = self.0.cached_info().state.first_sequence.max(1);
        let mut end = self.last_sequence().saturating_add(1);
        let (mut best, mut stride) = (None, 1_u64);
        while from < end {
            let probe = end.saturating_sub(stride).max(from.midpoint(end));
            stride = stride.saturating_mul(4);
            match self.first_event(probe, end).await? {
                Some(held) if held.event.position() <= position => {
                    from = held.sequence + 1;
                    best = Some(held);
                }
                _ => end = probe,
            }
        }
        Ok(best)
    }

    /// The last event, which must be one of `store`'s.
    pub(crate) async fn last_event_of(&self, store: &Store) -> Result<Option<StoredEvent>> {
        let Some(held) = self.last_event_up_to(Position::MAX).await? else { return Ok(None) };
        let position = held.event.position();
        let logged = store.feed(position.minus(1), 1).await?.events.pop();
        let is_ours = match logged.filter(|logged| logged.position == position) {
            Some(logged) => CloudEvent::from(logged).is_same_as(&held.event),
            // It was erased from the log, or is damaged there.
            None => match held.event.game() {
                Some(game) if position <= store.head().await? => {
                    store.was_erased(game).await? || store.game(game).await?.is_some()
                }
                _ => false,
            },
        };
        if is_ours {
            Ok(Some(held))
        } else {
            Err(Fault::OtherLog(self.0.cached_info().config.name.clone(), position))
        }
    }

    /// Whether a message past `sequence` was deleted, purged or trimmed.
    pub(crate) async fn has_dropped_past(&self, sequence: u64) -> Result<bool> {
        for next in sequence + 1..=self.last_sequence() {
            if self.message_from(next).await?.is_none_or(|found| found.sequence != next) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
