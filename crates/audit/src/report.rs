//! What an audit found.

use std::fmt;

use serde::Serialize;
use skald_core::{Hash, Millis, Version};

use crate::{Header, PublicKey};

/// The verdicts on a log. It passes when it has no `fault`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many records it has.
    pub records: u64,
    /// Whether they are as they were chained.
    pub chain: ChainVerdict,
    /// Whether the rules give them.
    pub rules: RulesVerdict,
    /// Whether they are as they were signed.
    pub seal: SealVerdict,
    /// Whether the server had fixed its part of each roll beforehand.
    pub dice: DiceVerdict,
    /// Whether it holds the record of every receipt; None without any.
    pub receipts: Option<ReceiptsVerdict>,
    /// The first place at which the dice are not committed. It is no fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uncommitted: Option<Fault>,
    /// The first thing that is wrong.
    pub fault: Option<Fault>,
    /// The hash of the first script that is not at hand, so that the rules were skipped from there on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing_script: Option<Hash>,
    /// Whose key made the seal, unless that is missing or broken.
    #[serde(skip)]
    pub signer: Option<PublicKey>,
    /// How many records have other words than this build gives.
    #[serde(skip)]
    pub reworded: u64,
    /// Which game it is of.
    #[serde(skip)]
    pub header: Header,
    /// The game's version after the last record.
    #[serde(skip)]
    pub version: Version,
    /// Whether a GM moved the game's clock by hand.
    #[serde(skip)]
    pub manual_clock: bool,
    /// Whether the game was made with a seed, so that its maker could foresee the dice.
    #[serde(skip)]
    pub seeded: bool,
    /// How far wakes moved its deadlines, in all.
    #[serde(skip)]
    pub slept: Millis,
}

/// Something that is wrong with a log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    /// Where, counting the file's lines from 1.
    pub line: u64,
    /// What, in words that are safe to print.
    pub reason: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}

/// The verdict on the hash chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChainVerdict {
    /// Every record matches its hash and follows the one before.
    Ok,
    /// A record was changed, removed, added or moved.
    Broken,
}

/// The verdict on what the records say happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RulesVerdict {
    /// Every command, run again, gives what is logged.
    Ok,
    /// One does not.
    Differs,
    /// The chain is broken, a script is not at hand, or a record is of a revision that this build
    /// does not know.
    Skipped,
}

/// The verdict on the seal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SealVerdict {
    /// It is a true signature over these records.
    Ok,
    /// There is none.
    Missing,
    /// It does not match the records or its own key.
    Broken,
    /// It is true, but not by the key that was expected.
    OtherKey,
}

/// The verdict on the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DiceVerdict {
    /// Every roll used a link of an earlier anchor, and every anchor was due.
    Ok,
    /// Some did not: the game has a seed, was imported, or is of an earlier release.
    Uncommitted,
    /// A link does not follow, or `dice` is not its hash with the nonces.
    Broken,
}

/// The verdict on the receipts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ReceiptsVerdict {
    /// Each is truly signed, and the log holds its record.
    Ok,
    /// One is not, or the log does not.
    Broken,
}

/// Shows a verdict as the word that it is in JSON.
macro_rules! display_as_word {
    ($($verdict:ty),*) => {$(
        impl fmt::Display for $verdict {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}
display_as_word!(ChainVerdict, RulesVerdict, SealVerdict, DiceVerdict, ReceiptsVerdict);
