//! Checks a log as it is read: the chain, the rules, the dice, the seal and any receipts.

use std::io::Read;

use skald_core::{
    Cause, Clock, Commitment, Decided, Game, Hash, HashedRecord, Head, Kind, Kinds, LifecycleEvent,
    Millis, Record, Revision, RulesUpgraded, Version, printable,
};

use crate::chain::Chain;
use crate::dice::{self, Finding};
use crate::entry::{Entry, ParsedRecord};
use crate::read_error;
use crate::rerun::{Rerun, fold};
use crate::seal::Seal;
use crate::{
    ChainVerdict, DiceVerdict, Evidence, Fault, Header, Lines, PublicKey, ReadError,
    ReceiptsVerdict, Report, RulesVerdict, SealVerdict,
};

/// An audit under way. A fault does not end it, since each verdict is on the whole file.
pub struct Audit<R> {
    lines: Lines<R>,
    chain: Chain,
    last: Option<Head>,
    /// What the logged events fold to. The rerun has its own game, whose wording is this build's.
    game: Option<Game>,
    /// None once there is nothing more to learn from running commands.
    rerun: Option<Rerun>,
    /// What the rules gave for the last record, if that was worded otherwise.
    given: Option<Decided>,
    seal_line: Option<u64>,
    commitment: Commitment,
    /// The receipts whose records are still to come.
    evidence: Vec<Evidence>,
    /// Whether a record so far is that of a true receipt.
    has_receipt: bool,
    /// The keys that may have signed; any, if there are none.
    trusted: Vec<PublicKey>,
    report: Report,
}

impl<R: Read> Audit<R> {
    /// Reads the header of a log of one of `kinds`. `max_bytes` bounds its text, once decoded.
    pub fn open(source: R, kinds: &Kinds, max_bytes: u64) -> Result<Self, ReadError> {
        let lines = Lines::open(source, kinds, max_bytes)?;
        let header = lines.header().clone();
        let report = Report {
            records: 0,
            chain: ChainVerdict::Ok,
            rules: RulesVerdict::Ok,
            seal: SealVerdict::Missing,
            dice: DiceVerdict::Ok,
            receipts: None,
            uncommitted: None,
            fault: None,
            missing_script: None,
            signer: None,
            reworded: 0,
            header: header.clone(),
            version: Version::ZERO,
            manual_clock: false,
            seeded: false,
            slept: Millis::ZERO,
        };
        let (chain, rerun) = (Chain::new(header.clone()), Some(Rerun::new(header.kind)));
        Ok(Self {
            lines,
            chain,
            last: None,
            game: None,
            given: None,
            rerun,
            seal_line: None,
            commitment: Commitment::default(),
            evidence: Vec::new(),
            has_receipt: false,
            trusted: Vec::new(),
            report,
        })
    }

    /// This audit, in which one of `keys` must have signed the seal and each receipt.
    #[must_use]
    pub fn trusting(self, keys: &[PublicKey]) -> Self {
        Self { trusted: keys.to_vec(), ..self }
    }

    /// This audit, in which the log must hold the record of each of `evidence`.
    #[must_use]
    pub fn against(mut self, evidence: Vec<Evidence>) -> Self {
        self.report.receipts = evidence.first().map(|_| ReceiptsVerdict::Ok);
        Self { evidence, ..self }
    }

    /// Which game the log is of.
    pub fn header(&self) -> &Header {
        self.lines.header()
    }

    /// What the records so far fold to, unless one of them could not be read or folded.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// The first fault so far. Only [`finish`](Self::finish) can say that there is none.
    pub fn fault(&self) -> Option<&Fault> {
        self.report.fault.as_ref()
    }

    /// The first script so far that is not at hand.
    pub fn missing_script(&self) -> Option<Hash> {
        self.report.missing_script
    }

    /// Waits for the next line, and gives its length in bytes, so that a caller can make room for it.
    pub fn read_ahead(&mut self) -> Result<usize, ReadError> {
        self.lines.read_ahead()
    }

    /// Checks and folds the next record that can be read, and gives it, at fault or not.
    pub fn next_record(&mut self) -> Result<Option<HashedRecord>, ReadError> {
        self.given = None;
        while let Some(entry) = self.lines.next_entry()? {
            if let Some(line) = self.seal_line {
                self.break_seal(format!("The file goes on after the seal on line {line}."));
            }
            match entry {
                Entry::Record(Ok(logged)) => {
                    self.find_script(&logged.hashed.record)?;
                    self.check_record(&logged);
                    return Ok(Some(logged.hashed));
                }
                _ if self.seal_line.is_some() => {}
                Entry::Record(Err(reason)) => {
                    self.chain.add_damaged();
                    self.game = None;
                    self.break_chain(reason);
                }
                Entry::Seal(seal) => self.check_seal(seal),
            }
        }
        Ok(None)
    }

