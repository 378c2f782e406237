//! Finds who holds a credential, and keeps what it has found no longer than it is true.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hashlink::LruCache;
use skald_core::{Code, GameId, Hash, Problem, Role, Sender, User};
use skald_store::{Granted, ServiceKey, StoredGame};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::caller::{Credential, KeyHolder, TokenHolder, unknown_token};
use super::limits::{AddressLimit, RateLimits, UnknownTokens};
use super::sign_in::Provider;
use super::{Access, Caller, Permission, keys, no_such_game};
use crate::lane::Lane;
use crate::{Handlers, lock};

const CACHED_TOKENS: usize = 32_768;
/// How many tokens are looked up at once. Anyone can cause a lookup, and games need the store too.
const LOOKUPS: usize = 2;
/// How often a node asks whether another has revoked a key, or changed a user's tokens.
const POLL: Duration = Duration::from_millis(500);

pub(crate) struct Authenticator {
    admins: Vec<Hash>,
    rate_limit: Option<NonZeroU32>,
    unknown: Option<UnknownTokens>,
    lookups: Semaphore,
    tokens: Mutex<LruCache<Hash, Arc<TokenHolder>>>,
    seats: Mutex<LruCache<(User, GameId), Arc<TokenHolder>>>,
    /// None is dropped while it is live, since streams wait on it. The store bounds their number.
    keys: Mutex<HashMap<Hash, Arc<KeyHolder>>>,
    /// How often `seats` and `keys` have been refreshed. A lookup that overlaps that is not kept.
    refreshes: AtomicU64,
    pub(super) provider: Option<Arc<Provider>>,
    pub(super) public_kinds: Vec<String>,
    pub(super) wrong_codes: AddressLimit,
    pub(super) made_games: AddressLimit,
    /// Held while finding a match, so that a node's callers do not race each other.
    pub(super) matching: tokio::sync::Mutex<()>,
}

impl Authenticator {
    pub(crate) fn new(admin_key: &str, access: Access, rate_limit: Option<NonZeroU32>) -> Self {
        let Access { previous_admin_key, sign_in, public_kinds } = access;
        Self {
            admins: [admin_key]
                .into_iter()
                .chain(previous_admin_key.as_deref())
                .map(Hash::of)
                .collect(),
            rate_limit,
            unknown: rate_limit.map(UnknownTokens::new),
            lookups: Semaphore::new(LOOKUPS),
            tokens: Mutex::new(LruCache::new(CACHED_TOKENS)),
            seats: Mutex::new(LruCache::new(CACHED_TOKENS)),
            keys: Mutex::default(),
            refreshes: 0.into(),
            provider: sign_in.map(|sign_in| Provider::new(sign_in, rate_limit)),
            public_kinds,
            wrong_codes: AddressLimit::new("wrong codes", rate_limit.is_some()),
            made_games: AddressLimit::new("new games", rate_limit.is_some()),
            matching: tokio::sync::Mutex::default(),
        }
    }

    /// Drops from the cache whom users act as in `game`.
    pub(crate) fn forget_seats(&self, game: GameId) {
        self.forget_seats_where(|own| *own == game);
    }

    fn forget_seats_where(&self, has_changed: impl Fn(&GameId) -> bool) {
        let mut seats = lock(&self.seats);
        self.refreshes.fetch_add(1, Relaxed);
        seats.retain(|(_, game), _| !has_changed(game));
    }

    /// Drops from the cache all of an erased game's tokens.
    pub(crate) fn forget(&self, game: GameId) {
        lock(&self.tokens).retain(|_, holder| holder.grant.game != game);
        self.forget_seats(game);
    }

    fn holder(&self, Granted { digest, grant, epoch, .. }: Granted) -> Arc<TokenHolder> {
        let limits = self.rate_limit.map(RateLimits::new);
        let holder = Arc::new(TokenHolder {
            digest,
            grant,
            epoch: epoch.into(),
            limits,
            lane: Lane::of_token(),
        });
        // Requests that raced to here must share one budget.
        let mut tokens = lock(&self.tokens);
        let holder = tokens.get(&digest).cloned().unwrap_or(holder);
        tokens.insert(digest, Arc::clone(&holder));
        holder
    }
}

