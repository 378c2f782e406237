//! Taking in a log file: audited as it arrives, and stored all or nothing.

use std::io::Read;

use schemars::JsonSchema;
use serde::Deserialize;
use skald_audit::{Audit, Fault, Header, ReadError};
use skald_core::{Code, DiceSecret, GameId, Hash, Problem, Seq};
use skald_store::{Offset, Provenance, Staging, StoredGame, random, reserve_memory};

use crate::{Created, Handlers};

/// The query of an import.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportLog {
    /// Changes nothing: every record is checked.
    #[serde(default)]
    pub unchecked: bool,
}

/// What came of an import.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Imported {
    /// The game is new here, or longer than it was.
    Stored(Created),
    /// The stored game already has all that the file has.
    AlreadyHere(Created),
}

/// A file that has passed its audit.
struct Audited {
    end: Offset,
    head: Hash,
    /// The hash of its record that has the number of the stored game's last.
    junction: Hash,
}

fn unreadable(fault: ReadError) -> Problem {
    let code = match () {
        () if fault.is_too_large() => Code::TooLarge,
        () if fault.is_io() => Code::Invalid,
        () => Code::BadLog,
    };
    Problem::new(code, format!("The file cannot be imported: {fault}"))
}

fn diverged(id: GameId) -> Problem {
    Problem::new(Code::Diverged, format!("Game {id} is stored here with another history."))
}

impl Handlers {
    /// The most bytes that a log file may have, after it is decompressed.
    pub fn max_log_bytes(&self) -> u64 {
        self.0.max_log_bytes
    }

    /// Imports the log file that `file` gives. Reading it may block.
    pub async fn import(&self, file: impl Read + Send + 'static) -> Result<Imported, Problem> {
        self.copy(async move |handlers, staging| handlers.audit_and_store(file, staging).await)
            .await
    }

    async fn audit_and_store(
        &self,
        file: impl Read,
        mut staging: Staging,
    ) -> Result<Imported, Problem> {
        let audit = Audit::open(file, &self.0.kinds, self.0.max_log_bytes).map_err(unreadable)?;
        let Header { game: id, kind, .. } = audit.header().clone();
        staging.holds_records_of(id).await?;
        let old = self.stored_unless_erased(id).await?;
        if old.is_some() {
            staging.keep_tokens();
        }
        let audited = self.stage(audit, old.as_ref(), &mut staging).await?;
        if let Some(old) = &old {
            if old.end.seq >= audited.end.seq {
                return self.already_here(id, &audited).await;
            }
            self.agreeing(id, old.end, audited.junction).await?;
        }
        // The cached game is on the old chain, so it goes.
        let mut guard = self.0.cache.lock(id).await?;
        guard.slot.take();
        let published =
            staging.publish(id, &kind, DiceSecret::from_bytes(random()?), old.as_ref()).await?;
        drop(guard);
        if !published {
            return self.lost_race(id, &audited).await;
        }
        if let Some(old) = old {
            self.0.hub.refresh(&self.0.store, &[id]).await?;
            self.0.store.discard(old.chain).await?;
        }
        Ok(Imported::Stored(Created { id, kind: kind.name().into(), version: audited.end.version }))
    }

    async fn stored_unless_erased(&self, id: GameId) -> Result<Option<StoredGame>, Problem> {
        let stored = self.0.store.game(id).await?;
        if stored.is_none() && self.0.store.was_erased(id).await? {
            return Err(Problem::new(Code::Erased, format!("Game {id} was erased here.")));
        }
        Ok(stored)
    }

    /// Audits the file to its end, and stages every record. Those that `old` has take no positions.
    async fn stage(
        &self,
        mut audit: Audit<impl Read>,
        old: Option<&StoredGame>,
        staging: &mut Staging,
    ) -> Result<Audited, Problem> {
        let known = old.map_or(Seq::ZERO, |old| old.end.seq);
        let mut audited =
            Audited { end: Offset::default(), head: Hash::ZERO, junction: Hash::ZERO };
        loop {
            // Only once the line is here: a slow sender must not hold the budget.
            let _memory = reserve_memory(audit.read_ahead().map_err(unreadable)?).await;
            let Some(hashed) = audit.next_record().map_err(unreadable)? else { break };
            let Some(game) = audit.game().filter(|_| audit.fault().is_none()) else { break };
            staging.add(&hashed, game).await?;
            (audited.end, audited.head) = ((&hashed).into(), hashed.record.hash);
            if hashed.record.seq == known {
                audited.junction = hashed.record.hash;
            } else if hashed.record.seq > known {
                staging.announce(&hashed, Provenance::Copied);
            }
        }
        let bad = |fault: &Fault| {
            let detail =
                format!("The file fails its audit at line {}: {}", fault.line, fault.reason);
            Problem::new(Code::BadLog, detail).with("line", fault.line)
        };
        if let Some(fault) = audit.fault() {
            return Err(bad(fault));
        }
        if let Some(script) = audit.missing_script() {
            let detail = format!(
                "The file needs the script {script}, which was never installed here. Install it with --rules."
            );
            return Err(Problem::new(Code::BadLog, detail));
        }
        let report = audit.finish().map_err(unreadable)?;
        if let Some(fault) = &report.fault {
            return Err(bad(fault));
        }
        Ok(audited)
    }

    async fn hash_at(&self, stored: &StoredGame, mark: Offset) -> Result<Option<Hash>, Problem> {
        let just_after = Offset { seq: mark.seq.next(), ..mark };
        let found = self.0.store.before(stored.chain, just_after, 1).await?.pop();
        Ok(found.map(|hashed| hashed.record.hash))
    }

    /// The stored game, if its record at `mark` has `hash`. A hash stands for all the records before
    /// it, so one comparison settles a whole prefix.
    async fn agreeing(&self, id: GameId, mark: Offset, hash: Hash) -> Result<StoredGame, Problem> {
        let mut chain = None;
        // Another import or an erasure may delete the chain as it is read, so a mismatch counts
        // only if the game is still on that chain afterwards.
        while let Some(now) = self.stored_unless_erased(id).await?
            && chain.replace(now.chain) != Some(now.chain)
        {
            if self.hash_at(&now, mark).await? == Some(hash) {
                return Ok(now);
            }
        }
        Err(diverged(id))
    }

    async fn already_here(&self, id: GameId, file: &Audited) -> Result<Imported, Problem> {
        let StoredGame { kind, end, .. } = self.agreeing(id, file.end, file.head).await?;
        Ok(Imported::AlreadyHere(Created { id, kind, version: end.version }))
    }

    /// The stored game changed during the import, perhaps by another import of the same file.
    async fn lost_race(&self, id: GameId, file: &Audited) -> Result<Imported, Problem> {
        match self.stored_unless_erased(id).await? {
            Some(stored) if stored.end.seq >= file.end.seq => self.already_here(id, file).await,
            _ => Err(Problem::new(
                Code::Unavailable,
                "The game changed during the import. Try again.",
            )),
        }
    }
}
