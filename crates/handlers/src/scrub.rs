//! Audits every stored game, beside a live server.

use std::io::{self, Cursor, Read};

use serde::Serialize;
use skald_audit::{Audit, header_line};
use skald_core::{Game, GameId, Kind, Kinds, Seq, Version, printable};
use skald_store::{Error, Offset, Store, StoredGame};
use tokio::runtime::Handle;

const PAGE: usize = 256;

/// What a scrub found.
#[derive(Debug, Default, Serialize)]
pub struct ScrubReport {
    /// How many games it audited.
    pub games: u64,
    /// The first fault of each game that has one.
    pub faults: Vec<GameFault>,
}

/// Something that is wrong with a stored game.
#[derive(Debug, Serialize)]
pub struct GameFault {
    /// The game.
    pub game: GameId,
    /// The record.
    pub seq: Seq,
    /// What is wrong, in words that are safe to print.
    pub reason: String,
}

/// Checks the chain, the rules and the snapshots of every game. It blocks, and reads the store
/// through `runtime`.
pub fn scrub(store: &Store, kinds: &Kinds, runtime: &Handle) -> Result<ScrubReport, Error> {
    let (mut report, mut after) = (ScrubReport::default(), None);
    loop {
        let page = runtime.block_on(store.list(None, after, PAGE))?;
        let Some(last) = page.last() else { return Ok(report) };
        after = Some(last.id);
        for listed in page {
            let Some(game) = runtime.block_on(store.game(listed.id))? else { continue };
            report.games += 1;
            let Some((seq, reason)) = (GameScrub { store, runtime, game: &game }).run(kinds)?
            else {
                continue;
            };
            // One that was erased or replaced as it was read is not at fault.
            if runtime.block_on(store.game(game.id))?.is_some_and(|now| now.chain == game.chain) {
                let reason = printable(&reason).into_owned();
                report.faults.push(GameFault { game: game.id, seq, reason });
            }
        }
    }
}

type Found = Result<Option<(Seq, String)>, Error>;

#[derive(Clone, Copy)]
struct GameScrub<'a> {
    store: &'a Store,
    runtime: &'a Handle,
    game: &'a StoredGame,
}

impl GameScrub<'_> {
    fn run(self, kinds: &Kinds) -> Found {
        let Some(kind) = kinds.for_reading(&self.game.kind) else {
            return Ok(Some((
                Seq::FIRST,
                format!("This build has no rules for {}.", self.game.kind),
            )));
        };
        let header = Cursor::new(header_line(self.game.id, kind.name()) + "\n");
        let log = StoredLog { scrub: self, after: Offset::default(), text: header };
        let unread = |error: skald_audit::ReadError, seq| match error.is_io() {
            true => Err(Error::Unavailable(error.reason)),
            false => Ok(Some((seq, error.reason))),
        };
        let mut audit = match Audit::open(log, kinds, u64::MAX) {
            Ok(audit) => audit,
            Err(error) => return unread(error, Seq::FIRST),
        };
        let (mut end, mut snapshot) =
            (Offset::default(), self.next_snapshot(&kind, Version::ZERO)?);
        loop {
            let next = match audit.next_record() {
                Ok(next) => next,
                Err(error) => return unread(error, end.seq.next()),
            };
            if let Some(fault) = audit.fault() {
                return Ok(Some((end.seq.next(), fault.reason.clone())));
            }
            if let Some(script) = audit.missing_script() {
                return Ok(Some((end.seq.next(), format!("The store lacks its script {script}."))));
            }
            let (Some(hashed), Some(game)) = (next, audit.game()) else { break };
            end = Offset::from(&hashed);
            if snapshot.is_some_and(|version| version <= end.version) {
                if self.snapshot_differs(game)? {
                    return Ok(Some((
                        end.seq,
                        "Its snapshot is not what the records fold to.".into(),
                    )));
                }
                snapshot = self.next_snapshot(&kind, end.version)?;
            }
        }
        let short = || {
            format!("The records end at version {}, not {}.", end.version, self.game.end.version)
        };
        Ok((end != self.game.end).then(|| (end.seq.next(), short())))
    }

    fn next_snapshot(self, kind: &Kind, after: Version) -> Result<Option<Version>, Error> {
        self.runtime.block_on(self.store.next_snapshot(kind, self.game.chain, after))
    }

    /// Whether a snapshot that a server would believe is not the `folded` state.
    fn snapshot_differs(self, folded: &Game) -> Result<bool, Error> {
        let restoring = self.store.restore(folded.kind(), self.game.chain, folded.version());
        match self.runtime.block_on(restoring) {
            Ok(Some(restored)) => Ok(restored.game.snapshot() != folded.snapshot()),
            // The audit will come to a damaged record.
            Ok(None) | Err(Error::Damaged(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }
}

/// A game's stored records as a log file with no seal.
struct StoredLog<'a> {
    scrub: GameScrub<'a>,
    after: Offset,
    text: Cursor<String>,
}

impl Read for StoredLog<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let GameScrub { store, runtime, game } = self.scrub;
        let left = game.end.seq.since(self.after.seq).min(PAGE as u64) as usize;
        if self.text.position() == self.text.get_ref().len() as u64 && left > 0 {
            let page = runtime
                .block_on(store.texts(game.chain, self.after, left))
                .map_err(io::Error::other)?;
            self.after = page.last().map_or(game.end, |(last, _)| *last);
            self.text = Cursor::new(page.iter().flat_map(|(_, text)| [text, "\n"]).collect());
        }
        self.text.read(buffer)
    }
}
