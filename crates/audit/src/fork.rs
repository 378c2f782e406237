//! Chains a game's history again under a new id.

use serde_json::{Map, Value, json};
use skald_core::{GameError, GameId, Hash, HashedRecord, Version, canonical};

use crate::entry::ParsedRecord;

/// The copied part of a fork's chain. Give it the other game's records in order, from the first.
#[derive(Clone, Debug)]
pub struct Fork {
    id: GameId,
    head: Hash,
    version: Version,
}

impl Fork {
    /// A chain with no record yet, for the game `id`.
    pub fn new(id: GameId) -> Self {
        Self { id, head: Hash::ZERO, version: Version::ZERO }
    }

    /// The fork's copy of a stored record: without its idempotency key, and otherwise whole.
    pub fn copy(&mut self, text: &str) -> Result<HashedRecord, GameError> {
        let mut fields: Map<String, Value> = serde_json::from_str(text)
            .map_err(|error| GameError::new(format!("a record is unreadable: {error}")))?;
        fields.remove("key");
        fields.remove("hash");
        let mut fields = Value::Object(fields);
        fields["game"] = json!(self.id);
        fields["prev"] = json!(self.head);
        fields["hash"] = json!(Hash::of(canonical(&fields)));
        let ParsedRecord { hashed, .. } = ParsedRecord::new(fields, self.version)
            .map_err(|reason| GameError::new(reason.trim_end_matches('.')))?;
        (self.head, self.version) = (hashed.record.hash, hashed.version);
        Ok(hashed)
    }
}