/// The token in the value of an `Authorization` header.
pub fn bearer_token(value: &str) -> Result<&str, Problem> {
    match value.split_once(' ') {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
        _ => Err(Problem::new(Code::Unauthorized, "`Authorization` must be `Bearer` and a token.")),
    }
}

impl Handlers {
    /// Finds who holds `token`: the admin key, a service key, a game token or a JWT.
    pub async fn authenticate(&self, token: Option<&str>) -> Result<Caller, Problem> {
        let missing = || Problem::new(Code::Unauthorized, "Send `Authorization: Bearer TOKEN`.");
        let (authenticator, token) = (&self.0.authenticator, token.ok_or_else(missing)?);
        // Only digests are compared, so the time that a comparison takes tells nothing of a token.
        let digest = Hash::of(token);
        if authenticator.admins.contains(&digest) {
            return Ok(Caller::ADMIN);
        }
        let found = match &authenticator.provider {
            Some(provider) if token.contains('.') => Box::pin(provider.verify(token, digest)).await,
            _ if token.starts_with(keys::PREFIX) => self.key_holder(digest).await,
            _ => self.token_holder(digest).await,
        };
        if let (Err(problem), Some(unknown)) = (&found, &authenticator.unknown)
            && problem.is(Code::Unauthorized)
        {
            unknown.count().await?;
        }
        found.and_then(|caller| caller.check_live().map(|()| caller))
    }

    async fn token_holder(&self, digest: Hash) -> Result<Caller, Problem> {
        let authenticator = &self.0.authenticator;
        if let Some(holder) = lock(&authenticator.tokens).get(&digest) {
            return Ok(Caller::with(Credential::Token(Arc::clone(holder))));
        }
        let _lookup = authenticator.lookups.acquire().await;
        let granted = self.0.store.granted(digest).await?.ok_or_else(unknown_token)?;
        Ok(Caller::with(Credential::Token(authenticator.holder(granted))))
    }

    async fn key_holder(&self, digest: Hash) -> Result<Caller, Problem> {
        let authenticator = &self.0.authenticator;
        loop {
            if let Some(holder) = lock(&authenticator.keys).get(&digest) {
                return Ok(Caller::with(Credential::Key(Arc::clone(holder))));
            }
            let _lookup = authenticator.lookups.acquire().await;
            let refreshes = authenticator.refreshes.load(Relaxed);
            let ServiceKey { id, scopes, expires_at, .. } =
                self.0.store.key(digest).await?.ok_or_else(unknown_token)?;
            let (sender, scopes) =
                (Sender { token: Some(id), ..Sender::ADMIN }, keys::known_scopes(&scopes));
            let holder = KeyHolder {
                sender,
                scopes,
                expires_at,
                revoked: CancellationToken::new(),
                lane: Lane::of_admin(),
            };
            let mut keys = lock(&authenticator.keys);
            if authenticator.refreshes.load(Relaxed) == refreshes {
                keys.entry(digest).or_insert_with(|| Arc::new(holder));
            }
        }
    }

    /// The caller as they act in `game`, if they have `permission` to do `what` ("list the games").
    pub async fn authorize(
        &self,
        caller: Caller,
        permission: Permission,
        game: Option<GameId>,
        what: &str,
    ) -> Result<Caller, Problem> {
        let caller = match game
            .filter(|_| caller.sender().role == Role::User && permission.is_in_a_game())
        {
            Some(game) => Box::pin(self.seated(caller, game)).await?,
            None => caller,
        };
        let permitted = caller.permit(permission, what);
        // What is done in a game counts itself, since a socket's frames pass no route.
        if permitted.is_err() || !permission.is_in_a_game() {
            caller.count()?;
        }
        self.token_first(&caller, permitted).await.map(|()| caller)
    }

