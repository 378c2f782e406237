//! Who is calling, and what they may do.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use hashlink::LruCache;
use schemars::JsonSchema;
use serde::Serialize;
use skald_core::{Code, GameId, Hash, Id, Problem, Role, Sender, TraceContext};
use skald_store::{Grant, StoredGame};
use tokio::sync::Semaphore;

use crate::lane::Lane;
use crate::limits::{RateLimits, UnknownTokens};
use crate::{Handlers, lock};

const CACHED_TOKENS: usize = 16_384;
/// How many tokens are looked up at once. Anyone can cause a lookup, and games need the store too.
const LOOKUPS: usize = 2;

/// Someone who has shown a token. It may be kept: every use checks that it is still good.
#[derive(Clone)]
pub struct Caller {
    /// None for the admin.
    holder: Option<Arc<TokenHolder>>,
    pub(crate) trace: Option<TraceContext>,
}

/// The holder of a game token, as opposed to the admin.
struct TokenHolder {
    digest: Hash,
    grant: Grant,
    /// The latest epoch of the game in which the token was found in the store.
    epoch: AtomicU64,
    limits: Option<RateLimits>,
    lane: Lane,
}

impl Caller {
    /// The admin, for a program that has the store itself.
    pub const ADMIN: Self = Self { holder: None, trace: None };

    fn holding(holder: Arc<TokenHolder>) -> Self {
        Self { holder: Some(holder), trace: None }
    }

    /// This caller, with a trace for the events that they cause.
    #[must_use]
    pub fn traced(self, trace: Option<TraceContext>) -> Self {
        Self { trace, ..self }
    }

    pub(crate) fn sender(&self) -> &Sender {
        static ADMIN: Sender = Sender::ADMIN;
        self.holder.as_ref().map_or(&ADMIN, |holder| &holder.grant.sender)
    }

    /// `problem` as this caller may know it.
    pub(crate) fn told(&self, problem: Problem) -> Problem {
        if self.sender().is_gm() { problem.disclosed() } else { problem }
    }

    pub(crate) fn limits(&self) -> Option<&RateLimits> {
        self.holder.as_ref()?.limits.as_ref()
    }

    /// The game that a token is for.
    pub(crate) fn game(&self) -> Option<GameId> {
        Some(self.holder.as_ref()?.grant.game)
    }

    /// A token's own queue for long work. The admin has none.
    pub(crate) fn lane(&self) -> Option<&Lane> {
        Some(&self.holder.as_ref()?.lane)
    }

    /// Counts a request for `game`, and turns away a token for another.
    pub(crate) fn enter(&self, game: GameId) -> Result<(), Problem> {
        self.limits().map_or(Ok(()), RateLimits::request)?;
        match &self.holder {
            Some(holder) if holder.grant.game != game => {
                Err(Problem::forbidden("This token is for another game."))
            }
            _ => Ok(()),
        }
    }
}

/// Whose a token is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Identity {
    /// What its holder may do.
    pub role: Role,
    /// Whom a player plays; null for other roles.
    pub actor: Option<Id>,
    /// The game that it is for; null for the admin.
    pub game: Option<GameId>,
}

pub(crate) struct Authenticator {
    admin: Hash,
    rate_limit: Option<NonZeroU32>,
    unknown: Option<UnknownTokens>,
    lookups: Semaphore,
    holders: Mutex<LruCache<Hash, Arc<TokenHolder>>>,
}

impl Authenticator {
    pub(crate) fn new(admin_key: &str, rate_limit: Option<NonZeroU32>) -> Self {
        let holders = Mutex::new(LruCache::new(CACHED_TOKENS));
        Self {
            admin: Hash::of(admin_key),
            rate_limit,
            unknown: rate_limit.map(UnknownTokens::new),
            lookups: Semaphore::new(LOOKUPS),
            holders,
        }
    }

    /// Drops from the cache one of a game's tokens, or else all of them.
    pub(crate) fn forget(&self, game: GameId, token: Option<&Id>) {
        lock(&self.holders).retain(|_, holder| {
            let Grant { game: own, sender } = &holder.grant;
            *own != game || token.is_some_and(|token| sender.token.as_ref() != Some(token))
        });
    }
}

/// The token in the value of an `Authorization` header.
pub fn bearer_token(value: &str) -> Result<&str, Problem> {
    match value.split_once(' ') {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
        _ => Err(Problem::new(Code::Unauthorized, "`Authorization` must be `Bearer` and a token.")),
    }
}

