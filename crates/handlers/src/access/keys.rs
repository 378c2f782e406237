//! Service keys: each does one service's job, and no more.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skald_core::{Hash, Id, Int, Key, Name, Problem, Timestamp, input};
use skald_store::{MAX_KEYS, ServiceKey, wall_clock};

use super::minting::Order;
use super::{Scope, expiry};
use crate::Handlers;

pub(super) const PREFIX: &str = "skk_";

/// Up to ten years.
type KeyLifetime = Int<1, { 3660 * 24 * 60 * 60 * 1000 }>;

/// A request for a service key.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewKey {
    /// What people call it.
    name: Name,
    /// What it may do.
    #[schemars(length(min = 1))]
    scopes: Vec<Scope>,
    /// How long it lasts; else until it is revoked.
    expires_in_ms: Option<KeyLifetime>,
}

/// A new service key. It is shown this once; the server keeps only its digest.
#[derive(Clone, Serialize, JsonSchema)]
pub struct IssuedKey {
    /// What the log calls it, and what revokes it.
    id: Id,
    /// The bearer token.
    key: String,
}

/// The live service keys.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct KeyList {
    /// The oldest first.
    keys: Vec<ListedKey>,
}

/// A service key, without its secret.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct ListedKey {
    /// What the log calls it, and what revokes it.
    id: Id,
    /// What people call it.
    name: Name,
    /// What it may do.
    scopes: Vec<Scope>,
    /// When it was made.
    created_at: Timestamp,
    /// When it stops working; null for never.
    expires_at: Option<Timestamp>,
}

/// A scope that only a newer node knows allows nothing here.
pub(super) fn known_scopes(stored: &str) -> Vec<Scope> {
    let all: Vec<Value> = serde_json::from_str(stored).unwrap_or_default();
    all.iter().filter_map(|scope| Scope::deserialize(scope).ok()).collect()
}

impl Handlers {
    /// Makes the service key that `body` asks for. With a `key` it is safe to retry.
    pub async fn issue_key(&self, body: &[u8], key: Option<&Key>) -> Result<IssuedKey, Problem> {
        let mut request: NewKey = input::parse(body)?;
        let mut seen = BTreeSet::new();
        request.scopes.retain(|scope| seen.insert(*scope));
        if request.scopes.is_empty() {
            return Err(Problem::invalid(
                "`scopes` is empty. Known: metrics, events, read, games, erase.",
            ));
        }
        let mut mint = self
            .mint(Order { scope: json!("key"), key, request: json!(request), user: None })
            .await?;
        if !mint.is_stored {
            let (NewKey { name, scopes, expires_in_ms }, now) = (request, wall_clock());
            let (scopes, expires_at) =
                (json!(scopes).to_string(), expiry(now, expires_in_ms.map(Int::get), None));
            let key = ServiceKey { id: mint.id(), name, scopes, created_at: now, expires_at };
            let stored = self
                .0
                .store
                .add_key(Hash::of(mint.secret(PREFIX)), key, mint.repeat.as_ref())
                .await?;
            let full = || Problem::invalid(format!("There are {MAX_KEYS} keys. Revoke one."));
            mint = self.settle_mint(mint, stored.then_some(()).ok_or_else(full)).await?;
        }
        Ok(IssuedKey { id: mint.id(), key: mint.secret(PREFIX) })
    }

    /// The live service keys.
    pub async fn list_keys(&self) -> Result<KeyList, Problem> {
        let listed = |ServiceKey { id, name, scopes, created_at, expires_at }| ListedKey {
            id,
            name,
            scopes: known_scopes(&scopes),
            created_at,
            expires_at,
        };
        Ok(KeyList { keys: self.0.store.keys().await?.into_iter().map(listed).collect() })
    }

    /// Revokes a service key by its id. Its next request fails, and its streams end.
    pub async fn revoke_key(&self, id: &str) -> Result<(), Problem> {
        // What was typed is not repeated, since it may be the key itself.
        let unknown = || Problem::not_found("There is no key of that id.");
        let (handlers, id) = (self.clone(), id.parse().map_err(|_| unknown())?);
        self.run_to_completion(async move {
            let revoked = handlers.0.store.revoke_key(id).await;
            handlers.refresh_keys().await?;
            revoked?.then_some(()).ok_or_else(unknown)
        })
        .await
    }
}
