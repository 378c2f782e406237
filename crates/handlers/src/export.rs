//! A game's log as a sealed file, streamed.

use skald_audit::header_line;
use skald_core::{ChainCheck, GameError, GameId, Problem};
use skald_store::{Offset, StoredGame};

use crate::{Caller, Handlers};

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
    /// Starts to export a game as it stands now.
    pub async fn export(&self, caller: &Caller, id: GameId) -> Result<Export, Problem> {
        caller.enter(id)?;
        let stored = self.stored(caller, id).await?;
        caller.sender().require_gm("export the log")?;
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