fn unknown_token() -> Problem {
    Problem::new(Code::Unauthorized, "The token is unknown or was revoked.")
}

pub(crate) fn no_such_game(id: GameId) -> Problem {
    Problem::not_found(format!("There is no game {id}."))
}

impl Handlers {
    /// Finds who holds `token`.
    pub async fn authenticate(&self, token: Option<&str>) -> Result<Caller, Problem> {
        let missing = || Problem::new(Code::Unauthorized, "Send `Authorization: Bearer TOKEN`.");
        // Only digests are compared, so the time that a comparison takes tells nothing of a token.
        let (authenticator, digest) = (&self.0.authenticator, Hash::of(token.ok_or_else(missing)?));
        if digest == authenticator.admin {
            return Ok(Caller::ADMIN);
        }
        if let Some(holder) = lock(&authenticator.holders).get(&digest) {
            return Ok(Caller::holding(Arc::clone(holder)));
        }
        let lookup = authenticator.lookups.acquire().await;
        let granted = self.0.store.granted(digest).await?;
        drop(lookup);
        let Some((grant, epoch)) = granted else {
            if let Some(unknown) = &authenticator.unknown {
                unknown.count().await?;
            }
            return Err(unknown_token());
        };
        let limits = authenticator.rate_limit.map(RateLimits::new);
        let holder = Arc::new(TokenHolder {
            digest,
            grant,
            epoch: epoch.into(),
            limits,
            lane: Lane::of_token(),
        });
        // Requests that raced to here must share one budget.
        let mut holders = lock(&authenticator.holders);
        let holder = holders.get(&digest).cloned().unwrap_or(holder);
        holders.insert(digest, Arc::clone(&holder));
        Ok(Caller::holding(holder))
    }

    /// Tells the caller who they are, if their token is still good.
    pub async fn identify(&self, caller: &Caller) -> Result<Identity, Problem> {
        caller.limits().map_or(Ok(()), RateLimits::request)?;
        if let Some(holder) = &caller.holder {
            self.recheck(holder).await?;
        }
        let Sender { role, actor, .. } = caller.sender().clone();
        Ok(Identity { role, actor, game: caller.holder.as_ref().map(|holder| holder.grant.game) })
    }

    /// Forbids `what` ("list games") to anyone but the admin.
    pub fn admit_admin(&self, caller: &Caller, what: &str) -> Result<(), Problem> {
        caller.limits().map_or(Ok(()), RateLimits::request)?;
        match caller.holder {
            None => Ok(()),
            Some(_) => Err(Problem::forbidden(format!("Only the admin may {what}."))),
        }
    }

    /// Checks that the caller's token is good in its game's `epoch`. That reads the store only if
    /// some token of the game was revoked since this one was last checked.
    pub(crate) async fn confirm(&self, caller: &Caller, epoch: u64) -> Result<(), Problem> {
        match caller.holder.as_ref().filter(|holder| holder.epoch.load(Relaxed) < epoch) {
            Some(holder) => self.recheck(holder).await,
            None => Ok(()),
        }
    }

    /// Puts a revoked token before any other fault of a command. One that is turned away unread
    /// reaches no append, which is where a revocation on another node would show.
    pub(crate) async fn token_first<T>(
        &self,
        caller: &Caller,
        result: Result<T, Problem>,
    ) -> Result<T, Problem> {
        if let (Some(holder), Err(problem)) = (&caller.holder, &result)
            && [Code::Invalid, Code::Forbidden, Code::TooLarge].into_iter().any(|c| problem.is(c))
            && let Err(revoked) = self.recheck(holder).await
            && revoked.is(Code::Unauthorized)
        {
            return Err(revoked);
        }
        result
    }

    async fn recheck(&self, holder: &TokenHolder) -> Result<(), Problem> {
        let Some((_, epoch)) = self.0.store.granted(holder.digest).await? else {
            lock(&self.0.authenticator.holders).remove(&holder.digest);
            return Err(unknown_token());
        };
        holder.epoch.fetch_max(epoch, Relaxed);
        Ok(())
    }

    /// The game as the store has it now, for a caller whose token is still good.
    pub(crate) async fn stored(&self, caller: &Caller, id: GameId) -> Result<StoredGame, Problem> {
        let stored = self.0.store.game(id).await?.ok_or_else(|| no_such_game(id))?;
        self.confirm(caller, stored.epoch).await?;
        Ok(stored)
    }
}
