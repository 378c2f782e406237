//! One game's part of the feed, found without a scan of the others'.

use skald_core::{GameId, Position, Version};

use crate::feed::unpack;
use crate::sql::{PAGE_BYTES, Row, Statement};
use crate::{Cursor, FeedPage, Result, Store, cells, reserve_memory};

/// How many positions are indexed in one transaction.
const INDEX_STEP: u64 = 20_000;

/// Events of the game that have consecutive positions.
struct Run {
    /// The position and the version of the last of them.
    position: Position,
    version: Version,
    events: u64,
    bytes: usize,
    imported: i64,
    trace: Option<String>,
}

impl Run {
    fn read(mut row: Row) -> Result<Self> {
        Ok(Self {
            position: row.take()?,
            version: row.take()?,
            events: row.take()?,
            bytes: row.take()?,
            imported: row.take()?,
            trace: row.take()?,
        })
    }
}

impl Store {
    /// Brings the index by game up to the head.
    pub async fn index_feed(&self) -> Result<()> {
        let head = self.head().await?;
        loop {
            let from = self.cursor(Cursor::FeedIndex).await?;
            if from >= head {
                return Ok(());
            }
            let to = head.min(from.plus(INDEX_STEP));
            let copy = "INSERT INTO log_feed_by_game (game, position)
                        SELECT game, position FROM log_feed WHERE position > $1 AND position <= $2 ORDER BY game, position";
            self.transact(vec![
                Cursor::FeedIndex.advance(from, to),
                Statement::new(copy, cells![from, to]),
            ])
            .await?;
        }
    }

    /// Up to `limit` of the game's runs that end past `after` and up to `head`: a page's worth.
    async fn runs(
        &self,
        game: GameId,
        after: Position,
        head: Position,
        limit: usize,
    ) -> Result<Vec<Run>> {
        // First, so that whatever is indexed meanwhile is found once.
        let indexed = self.cursor(Cursor::FeedIndex).await?.min(head);
        let by_index = self.database.game_runs_query();
        let by_scan = "SELECT position, version, events, bytes, imported, traceparent FROM log_feed
                       WHERE game = $1 AND position > $2 AND position <= $3 ORDER BY position LIMIT $4";
        let mut rows = self.query(by_index, cells![game, after, indexed, limit]).await?;
        if rows.len() < limit && indexed < head {
            rows.extend(
                self.query(by_scan, cells![game, after.max(indexed), head, limit - rows.len()])
                    .await?,
            );
        }
        let (mut runs, mut bytes) = (Vec::new(), 0);
        for row in rows {
            let run = Run::read(row)?;
            bytes += run.bytes;
            runs.push(run);
            if bytes >= PAGE_BYTES {
                break;
            }
        }
        Ok(runs)
    }

    /// Some of the events of `game` past position `after`: about `limit`, and fewer when they are large.
    pub async fn game_feed(&self, game: GameId, after: Position, limit: usize) -> Result<FeedPage> {
        let head = self.head().await?;
        let runs = self.runs(game, after, head, limit).await?;
        // An erased game is found too: its chain holds the one event that is left.
        let found =
            self.row("SELECT kind, chain FROM log_games WHERE id = $1", cells![game]).await?;
        let (Some(first), Some(last), Some(mut found)) = (runs.first(), runs.last(), found) else {
            return Ok(FeedPage { events: Vec::new(), next: head.max(after) });
        };
        let (kind, chain): (String, i64) = (found.take()?, found.take()?);
        let before = first.version.minus(first.events.min(first.position.since(after)));
        let sql = "SELECT version, body FROM log_records
                   WHERE chain = $1 AND version > $2 AND version <= $3 AND events > 0 ORDER BY version, seq LIMIT $4";
        let records = self.query(sql, cells![chain, before, last.version, limit]).await?;
        let _memory = reserve_memory(records.iter().map(Row::size).sum()).await;
        let mut page = FeedPage { events: Vec::new(), next: last.position };
        for mut record in records {
            let (version, text): (Version, String) = (record.take()?, record.take()?);
            let Some(run) = runs.get(runs.partition_point(|run| run.version < version)) else {
                break;
            };
            let position = run.position.minus(run.version.since(version));
            let row = cells![
                position,
                game,
                kind.as_str(),
                run.imported,
                version,
                text,
                run.trace.clone()
            ];
            page.next = unpack(Row::new(row), after, &mut page.events)?;
        }
        Ok(page)
    }
}
