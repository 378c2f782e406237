//! What a player holds against the server: its signature that a game had a certain record.

use std::io::Read;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skald_core::{GameId, Hash, Kinds, Seq, canonical, input};

use crate::decode::Decoded;
use crate::entry::Entry;
use crate::seal::Claim;
use crate::{Lines, PublicKey, Signer};

/// A file that is no longer than this may be a receipt, or an answer that holds one.
const MAX_RECEIPT_BYTES: u64 = 1024 * 1024;

/// The server's word that a game has a certain record, and so all those before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Receipt {
    /// What is signed.
    receipt: Attested,
    /// The server's Ed25519 public key, in hex.
    key: String,
    /// Its signature over the RFC 8785 form of `receipt`, in hex.
    signature: String,
}

/// One record of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Attested {
    /// The game.
    game: GameId,
    /// The record's number.
    seq: Seq,
    /// The SHA-256 of the record's hash. The hash itself would let a player test guesses at a hidden record.
    digest: Hash,
}

impl Attested {
    fn new(game: GameId, seq: Seq, hash: Hash) -> Self {
        Self { game, seq, digest: Hash::of(hash.bytes()) }
    }
}

impl Receipt {
    /// The number of its record.
    pub fn seq(&self) -> Seq {
        self.receipt.seq
    }

    /// Whether it is for `game`, and truly signed by the key that it names.
    pub fn is_signed_for(&self, game: GameId) -> bool {
        let signed = canonical(&json!(self.receipt));
        self.receipt.game == game
            && self
                .key
                .parse::<PublicKey>()
                .is_ok_and(|key| key.has_signed(&signed, &self.signature))
    }
}

impl Signer {
    /// A receipt for record `seq` of `game`, whose hash is `hash`.
    pub fn receipt(&self, game: GameId, seq: Seq, hash: Hash) -> Receipt {
        let receipt = Attested::new(game, seq, hash);
        Receipt {
            receipt,
            key: self.public_key().to_string(),
            signature: self.sign(&canonical(&json!(receipt))),
        }
    }
}

/// A receipt, or the seal of an earlier export, to hold a log against.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// What messages call it.
    pub(crate) name: String,
    attested: Attested,
    /// Who signed it, if it is truly signed.
    signer: Option<PublicKey>,
}

impl Evidence {
    /// Reads a receipt, an answer or a frame that holds one, or an export of one of `kinds`.
    pub fn read(name: &str, source: impl Read, kinds: &Kinds) -> Result<Self, String> {
        let (mut text, mut start) =
            (Decoded::new(source).map_err(|error| error.to_string())?, Vec::new());
        text.by_ref()
            .take(MAX_RECEIPT_BYTES)
            .read_to_end(&mut start)
            .map_err(|error| error.to_string())?;
        let (attested, signer) = match input::json(&start) {
            Ok(fields) if fields.get("receipt").is_some() => of_receipt(&fields)?,
            Ok(frame) if frame["error"].get("receipt").is_some() => of_receipt(&frame["error"])?,
            _ => of_export(start.chain(text), kinds)?,
        };
        Ok(Self { name: name.into(), attested, signer })
    }

    pub(crate) fn seq(&self) -> Seq {
        self.attested.seq
    }

    /// Says why this proves nothing of `game`, unless it does. With `trusted` keys, one must have signed.
    pub(crate) fn check_origin(&self, game: GameId, trusted: &[PublicKey]) -> Result<(), String> {
        let Self { name, attested, signer } = self;
        match signer {
            None => Err(format!("The receipt {name} is not truly signed.")),
            Some(signer) if !trusted.is_empty() && !trusted.contains(signer) => {
                Err(format!("The receipt {name} is signed by key {signer}, not by --key."))
            }
            _ if attested.game != game => {
                Err(format!("The receipt {name} is for another game, {}.", attested.game))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn is_for(&self, hash: Hash) -> bool {
        self.attested.digest == Hash::of(hash.bytes())
    }
}

fn of_receipt(fields: &Value) -> Result<(Attested, Option<PublicKey>), String> {
    let fields =
        if fields["receipt"].get("signature").is_some() { &fields["receipt"] } else { fields };
    let Receipt { receipt, key, signature } =
        input::typed(fields, "").map_err(|problem| problem.detail)?;
    let key = key.parse::<PublicKey>().ok();
    Ok((receipt, key.filter(|key| key.has_signed(&canonical(&fields["receipt"]), &signature))))
}

/// The seal alone is the server's word: its `head` stands for every record before it.
fn of_export(source: impl Read, kinds: &Kinds) -> Result<(Attested, Option<PublicKey>), String> {
    let mut lines = Lines::open(source, kinds, u64::MAX)
        .map_err(|error| format!("It is no receipt, and no export: {error}"))?;
    while let Some(entry) = lines.next_entry().map_err(|error| error.to_string())? {
        if let Entry::Seal(seal) = entry {
            let seal = seal?;
            let Claim { game, records, head } = seal.claim;
            return Ok((
                Attested::new(game, Seq::new(records), head),
                seal.check(&seal.claim).ok(),
            ));
        }
    }
    Err("The export has no seal.".into())
}
