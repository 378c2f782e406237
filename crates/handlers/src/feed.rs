//! The events of all games, with nothing hidden, filtered and a page at a time.

use chrono::DateTime;
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use skald_core::{CloudEvent, FeedEvent, GameId, Position, Problem, Timestamp, quoted};

use crate::history::check_cursor;
use crate::{Handlers, Limit, page_size};

/// How many times a filtered page reads the store, however little it finds.
const MAX_READS: usize = 20;
const EVENTS_PER_READ: usize = 1000;
/// A page ends once it holds about so much.
const PAGE_BYTES: usize = 1024 * 1024;

/// Which events to give.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadFeed {
    /// Start past this position: 0, or the `next` of the page before.
    after: Option<Position>,
    /// At most so many: 100 unless given.
    limit: Option<Limit>,
    /// Only this game's.
    game: Option<GameId>,
    /// Only those of games of this kind.
    kind: Option<String>,
    /// Only those of this type, such as `PotionDrunk`.
    #[serde(rename = "type")]
    name: Option<String>,
    /// Only those that this sender caused, such as `player:ada`.
    sender: Option<String>,
    /// Only those at or after this time.
    #[serde(default, deserialize_with = "rfc_3339")]
    since: Option<Timestamp>,
    /// Only those before this time.
    #[serde(default, deserialize_with = "rfc_3339")]
    until: Option<Timestamp>,
}

/// Any time with its offset, as the first millisecond that is not before it.
fn rfc_3339<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Timestamp>, D::Error> {
    let text = String::deserialize(field)?;
    // A `+` that was not escaped in a query arrives as a space.
    let mended = text.rsplit_once(' ').map(|(time, offset)| format!("{time}+{offset}"));
    let time = [Some(&text), mended.as_ref()]
        .into_iter()
        .flatten()
        .find_map(|text| DateTime::parse_from_rfc3339(text).ok());
    let time = time.ok_or_else(|| {
        D::Error::custom(format!("must be a time like 2030-01-31T18:00:00Z, not {}", quoted(&text)))
    })?;
    let has_fraction = time.timestamp_subsec_nanos() % 1_000_000 != 0;
    Ok(Some(Timestamp::from_unix_ms(time.timestamp_millis() + i64::from(has_fraction))))
}

impl ReadFeed {
    fn wants(&self, event: &FeedEvent) -> bool {
        let is = |wanted: &Option<String>, found: &str| {
            wanted.as_ref().is_none_or(|wanted| wanted == found)
        };
        is(&self.kind, &event.kind)
            && is(&self.name, &event.event.name)
            && is(&self.sender, &event.sender)
            && self.since.is_none_or(|since| event.at >= since)
            && self.until.is_none_or(|until| event.at < until)
    }

    fn wants_all(&self) -> bool {
        let Self { kind, name, sender, since, until, .. } = self;
        [kind, name, sender].iter().all(|text| text.is_none()) && since.or(*until).is_none()
    }
}

/// Some of the events of all games.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FeedPage {
    /// The events, by position.
    pub events: Vec<CloudEvent>,
    /// The last position that was scanned. It equals `after` when there is no more.
    pub next: Position,
}

impl Handlers {
    /// A page of the events of all games. It may run scripts, so call it in the background.
    pub async fn feed(&self, query: ReadFeed) -> Result<FeedPage, Problem> {
        let (store, limit) = (&self.0.store, page_size(query.limit));
        let (mut page, mut bytes) =
            (FeedPage { events: Vec::new(), next: query.after.unwrap_or_default() }, 0);
        check_cursor(page.next.get(), store.head().await?.get())?;
        if let Some(kind) = &query.kind {
            self.check_kind_name(kind).await?;
        }
        for _ in 0..MAX_READS {
            let (after, most) = (
                page.next,
                if query.wants_all() { limit - page.events.len() } else { EVENTS_PER_READ },
            );
            let read = match query.game {
                Some(game) => store.game_feed(game, after, most).await?,
                None => store.feed(after, most).await?,
            };
            for mut event in read.events.into_iter().filter(|event| query.wants(event)) {
                self.0.kinds.tell(&mut event)?;
                (page.next, bytes) = (event.position, bytes + event.event.data.to_string().len());
                page.events.push(event.into());
                if page.events.len() == limit || bytes >= PAGE_BYTES {
                    return Ok(page);
                }
            }
            page.next = read.next;
            if read.next == after {
                break;
            }
        }
        Ok(page)
    }
}