    /// The same as [`next_record`](Self::next_record), but in the words that this build's rules
    /// give. A log's own wording is not checked, so it is not to be told.
    pub fn next_record_reworded(&mut self) -> Result<Option<HashedRecord>, ReadError> {
        let mut next = self.next_record()?;
        if let (Some(HashedRecord { record, .. }), Some(given)) = (&mut next, self.given.take()) {
            (record.events, record.refused) = (given.events, given.refused);
        }
        Ok(next)
    }

    /// Reads what is left and gives the verdicts.
    pub fn finish(mut self) -> Result<Report, ReadError> {
        while self.next_record()?.is_some() {}
        let line = self.seal_line.unwrap_or(self.lines.line() + 1);
        if self.seal_line.is_none() {
            self.note(line, "The file ends with no seal: it may have been cut off.");
        }
        if let Some(signer) = self.report.signer
            && !(self.trusted.is_empty() || self.trusted.contains(&signer))
        {
            let expected =
                Vec::from_iter(self.trusted.iter().map(PublicKey::to_string)).join(" or ");
            self.report.seal = SealVerdict::OtherKey;
            self.note(line, &format!("The seal is by key {signer}, not by {expected}."));
        }
        let records = self.chain.end().records;
        for unmet in std::mem::take(&mut self.evidence) {
            let lost = || {
                format!(
                    "The receipt {} is for record {}, but the log has {records}.",
                    unmet.name,
                    unmet.seq()
                )
            };
            let reason =
                unmet.check_origin(self.header().game, &self.trusted).err().unwrap_or_else(lost);
            self.break_receipts(line, &reason);
        }
        Ok(Report { records, version: self.lines.version(), ..self.report })
    }

