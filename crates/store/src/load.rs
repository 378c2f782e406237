//! Folds a stored game, from its latest snapshot.

use skald_core::{Game, GameError, Hash, Head, Kind, Record, Version};

use crate::sql::Statement;
use crate::{Chain, Error, Offset, Result, Store, cells};

/// A game is not worth a snapshot until it has this many bytes of records since the last.
const SNAPSHOT_AFTER_BYTES: usize = 128 * 1024;
/// Nor until those outweigh the last snapshot so many times, which keeps the cost of snapshots
/// for each command the same in a small world and a large one.
const SNAPSHOT_AFTER_SIZES: usize = 4;
const PAGE: usize = 512;

/// A game folded from its records.
pub struct Loaded {
    /// The state.
    pub game: Game,
    /// The last record that was read.
    pub head: Head,
    /// How much lies between that record and the last snapshot.
    pub backlog: Backlog,
}

/// The bytes that a cold load of a game has to read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backlog {
    snapshot: usize,
    records: usize,
    largest: usize,
}

impl Backlog {
    /// Counts one more record.
    pub fn add(&mut self, record: &str) {
        self.records += record.len();
        self.largest = self.largest.max(record.len());
    }

    /// A rough size of the state, in bytes of JSON.
    pub fn weight(&self) -> usize {
        self.snapshot + self.largest + self.records / 16
    }

    /// A snapshot of `game` at `head`, if one is due.
    pub fn snapshot(&mut self, chain: Chain, game: &Game, head: Head) -> Result<Option<Statement>> {
        if self.records < SNAPSHOT_AFTER_BYTES.max(self.snapshot * SNAPSHOT_AFTER_SIZES) {
            return Ok(None);
        }
        let state = game.snapshot()?;
        *self = Self { snapshot: state.len(), ..Self::default() };
        Ok(Some(Statement::new(
            "INSERT INTO log_snapshots (chain, shape, version, seq, hash, state)
             SELECT chain, $2, version, seq, $5, $6 FROM log_records
             WHERE chain = $1 AND version = $3 AND seq = $4 ON CONFLICT DO NOTHING",
            cells![chain, game.kind().state_shape, game.version(), head.seq, head.hash, state],
        )))
    }
}

impl Loaded {
    /// The game as of its `first` record.
    pub fn begin(kind: &Kind, first: &str) -> Result<Self> {
        let record = Record::parse(first)?;
        let created =
            record.events.first().ok_or_else(|| GameError::new("record 1 has no event"))?;
        let game = Game::begin(kind, created, record.at).map_err(Error::damaged)?;
        let mut backlog = Backlog::default();
        backlog.add(first);
        Ok(Self { game, head: Head::from(&record), backlog })
    }

    /// Folds the next record, or as much of it as leads to version `until`.
    pub fn fold(&mut self, text: &str, until: Version) -> Result<()> {
        let (record, seq) = (Record::parse(text)?, self.head.seq.next());
        if record.seq != seq || record.prev != self.head.hash {
            return Err(Error::damaged(format!("its chain is broken at record {seq}")));
        }
        for event in &record.events {
            if self.game.version() < until {
                let folded = self.game.evolve(event, record.at);
                folded.map_err(|error| Error::damaged(format!("in record {seq}, {error}")))?;
            }
        }
        self.head = Head::from(&record);
        self.backlog.add(text);
        Ok(())
    }
}

impl Store {
    /// The game on `chain` at version `at`, or else at its last record. None: the chain is gone.
    ///
    /// A game that has not reached `at` comes at its own version.
    pub async fn load(
        &self,
        kind: &Kind,
        chain: Chain,
        at: Option<Version>,
    ) -> Result<Option<Loaded>> {
        let start = match self.restore(kind, chain, at.unwrap_or(Version::MAX)).await? {
            Some(restored) => restored,
            None => match self.texts(chain, Offset::default(), 1).await?.pop() {
                Some((_, first)) => Loaded::begin(kind, &first)?,
                None => return Ok(None),
            },
        };
        self.catch_up(start, chain, at).await.map(Some)
    }

    /// Folds onto `loaded` the records that follow it, up to version `at` or else to the last.
    pub async fn catch_up(
        &self,
        mut loaded: Loaded,
        chain: Chain,
        at: Option<Version>,
    ) -> Result<Loaded> {
        let until = at.unwrap_or(Version::MAX);
        while loaded.game.version() < until {
            let after = Offset { version: loaded.game.version(), seq: loaded.head.seq };
            let page = self.texts(chain, after, PAGE).await?;
            if page.is_empty() {
                break;
            }
            for (_, text) in page {
                if loaded.game.version() < until {
                    loaded.fold(&text, until)?;
                }
            }
        }
        Ok(loaded)
    }

    /// The latest snapshot up to version `until`. One that is stale or unreadable is passed over.
    async fn restore(&self, kind: &Kind, chain: Chain, until: Version) -> Result<Option<Loaded>> {
        let sql = "SELECT s.hash, s.state, r.body FROM log_snapshots s
                   JOIN log_records r ON r.chain = s.chain AND r.version = s.version AND r.seq = s.seq
                   WHERE s.chain = $1 AND s.shape = $2 AND s.version <= $3
                   ORDER BY s.version DESC, s.seq DESC LIMIT 1";
        let Some(mut row) = self.row(sql, cells![chain, kind.state_shape, until]).await? else {
            return Ok(None);
        };
        let hash = row.take().ok().map(Hash::from_bytes);
        let (state, record): (String, String) = (row.take()?, row.take()?);
        let head = Head::from(&Record::parse(&record)?);
        let backlog = Backlog { snapshot: state.len(), ..Backlog::default() };
        let game = Game::restore(kind, &state).ok().filter(|_| hash == Some(head.hash));
        Ok(game.map(|game| Loaded { game, head, backlog }))
    }
}
