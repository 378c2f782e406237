//! A game's log as a sealed file, streamed.

use skald_audit::header_line;
use skald_core::{ChainCheck, Game, GameError, GameId, Problem, Role};
use skald_store::{Offset, StoredGame};

use crate::{Caller, Handlers, Permission};

const PAGE: usize = 256;

/// One game's records, up to the last that it had when this was made.
pub(crate) struct RecordPager {
    handlers: Handlers,
    pub(crate) game: StoredGame,
    after: Offset,
    check: ChainCheck,
}

impl RecordPager {
    pub(crate) fn new(handlers: &Handlers, game: StoredGame) -> Self {
        Self {
            handlers: handlers.clone(),
            check: ChainCheck::new(game.id),
            game,
            after: Offset::default(),
        }
    }

    /// The next records, each checked against its hash and the one before; no records at the end.
    pub(crate) async fn next(&mut self) -> Result<Vec<(Offset, String)>, Problem> {
        let left = self.game.end.seq.since(self.after.seq).min(PAGE as u64) as usize;
        if left == 0 {
            return Ok(Vec::new());
        }
        let page = self.handlers.0.store.texts(self.game.chain, self.after, left).await?;
        match page.last() {
            Some((last, _)) if last.seq == self.after.seq.plus(page.len() as u64) => {
                self.after = *last;
                let checked = page.iter().try_for_each(|(_, text)| self.check.follow(text));
                match checked {
                    Ok(()) => Ok(page),
                    Err(damage) => Err(self.handlers.explain_missing(&self.game, damage).await),
                }
            }
            _ => Err(self
                .handlers
                .explain_missing(&self.game, GameError::new("some of its records are gone"))
                .await),
        }
    }
}

/// A log file on its way out.
pub struct Export {
    pager: RecordPager,
    header: Option<String>,
    is_sealed: bool,
}

impl Handlers {
    /// Forbids the log to anyone but a GM, or a player of an open log's game that is over.
    pub(crate) async fn admit_exporter(&self, caller: &Caller, id: GameId) -> Result<(), Problem> {
        let Err(forbidden) = caller.permit(Permission::Inspect, "export the log") else {
            return Ok(());
        };
        let stored = self.stored(caller, id).await?;
        if caller.sender().role != Role::Player || !self.kind(&stored)?.is_scripted() {
            return Err(forbidden);
        }
        let is_open =
            |game: &Game| game.kind().script.as_ref().is_some_and(|script| script.has_open_log);
        match self
            .look(caller, id, None, move |game, _| Ok((is_open(game), game.outcome()?)))
            .await?
        {
            (true, Some(_)) => Ok(()),
            (true, None) => {
                Err(Problem::forbidden("Players may export this log once the game is over."))
            }
            (false, _) => Err(forbidden),
        }
    }

    /// Starts to export a game as it stands now.
    pub async fn export(&self, caller: &Caller, id: GameId) -> Result<Export, Problem> {
        caller.enter(id)?;
        self.admit_exporter(caller, id).await?;
        let stored = self.stored(caller, id).await?;
        let header = Some(header_line(id, &stored.kind) + "\n");
        Ok(Export { pager: RecordPager::new(self, stored), header, is_sealed: false })
    }
}

impl Export {
    /// The next whole lines of the file. After a failure the file has no seal, and so shows it.
    pub async fn next(&mut self) -> Result<Option<String>, Problem> {
        if self.is_sealed {
            return Ok(None);
        }
        if let Some(header) = self.header.take() {
            return Ok(Some(header));
        }
        let page = self.pager.next().await?;
        if page.is_empty() {
            self.is_sealed = true;
            let RecordPager { handlers, game, check, .. } = &self.pager;
            return Ok(Some(
                handlers.0.signer.seal_line(game.id, game.end.seq.get(), check.head()) + "\n",
            ));
        }

        Ok(Some(page.iter().flat_map(|(_, text)| [text, "\n"]).collect()))
    }
}