    /// Goes on with the chain and the seal alone, if the script of `record` is not at hand.
    fn find_script(&mut self, record: &Record) -> Result<(), ReadError> {
        if self.report.missing_script.is_some() || record.script.is_none() {
            return Ok(());
        }
        // A record that claims a script without bringing the game to it is at fault, not unchecked.
        let may_pin = self.last.is_none()
            || record.events.iter().any(|event| event.name == RulesUpgraded::NAME);
        let kind = self.game.as_ref().map_or(&self.lines.header().kind, Game::kind);
        match kind.pinned(record.script).err() {
            Some(error) if error.cause == Cause::Unavailable => {
                return Err(ReadError::new(
                    read_error::Cause::Io,
                    self.lines.line(),
                    error.to_string(),
                ));
            }
            Some(error) if error.cause == Cause::NoScript && may_pin && kind.is_scripted() => {
                (self.report.missing_script, self.game) = (record.script, None);
                if self.rerun.take().is_some() {
                    self.report.rules = RulesVerdict::Skipped;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn check_record(&mut self, logged: &ParsedRecord) {
        let record = &logged.hashed.record;
        if let Err(reason) = self.chain.add(&logged.hashed) {
            self.break_chain(reason);
        }
        self.check_dice(record);
        if let Err(reason) = check_order(self.last, record) {
            self.stop_rules(RulesVerdict::Differs, &reason);
        } else if let Err(reason) = check_revision(&self.header().kind, record.rules) {
            self.stop_rules(RulesVerdict::Skipped, &reason);
        } else if let Err(reason) = self.run_again(logged) {
            self.stop_rules(RulesVerdict::Differs, &reason);
        }
        let begins = self.chain.end().records == 1 && self.report.missing_script.is_none();
        if self.game.is_some() || begins {
            match fold(&self.lines.header().kind, self.game.take(), record) {
                Ok(game) => self.game = Some(game),
                Err(reason) => self.stop_rules(RulesVerdict::Differs, &reason),
            }
        }
        self.check_receipts(record);
        self.gather(record);
        self.last = Some(record.into());
    }

    fn check_dice(&mut self, record: &Record) {
        let line = self.lines.line();
        let verdict = match dice::judge(&self.commitment, record, self.has_receipt) {
            Finding::Committed => DiceVerdict::Ok,
            Finding::Uncommitted(reason) => {
                self.report
                    .uncommitted
                    .get_or_insert_with(|| Fault { line, reason: reason.into() });
                DiceVerdict::Uncommitted
            }
            Finding::Broken(reason) => {
                self.note(line, reason);
                DiceVerdict::Broken
            }
        };
        self.report.dice = self.report.dice.max(verdict);
        self.commitment.follow(record);
    }

    /// A record's hash stands for it and all before it only while the chain holds.
    fn check_receipts(&mut self, record: &Record) {
        let due =
            Vec::from_iter(self.evidence.extract_if(.., |evidence| evidence.seq() == record.seq));
        for evidence in due {
            let is_held = self.report.chain == ChainVerdict::Ok && evidence.is_for(record.hash);
            let other = || {
                format!(
                    "The receipt {} is for another record {}: this one, or one before it, was changed.",
                    evidence.name, record.seq
                )
            };
            let origin = evidence.check_origin(self.header().game, &self.trusted);
            match origin.err().or_else(|| (!is_held).then(other)) {
                Some(reason) => self.break_receipts(self.lines.line(), &reason),
                None => self.has_receipt = true,
            }
        }
    }

    fn break_receipts(&mut self, line: u64, reason: &str) {
        self.report.receipts = Some(ReceiptsVerdict::Broken);
        self.note(line, reason);
    }

    fn run_again(&mut self, logged: &ParsedRecord) -> Result<(), String> {
        let record = &logged.hashed.record;
        let Some(rerun) = &mut self.rerun else { return Ok(()) };

        let given = rerun.run(logged)?;
        self.given =
            given.filter(|given| given.events != record.events || given.refused != record.refused);
        self.report.reworded += u64::from(self.given.is_some());
        Ok(())
    }

    /// Notes what a reader should know even of a log with no fault.
    fn gather(&mut self, record: &Record) {
        for event in &record.events {
            match LifecycleEvent::of(event) {
                Ok(Some(LifecycleEvent::GameCreated(created))) => {
                    self.report.manual_clock = created.clock == Clock::Manual;
                    self.report.seeded = created.seeded;
                }
                Ok(Some(LifecycleEvent::GameWoke(woke))) => {
                    self.report.slept = self.report.slept.plus(woke.slept_ms);
                }
                _ => {}
            }
        }
    }

    fn check_seal(&mut self, seal: Result<Box<Seal>, String>) {
        self.seal_line = Some(self.lines.line());
        let end = self.chain.end();
        if end.records == 0 {
            self.break_chain("The seal comes before any record.".into());
        }
        match seal.and_then(|seal| seal.check(&end)) {
            Ok(signer) => (self.report.seal, self.report.signer) = (SealVerdict::Ok, Some(signer)),
            Err(reason) => self.break_seal(reason),
        }
    }

    fn break_chain(&mut self, reason: String) {
        (self.report.chain, self.report.rules) = (ChainVerdict::Broken, RulesVerdict::Skipped);
        self.rerun = None;
        self.note(self.lines.line(), &reason);
    }

    fn stop_rules(&mut self, verdict: RulesVerdict, reason: &str) {
        if self.rerun.take().is_some() {
            self.report.rules = verdict;
        }
        self.note(self.lines.line(), reason);
    }

    fn break_seal(&mut self, reason: String) {
        (self.report.seal, self.report.signer) = (SealVerdict::Broken, None);
        self.note(self.lines.line(), &reason);
    }

    fn note(&mut self, line: u64, reason: &str) {
        self.report.fault.get_or_insert_with(|| Fault { line, reason: printable(reason).into() });
    }
}

/// What holds under every revision.
fn check_order(last: Option<Head>, record: &Record) -> Result<(), String> {
    match last {
        Some(last) if record.at < last.at => {
            Err(format!("`at` falls from {} to {}.", last.at, record.at))
        }
        Some(last) if record.rules < last.rules => {
            Err(format!("`rules` falls from {} to {}.", last.rules, record.rules))
        }
        _ => Ok(()),
    }
}

fn check_revision(kind: &Kind, revision: Revision) -> Result<(), String> {
    if kind.knows(revision) {
        return Ok(());
    }
    Err(match revision > kind.revision {
        true => format!(
            "The record is of rules revision {revision}, and this build has {}. Use a newer Skald.",
            kind.revision
        ),
        false => format!("The record is of rules revision {revision}, which there never was."),
    })
}
