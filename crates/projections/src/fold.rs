//! Turns one game's share of a batch into rows.

use std::collections::BTreeSet;

use skald_core::{
    Cause, FeedEvent, Game, GameCreated, GameError, GameId, Kind, LifecycleEvent, RowChange, RowId,
    Version,
};
use skald_store::{Error, Result, Store, StoredGame};

use crate::cache::{Entry, Folded};
use crate::rows::Rows;

/// One game's events on their way into `rows`.
pub(crate) struct Fold<'a> {
    store: &'a Store,
    rows: &'a mut Rows,
    id: GameId,
    /// The keyed rows that have changed since they were last written.
    changed: BTreeSet<RowId>,
}

impl<'a> Fold<'a> {
    pub(crate) fn new(store: &'a Store, rows: &'a mut Rows, id: GameId) -> Self {
        Self { store, rows, id, changed: BTreeSet::new() }
    }

    /// Folds `events` onto what was `cached` of the game, and gives what to keep of it. A game that
    /// cannot be folded keeps the rows of its last good version; only the database can fail this.
    pub(crate) async fn run(
        mut self,
        cached: Option<Entry>,
        events: &[&FeedEvent],
    ) -> Result<Entry> {
        if events.iter().any(|published| published.event.name == LifecycleEvent::ERASED) {
            self.rows.erase(self.id);
            return Ok(Entry::Skipped);
        }
        let kinds = &self.rows.target.kinds;
        let kind = events.first().and_then(|first| kinds.for_reading(&first.kind));
        let is_scripted = kind.as_ref().is_some_and(Kind::is_scripted);
        // Such a kind's state, which may be large, is of no use here.
        let has_tables = kind.is_some_and(|kind| !kind.tables.is_empty());
        let folded = match cached {
            Some(Entry::Skipped) if has_tables && !is_scripted => return Ok(Entry::Skipped),
            Some(Entry::Folded(folded)) => Some(folded),
            None if has_tables => None,
            _ => return Ok(self.without_state(events)),
        };
        match self.fold(folded, events).await {
            // It names no script, so its kind is compiled into some other build.
            Err(Error::Damaged(error)) if is_scripted && error.cause == Cause::Newer => {
                Ok(self.without_state(events))
            }
            Err(Error::Damaged(error)) if error.cause == Cause::Unavailable => {
                Err(Error::Unavailable(error.to_string()))
            }
            // Its records were being deleted while they were read.
            Err(Error::Damaged(_)) if self.store.was_erased(self.id).await? => Ok(Entry::Skipped),
            Err(Error::Damaged(_)) if self.is_newer().await? => {
                Err(Error::Unavailable(format!("game {} needs a newer Skald", self.id)))
            }
            Err(Error::Damaged(error)) => {
                let cause = skald_core::printable(&error.to_string()).into_owned();
                tracing::error!(game = %self.id, %cause, "a game is left out of the projections");
                Ok(Entry::Skipped)
            }
            result => Ok(result?.map_or(Entry::Skipped, Entry::Folded)),
        }
    }

    fn without_state(self, events: &[&FeedEvent]) -> Entry {
        self.rows.game_from_events(events);
        Entry::Skipped
    }

    /// Whether a newer build has written to the game. Its rows then wait for such a node.
    async fn is_newer(&self) -> Result<bool> {
        let Some(game) = self.store.game(self.id).await? else { return Ok(false) };
        let (kind, last) =
            (self.rows.target.kinds.get(&game.kind), self.store.last_stamp(&game).await?);
        Ok(kind.zip(last).is_some_and(|(kind, last)| last.rules > kind.revision))
    }

    /// None: the game has been erased.
    async fn fold(
        &mut self,
        cached: Option<Folded>,
        events: &[&FeedEvent],
    ) -> Result<Option<Folded>> {
        let Some((first, rest)) = events.split_first() else { return Ok(cached) };
        let (start, events) = match cached {
            _ if first.version <= Version::FIRST => (Some(self.begin(first)?), rest),
            Some(folded) if folded.game.version().next() == first.version => (Some(folded), events),
            _ => (self.load(first, first.version.minus(1)).await?, events),
        };
        let Some(mut folded) = start else { return Ok(None) };
        for event in events {
            let good = folded.game.version();
            if let Err(error) = self.evolve(&mut folded.game, event) {
                // The state is half changed, so the last rows come from a fresh one.
                if let Some(last) = self.load(event, good).await? {
                    self.finish(&last.game)?;
                }
                return Err(error.into());
            }
            folded = folded.grown_by(&event.event);
        }
        self.finish(&folded.game)?;
        Ok(Some(folded))
    }

    fn begin(&mut self, first: &FeedEvent) -> Result<Folded, GameError> {
        let (kind, created) = (self.kind(first)?, GameCreated::without_setup(&first.event)?);
        let kind = kind.pinned(created.and_then(|created| created.script))?;
        let game = Game::begin(&kind, &first.event, first.at)
            .map_err(|problem| GameError::new(problem.cause()))?;
        self.changed.extend(game.rows()?);
        Ok(Folded::new(game))
    }

    /// The game of `event`, at `version`.
    async fn load(&self, event: &FeedEvent, version: Version) -> Result<Option<Folded>> {
        let kind = self.kind(event)?;
        let mut read = None;
        // An import that lengthens the game moves it to a new chain, and deletes the old one.
        while let Some(StoredGame { chain, .. }) = self.store.game(self.id).await? {
            if read.replace(chain) == Some(chain) {
                return Err(
                    GameError::new(format!("its records end before version {version}")).into()
                );
            }
            let loaded = self.store.load(&kind, chain, Some(version)).await?;
            if let Some(loaded) = loaded.filter(|loaded| loaded.game.version() == version) {
                return Ok(Some(Folded::new(loaded.game)));
            }
        }
        Ok(None)
    }

    fn evolve(&mut self, game: &mut Game, next: &FeedEvent) -> Result<(), GameError> {
        if game.version().next() != next.version {
            return Err(GameError::new(format!("event {} is missing", game.version().next())));
        }
        for change in game.evolve(&next.event, next.at)? {
            match change {
                RowChange::Updated(row) => drop(self.changed.insert(row)),
                RowChange::Removed(row) => {
                    self.changed.remove(&row);
                    self.rows.remove(self.id, &row);
                }
                RowChange::Finished(row) => {
                    self.changed.remove(&row);
                    self.rows.row(self.id, game, &row)?;
                }
            }
        }
        Ok(())
    }

    fn finish(&mut self, game: &Game) -> Result<(), GameError> {
        self.rows.game(self.id, game)?;
        self.changed.iter().try_for_each(|row| self.rows.row(self.id, game, row))
    }

    fn kind(&self, event: &FeedEvent) -> Result<Kind, GameError> {
        let unknown = || GameError::new(format!("this build has no kind {:?}", event.kind));
        self.rows.target.kinds.for_reading(&event.kind).ok_or_else(unknown)
    }
}