    /// A user, acting as the newest of their tokens in `game`.
    async fn seated(&self, caller: Caller, game: GameId) -> Result<Caller, Problem> {
        let (authenticator, signed_in) =
            (&self.0.authenticator, caller.signed_in.as_ref().ok_or_else(unknown_token)?);
        let seat = (signed_in.user.clone(), game);
        let acting = |holder| Caller { credential: Credential::Token(holder), ..caller.clone() };
        let cached = lock(&authenticator.seats).get(&seat).cloned().map(acting);
        if let Some(cached) = cached.filter(|cached| cached.check_live().is_ok()) {
            return Ok(cached);
        }
        let _lookup = authenticator.lookups.acquire().await;
        let refreshes = authenticator.refreshes.load(Relaxed);
        let Some(granted) = self.0.store.token_of_user(&seat.0, game).await? else {
            caller.count()?;
            return Err(Problem::forbidden("This user has no seat in this game."));
        };
        let (holder, mut seats) = (authenticator.holder(granted), lock(&authenticator.seats));
        if authenticator.refreshes.load(Relaxed) == refreshes {
            seats.insert(seat, Arc::clone(&holder));
        }
        Ok(acting(holder))
    }

    /// Ends the service keys that the store no longer has.
    pub(super) async fn refresh_keys(&self) -> skald_store::Result<()> {
        let authenticator = &self.0.authenticator;
        let cached = {
            let keys = lock(&authenticator.keys);
            authenticator.refreshes.fetch_add(1, Relaxed);
            keys.clone()
        };
        let live = if cached.is_empty() { Vec::new() } else { self.0.store.keys().await? };
        for (digest, holder) in cached {
            if !live.iter().any(|key| holder.sender.token.as_ref() == Some(&key.id)) {
                holder.revoked.cancel();
                lock(&authenticator.keys).remove(&digest);
            }
        }
        Ok(())
    }

    /// Has seats looked up again in the games that have changed since the epoch `known`, or in all.
    async fn refresh_seats(&self, known: Option<u64>) -> skald_store::Result<()> {
        let changed = match known {
            Some(known) => Some(self.0.store.seats_changed_since(known).await?),
            None => None,
        };
        self.0
            .authenticator
            .forget_seats_where(|game| changed.as_ref().is_none_or(|games| games.contains(game)));
        Ok(())
    }

    /// Follows, for ever, what other nodes do to keys and to users' tokens.
    pub(crate) async fn follow_access(&self) {
        let (authenticator, mut known) = (&self.0.authenticator, None);
        loop {
            tokio::time::sleep(POLL).await;
            if lock(&authenticator.keys).is_empty() && lock(&authenticator.seats).is_empty() {
                known = None;
                continue;
            }
            // While the store is away nothing changes in it; the next poll makes up for this.
            if let Ok(epoch) = self.0.store.access_epoch().await
                && known != Some(epoch)
                && self.refresh_seats(known).await.is_ok()
                && self.refresh_keys().await.is_ok()
            {
                known = Some(epoch);
            }
        }
    }

    /// Checks that the caller's token is good in its game's `epoch`. That reads the store only if
    /// some token of the game was revoked since this one was last checked.
    pub(crate) async fn confirm(&self, caller: &Caller, epoch: u64) -> Result<(), Problem> {
        match caller.token().filter(|holder| holder.epoch.load(Relaxed) < epoch) {
            Some(holder) => self.recheck(holder).await,
            None => Ok(()),
        }
    }

    /// Puts a revoked token before any other fault of a request. One that is turned away unread
    /// reaches no append, which is where a revocation on another node would show.
    pub(crate) async fn token_first<T>(
        &self,
        caller: &Caller,
        result: Result<T, Problem>,
    ) -> Result<T, Problem> {
        if let (Some(holder), Err(problem)) = (caller.token(), &result)
            && [Code::Invalid, Code::Forbidden, Code::TooLarge].into_iter().any(|c| problem.is(c))
            && let Err(revoked) = Box::pin(self.recheck(holder)).await
            && revoked.is(Code::Unauthorized)
        {
            return Err(revoked);
        }
        result
    }

    pub(super) async fn recheck(&self, holder: &TokenHolder) -> Result<(), Problem> {
        let Some(Granted { epoch, .. }) = self.0.store.granted(holder.digest).await? else {
            lock(&self.0.authenticator.tokens).remove(&holder.digest);
            if let Some(user) = holder.grant.user.clone() {
                lock(&self.0.authenticator.seats).remove(&(user, holder.grant.game));
            }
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
