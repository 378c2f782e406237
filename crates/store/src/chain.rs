//! Where a game's records are stored, and places among them.

use skald_core::{HashedRecord, Seq, Version};

use crate::sql::Cell;
use crate::{Result, random};

/// The number that a game's records are stored under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain(pub(crate) i64);

impl Chain {
    pub(crate) fn random() -> Result<Self> {
        Ok(Self(i64::from_be_bytes(random()?)))
    }
}

impl From<Chain> for Cell {
    fn from(chain: Chain) -> Self {
        Self::Int(chain.0)
    }
}

/// A place in a chain: just after record `seq`, which brought the game to `version`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offset {
    /// The game's version there.
    pub version: Version,
    /// The record's number.
    pub seq: Seq,
}

impl From<&HashedRecord> for Offset {
    fn from(hashed: &HashedRecord) -> Self {
        Self { version: hashed.version, seq: hashed.record.seq }
    }
}
