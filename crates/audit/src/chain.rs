//! Whether each record is what its hash says, and follows the one before.

use skald_core::{Hash, HashedRecord, LifecycleEvent, Record, has_hash};

use crate::Header;
use crate::seal::Claim;

/// The chain as far as it has been read.
pub(crate) struct Chain {
    header: Header,
    records: u64,
    head: Hash,
}

impl Chain {
    pub(crate) fn new(header: Header) -> Self {
        Self { header, records: 0, head: Hash::ZERO }
    }

    /// What a seal at this place would have to say.
    pub(crate) fn end(&self) -> Claim {
        Claim { game: self.header.game, records: self.records, head: self.head }
    }

    /// Counts a record that could not be read.
    pub(crate) fn add_damaged(&mut self) {
        self.records += 1;
    }

    /// Counts a record, and checks its link.
    pub(crate) fn add(&mut self, hashed: &HashedRecord) -> Result<(), String> {
        let Record { seq, game, prev, hash, .. } = hashed.record;
        let head = std::mem::replace(&mut self.head, hash);
        self.records += 1;
        if !has_hash(&hashed.text, hash) {
            let hint = match looks_re_encoded(&hashed.text) {
                true => " Its text looks re-encoded, as if UTF-8 had been read as Windows-1252.",
                false => "",
            };
            return Err(format!("The record does not match its `hash`: it was changed.{hint}"));
        }
        if game != self.header.game {
            let named = self.header.game;
            return Err(format!("The record is of game {game}, but the header names {named}."));
        }
        if seq != self.records {
            return Err(format!(
                "Record {seq} stands where record {} belongs: one was removed, added or moved.",
                self.records
            ));
        }
        match (seq.get(), prev == head) {
            (1, true) => self.check_kind(&hashed.record),
            (1, false) => Err("The first record's `prev` is not 64 zeros.".into()),
            (_, true) => Ok(()),
            (_, false) => {
                Err("`prev` is not the hash of the record before: one of the two was replaced."
                    .into())
            }
        }
    }

    /// A first record that disagrees with itself is left to the rules, which say how.
    fn check_kind(&self, first: &Record) -> Result<(), String> {
        let named = self.header.kind.name();
        match first.events.first().filter(|event| event.name == LifecycleEvent::CREATED) {
            Some(created) if created.data["kind"] != named && first.command["kind"] != named => {
                Err(format!("The header says {named}, but the game began as another kind."))
            }
            _ => Ok(()),
        }
    }
}

/// These are how UTF-8's commonest lead bytes come out in Windows-1252.
fn looks_re_encoded(text: &str) -> bool {
    ["Ã", "Â", "â€", "ðŸ"].iter().any(|mark| text.contains(mark))
}
