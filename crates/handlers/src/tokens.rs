//! Handing out a game's tokens, and taking them back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{GameId, Hash, Id, Problem, Role, ScriptManifest, Sender, input, quoted};
use skald_store::{Grant, MAX_TOKENS, random};

use crate::{Caller, Handlers};

/// A request for a token.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend(
    "if" = {"properties": {"role": {"const": "player"}}},
    "then" = {"required": ["actor"], "properties": {"actor": {"type": "string"}}},
    "else" = {"properties": {"actor": {"type": "null"}}},
))]
pub struct NewToken {
    /// What its holder may do.
    role: TokenRole,
    /// Whom a player plays. Other roles have none.
    actor: Option<Id>,
}

/// The roles that a game token can have.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "Seat")]
enum TokenRole {
    Gm,
    Player,
    Spectator,
}

/// A new token. It is shown this once; the server keeps only its digest.
#[derive(Clone, Serialize, JsonSchema)]
pub struct IssuedToken {
    /// What the log calls it, and what revokes it.
    pub id: Id,
    /// The bearer token.
    pub token: String,
}

impl Handlers {
    /// Makes the token that `body` asks for.
    pub async fn issue_token(
        &self,
        caller: &Caller,
        game: GameId,
        body: &[u8],
    ) -> Result<IssuedToken, Problem> {
        caller.enter(game)?;
        caller.sender().require_gm("hand out tokens")?;
        let stored = self.stored(caller, game).await?;
        let NewToken { role, actor } = input::parse(body)?;
        if let Some(actor) = &actor
            && self.kind(&stored)?.is_scripted()
            && let Some(script) = &self.kind_now(caller, game).await?.script
        {
            ScriptManifest::check_seat(script.seats.as_deref(), actor)?;
        }
        let role = match (role, &actor) {
            (TokenRole::Gm, None) => Role::Gm,
            (TokenRole::Player, Some(_)) => Role::Player,
            (TokenRole::Spectator, None) => Role::Spectator,
            (_, None) => return Err(Problem::invalid("`actor` is missing: a player needs one.")),
            (_, Some(actor)) => {
                return Err(Problem::invalid(format!("`actor` \"{actor}\" is only for a player.")));
            }
        };
        let id = Id::slug(&hex::encode(random::<8>()?), "token");
        let token = format!("skt_{}", hex::encode(random::<24>()?));
        let sender = Sender { actor, role, token: Some(id.clone()) };
        if !self.0.store.grant(Hash::of(&token), Grant { game, sender }).await? {
            self.stored(caller, game).await?;
            return Err(Problem::invalid(format!("The game has {MAX_TOKENS} tokens. Revoke one.")));
        }
        Ok(IssuedToken { id, token })
    }

    /// Revokes a token by its id. Its next request fails, and its streams end.
    pub async fn revoke_token(
        &self,
        caller: &Caller,
        game: GameId,
        token: &str,
    ) -> Result<(), Problem> {
        caller.enter(game)?;
        caller.sender().require_gm("revoke tokens")?;
        self.stored(caller, game).await?;
        let unknown = Problem::not_found(format!("The game has no token {}.", quoted(token)));
        let Ok(token) = token.parse::<Id>() else { return Err(unknown) };
        let handlers = self.clone();
        self.run_to_completion(async move {
            let shared = &handlers.0;
            // The cached game is in the old epoch, so it goes.
            let mut guard = shared.cache.lock(game).await?;
            guard.slot.take();
            if !shared.store.revoke(game, token.clone()).await? {
                return Err(unknown);
            }
            shared.authenticator.forget(game, Some(&token));
            Ok(shared.hub.refresh(&shared.store, &[game]).await?)
        })
        .await
    }
}
