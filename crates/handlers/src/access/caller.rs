//! Someone who has shown a credential.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use skald_core::{
    Code, GameId, Hash, Id, Problem, Role, Sender, Timestamp, TraceContext, User, Viewer,
};
use skald_store::{Grant, wall_clock};
use tokio_util::sync::CancellationToken;

use super::limits::RateLimits;
use super::{Permission, Scope};
use crate::lane::Lane;

/// The longest sleep before an expiry, in case the machine's clock jumps.
const MAX_SLEEP: Duration = Duration::from_secs(30);

/// Someone who has shown a credential. It may be kept: every use checks that it is still good.
#[derive(Clone)]
pub struct Caller {
    pub(super) credential: Credential,
    /// Whom a JWT names.
    pub(super) signed_in: Option<Arc<SignedIn>>,
    pub(crate) trace: Option<TraceContext>,
}

#[derive(Clone)]
pub(super) enum Credential {
    Admin,
    Key(Arc<KeyHolder>),
    /// A game token, or the one that a user acts as in a game.
    Token(Arc<TokenHolder>),
    /// A JWT, outside any game.
    User,
}

pub(super) struct TokenHolder {
    pub(super) digest: Hash,
    pub(super) grant: Grant,
    /// The latest epoch of the game in which the token was found in the store.
    pub(super) epoch: AtomicU64,
    pub(super) limits: Option<RateLimits>,
    pub(super) lane: Lane,
}

pub(super) struct KeyHolder {
    pub(super) sender: Sender,
    pub(super) scopes: Vec<Scope>,
    pub(super) expires_at: Option<Timestamp>,
    pub(super) revoked: CancellationToken,
    pub(super) lane: Lane,
}

pub(super) struct SignedIn {
    pub(super) user: User,
    pub(super) expires_at: Timestamp,
    pub(super) limits: Option<RateLimits>,
}

pub(super) fn unknown_token() -> Problem {
    Problem::new(Code::Unauthorized, "The token is unknown, has expired or was revoked.")
}

impl Caller {
    /// The admin, for a program that has the store itself.
    pub const ADMIN: Self = Self { credential: Credential::Admin, signed_in: None, trace: None };

    pub(super) const fn with(credential: Credential) -> Self {
        Self { credential, signed_in: None, trace: None }
    }

    /// This caller, with a trace for the events that they cause.
    #[must_use]
    pub fn traced(self, trace: Option<TraceContext>) -> Self {
        Self { trace, ..self }
    }

    pub(crate) fn sender(&self) -> &Sender {
        static ADMIN: Sender = Sender::ADMIN;
        static USER: Sender = Sender { actor: None, role: Role::User, token: None };
        match &self.credential {
            Credential::Admin => &ADMIN,
            Credential::Key(key) => &key.sender,
            Credential::Token(holder) => &holder.grant.sender,
            Credential::User => &USER,
        }
    }

    pub(super) fn token(&self) -> Option<&TokenHolder> {
        if let Credential::Token(holder) = &self.credential { Some(holder) } else { None }
    }

    /// The id of a game token. The admin key and service keys are none.
    pub(crate) fn token_id(&self) -> Option<&Id> {
        self.token()?.grant.sender.token.as_ref()
    }

    /// The game that a token is for.
    pub(crate) fn game(&self) -> Option<GameId> {
        Some(self.token()?.grant.game)
    }

    /// `problem` as this caller may know it.
    pub(crate) fn told(&self, problem: Problem) -> Problem {
        if self.sender().viewer() == Viewer::Gm { problem.disclosed() } else { problem }
    }

    /// A user's are their JWT's, so that they outlast any cache of seats.
    pub(crate) fn limits(&self) -> Option<&RateLimits> {
        match &self.signed_in {
            Some(signed_in) => signed_in.limits.as_ref(),
            None => self.token()?.limits.as_ref(),
        }
    }

    /// A token's or a service key's own queue for long work.
    pub(crate) fn lane(&self) -> Option<&Lane> {
        match &self.credential {
            Credential::Key(key) => Some(&key.lane),
            Credential::Token(holder) => Some(&holder.lane),
            Credential::Admin | Credential::User => None,
        }
    }

    fn expires_at(&self) -> Option<Timestamp> {
        let own = match &self.credential {
            Credential::Key(key) => key.expires_at,
            Credential::Token(holder) => holder.grant.expires_at,
            Credential::Admin | Credential::User => None,
        };
        own.into_iter().chain(self.signed_in.as_ref().map(|user| user.expires_at)).min()
    }

    /// Fails once the credential has expired, or is a service key that was revoked. A token's
    /// revocation shows in its game's epoch.
    pub(crate) fn check_live(&self) -> Result<(), Problem> {
        let is_revoked =
            matches!(&self.credential, Credential::Key(key) if key.revoked.is_cancelled());
        match is_revoked || self.expires_at().is_some_and(|end| end <= wall_clock()) {
            true => Err(unknown_token()),
            false => Ok(()),
        }
    }

    /// Resolves when [`Self::check_live`] would fail.
    pub(crate) async fn lapse(&self) -> Problem {
        let expiry = async {
            let Some(end) = self.expires_at() else { return std::future::pending().await };
            while let ms @ 1.. = end.since(wall_clock()).get().unsigned_abs() {
                tokio::time::sleep(Duration::from_millis(ms).min(MAX_SLEEP)).await;
            }
        };
        match &self.credential {
            Credential::Key(key) => drop(key.revoked.run_until_cancelled(expiry).await),
            _ => expiry.await,
        }
        unknown_token()
    }

    /// Forbids `what` ("list the games") to a caller who lacks `permission`.
    pub(crate) fn permit(&self, permission: Permission, what: &str) -> Result<(), Problem> {
        let ((scopes, roles), role) = (permission.holders(), self.sender().role);
        let who = match &self.credential {
            Credential::Admin => return Ok(()),
            Credential::Key(key) if key.scopes.iter().any(|own| scopes.contains(own)) => {
                return Ok(());
            }
            Credential::Token(_) | Credential::User if roles.contains(&role) => return Ok(()),
            Credential::Key(_) => match scopes.first() {
                Some(scope) => format!("a key with the scope {}", serde_json::json!(scope)),
                None => "the admin key".into(),
            },
            _ if roles.contains(&Role::Player) && permission == Permission::Play => {
                "a GM or a player".into()
            }
            _ if roles.contains(&Role::Gm) => "a GM".into(),
            _ => "the admin".into(),
        };
        let who = if permission == Permission::ListOwn { "a user who has signed in" } else { &who };
        Err(Problem::forbidden(format!("Only {who} may {what}.")))
    }

    /// Counts a request.
    pub(super) fn count(&self) -> Result<(), Problem> {
        self.check_live()?;
        self.limits().map_or(Ok(()), RateLimits::request)
    }

    /// Counts a request for `game`, and turns away a token for another.
    pub(crate) fn enter(&self, game: GameId) -> Result<(), Problem> {
        self.count()?;
        match self.game() {
            Some(own) if own != game => Err(Problem::forbidden("This token is for another game.")),
            _ => Ok(()),
        }
    }
}
