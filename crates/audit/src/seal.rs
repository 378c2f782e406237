//! The last line of a log: a signature over the end of its chain.

use std::fmt;
use std::str::FromStr;

use ed25519_dalek::{Signature, Signer as _, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skald_core::{GameId, Hash, canonical, input, quoted};

/// An Ed25519 public key. As text it is 64 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey([u8; 32]);

impl PublicKey {
    fn verifies(self, text: &str, signature: &Signature) -> bool {
        VerifyingKey::from_bytes(&self.0)
            .and_then(|key| key.verify_strict(text.as_bytes(), signature))
            .is_ok()
    }

    /// Whether `signature`, in hex, is this key's over `text`.
    pub(crate) fn has_signed(self, text: &str, signature: &str) -> bool {
        from_hex(signature)
            .is_ok_and(|signature| self.verifies(text, &Signature::from_bytes(&signature)))
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for PublicKey {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        from_hex(text).map(Self)
    }
}

fn from_hex<const BYTES: usize>(text: &str) -> Result<[u8; BYTES], String> {
    let mut bytes = [0; BYTES];
    match hex::decode_to_slice(text, &mut bytes) {
        Ok(()) => Ok(bytes),
        Err(_) => Err(format!("must be {} hex digits, not {}", BYTES * 2, quoted(text))),
    }
}

/// The key that seals a server's exports.
#[derive(Clone)]
pub struct Signer(SigningKey);

impl Signer {
    /// A secret for another `purpose`, which every node with this key shares, and which tells nothing of it.
    pub fn derive(&self, purpose: &str) -> Hash {
        Hash::of_parts(&[purpose.as_bytes(), self.0.as_bytes()])
    }

    /// The signer with this secret, which must be random.
    pub fn from_bytes(secret: [u8; 32]) -> Self {
        Self(SigningKey::from_bytes(&secret))
    }

    /// The key that checks its seals.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    /// In hex.
    pub(crate) fn sign(&self, text: &str) -> String {
        hex::encode(self.0.sign(text.as_bytes()).to_bytes())
    }

    /// The last line, without its newline, of a log with so many `records` that end in `head`.
    pub fn seal_line(&self, game: GameId, records: u64, head: Hash) -> String {
        let seal = canonical(&json!(Claim { game, records, head }));
        let signature = self.sign(&seal);
        format!(r#"{{"seal":{seal},"key":"{}","signature":"{signature}"}}"#, self.public_key())
    }
}

impl fmt::Debug for Signer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signer({})", self.public_key())
    }
}

/// What a seal says of the records before it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Claim {
    pub(crate) game: GameId,
    pub(crate) records: u64,
    pub(crate) head: Hash,
}

/// A seal as a file has it.
pub(crate) struct Seal {
    pub(crate) claim: Claim,
    signed: String,
    key: PublicKey,
    signature: Signature,
}

impl Seal {
    pub(crate) fn parse(fields: &Value) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Line {
            seal: Claim,
            key: String,
            signature: String,
        }

        let Line { seal, key, signature } = input::typed(fields, "")
            .map_err(|problem| format!("The seal is damaged: {problem}"))?;
        let key = key.parse().map_err(|must| format!("The seal's `key` {must}."))?;
        let signature =
            from_hex(&signature).map_err(|must| format!("The seal's `signature` {must}."))?;
        let signature = Signature::from_bytes(&signature);
        Ok(Self { claim: seal, signed: canonical(&fields["seal"]), key, signature })
    }

    /// Who signed, if the signature holds and the seal claims what was `found`.
    pub(crate) fn check(&self, found: &Claim) -> Result<PublicKey, String> {
        let Claim { game, records, head } = self.claim;
        if game != found.game {
            return Err(format!("The seal is for game {game}, not {}.", found.game));
        }
        if records != found.records {
            let found = found.records;
            return Err(format!("The seal is for {records} records, but follows {found}."));
        }
        if head != found.head {
            return Err("The seal's `head` is not the last record's hash: these are not the \
                        records that were sealed."
                .into());
        }
        let forged = || "The seal's signature was not made by its key over this seal.".into();
        self.key.verifies(&self.signed, &self.signature).then_some(self.key).ok_or_else(forged)
    }
}
