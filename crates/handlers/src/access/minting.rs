//! Makes secrets so that a repeated request can be shown the same one, though only its digest is stored.

use serde_json::{Value, json};
use skald_core::{Hash, Id, Key, Problem, User};
use skald_store::{Repeat, Salt, random};

use crate::Handlers;
use crate::commands::key_reused;

/// The id and the secret of one token, key or invite.
pub(super) struct Mint {
    pub(super) salt: Salt,
    seed: Hash,
    /// Whether an earlier request has stored it.
    pub(super) is_stored: bool,
    /// What to store beside it, if the request has an idempotency key.
    pub(super) repeat: Option<Repeat>,
    key: Option<Key>,
}

/// A request that makes a secret.
pub(super) struct Order<'a> {
    /// Its route and its sender. Each has its own idempotency keys.
    pub(super) scope: Value,
    pub(super) key: Option<&'a Key>,
    /// What it asks, as parsed.
    pub(super) request: Value,
    pub(super) user: Option<&'a User>,
}

impl Mint {
    pub(super) fn bytes(&self, purpose: &str) -> [u8; 32] {
        *Hash::of_parts(&[&self.seed.bytes()[..], purpose.as_bytes()]).bytes()
    }

    pub(super) fn id(&self) -> Id {
        Id::slug(&hex::encode(&self.bytes("id")[..8]), "id")
    }

    pub(super) fn secret(&self, prefix: &str) -> String {
        format!("{prefix}{}", hex::encode(&self.bytes("secret")[..24]))
    }
}

impl Handlers {
    pub(super) fn keyed_digest(&self, purpose: &str, bytes: &[u8]) -> Hash {
        Hash::of_parts(&[&self.0.signer.derive(purpose).bytes()[..], Hash::of(bytes).bytes()])
    }

    /// What was made from `salt`.
    pub(super) fn minted(&self, salt: Salt) -> Mint {
        Mint {
            salt,
            seed: self.keyed_digest("mint", &salt),
            is_stored: true,
            repeat: None,
            key: None,
        }
    }

    /// What the first use of the order's key made, or else something new.
    pub(super) async fn mint(
        &self,
        Order { scope, key, request, user }: Order<'_>,
    ) -> Result<Mint, Problem> {
        let salt = random()?;
        let repeat = key.map(|key| Repeat {
            once: self.keyed_digest("once", json!([scope, key]).to_string().as_bytes()),
            request: self.keyed_digest("request", request.to_string().as_bytes()),
            salt,
            user: user.cloned(),
        });
        let new = Mint { is_stored: false, repeat, key: key.cloned(), ..self.minted(salt) };
        Ok(self.first_of(&new).await?.unwrap_or(new))
    }

    /// `mint` if it was `stored`. If not, a repeat that raced it may have been.
    pub(super) async fn settle_mint(
        &self,
        mint: Mint,
        stored: Result<(), Problem>,
    ) -> Result<Mint, Problem> {
        match stored {
            Ok(()) => Ok(mint),
            Err(problem) => self.first_of(&mint).await?.ok_or(problem),
        }
    }

    async fn first_of(&self, mint: &Mint) -> Result<Option<Mint>, Problem> {
        let Some((repeat, key)) = mint.repeat.as_ref().zip(mint.key.as_ref()) else {
            return Ok(None);
        };
        match self.0.store.first_use(repeat.once).await? {
            Some((request, _)) if request != repeat.request => Err(key_reused(key)),
            first => Ok(first.map(|(_, salt)| self.minted(salt))),
        }
    }
}
