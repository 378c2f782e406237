//! Taking a seat by an invite's code, or by asking for a match.

use std::net::IpAddr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use skald_core::{Code, GameId, Hash, Id, Key, Name, Problem, Refusal, Role, Sender, User, input};
use skald_store::{Grant, Granted, Invite, Terms, wall_clock};

use super::Caller;
use super::minting::{Mint, Order};
use super::tokens::{PREFIX, too_many_tokens};
use crate::Handlers;

/// A request for a seat, with either `code` or `kind`.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Join {
    /// An invite's code, in any case, with or without its hyphen.
    code: Option<String>,
    /// A public kind, for a seat in the oldest game that waits for players.
    kind: Option<String>,
    /// What people call the caller. It is never logged.
    name: Option<Name>,
}

/// A seat.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Joined {
    /// The game.
    game: GameId,
    /// Its kind.
    kind: String,
    /// What the token may do.
    role: Role,
    /// Whom a player plays; null for other roles.
    actor: Option<Id>,
    /// The bearer token.
    token: String,
}

/// Who asks for a seat, and the token that they will get.
pub(super) struct Guest<'a> {
    pub(super) address: IpAddr,
    pub(super) user: Option<&'a User>,
    name: Option<Name>,
    pub(super) mint: &'a Mint,
}

impl Guest<'_> {
    pub(super) fn grant(&self, game: GameId, role: Role, actor: Option<Id>) -> Grant {
        let (name, user, created_at) = (self.name.clone(), self.user.cloned(), Some(wall_clock()));
        Grant {
            name,
            user,
            created_at,
            ..Grant::new(game, Sender { actor, role, token: Some(self.mint.id()) })
        }
    }

    pub(super) fn terms(&self, needs_free_seat: bool) -> Terms {
        let (salt, repeat) = (self.user.map(|_| self.mint.salt), self.mint.repeat.clone());
        Terms { needs_free_seat, salt, repeat, ..Terms::default() }
    }
}

/// What came of asking for a seat.
pub(super) enum Seating {
    /// The guest's new token is stored.
    New,
    /// The user has this one already.
    Held(Box<Granted>),
}

/// A wrong, a spent and an expired code look alike, so that a guess learns nothing.
fn no_such_code() -> Problem {
    Problem::not_found("No invite has this code. It may be mistyped, used up or too old.")
}

fn game_full(detail: impl Into<String>) -> Problem {
    Refusal::new("game_full", detail).into()
}

impl Handlers {
    /// Gives the seat that `body` asks for. With a `key`, or a user's code, it is safe to retry.
    pub async fn join(
        &self,
        caller: Option<&Caller>,
        address: IpAddr,
        body: &[u8],
        key: Option<&Key>,
    ) -> Result<Joined, Problem> {
        caller.map_or(Ok(()), Caller::count)?;
        let user = caller.and_then(|caller| Some(&caller.signed_in.as_ref()?.user));
        let Join { code, kind, name } = input::parse(body)?;
        let (code, wrong_codes) = (
            code.as_deref().map(|typed| self.code_digest(typed)),
            &self.0.authenticator.wrong_codes,
        );
        // A guest's key is all that stands between their token and a stranger, who must match more.
        let scope = match (code, &kind) {
            (Some(code), None) => {
                wrong_codes.check(address).map(|()| json!(["code", user, code]))?
            }
            (None, Some(_)) => json!(["match", user, user.is_none().then_some(address)]),
            _ => return Err(Problem::invalid("Give either `code` or `kind`.")),
        };
        let mut mint = self.mint(Order { scope, key, request: json!([kind, name]), user }).await?;
        if !mint.is_stored {
            let guest = Guest { address, user, name, mint: &mint };
            let seating = match code {
                Some(code) => self.redeem(&guest, code).await,
                None => self.find_match(&guest, &kind.unwrap_or_default()).await,
            };
            let settled = match seating {
                Ok(Seating::Held(held)) => {
                    held.salt.map(|salt| self.minted(salt)).ok_or_else(no_such_code)
                }
                seating => self.settle_mint(mint, seating.map(drop)).await,
            };
            if code.is_some() && settled.as_ref().is_err_and(|problem| problem.is(Code::NotFound)) {
                wrong_codes.spend(address)?;
            }
            mint = settled?;
        }
        let token = mint.secret(PREFIX);
        let gone = || Problem::not_found("The seat that this request took has been revoked.");
        let Granted { grant, kind, .. } =
            self.0.store.granted(Hash::of(&token)).await?.ok_or_else(gone)?;
        Ok(Joined {
            game: grant.game,
            kind,
            role: grant.sender.role,
            actor: grant.sender.actor,
            token,
        })
    }

    /// Whether the secret of `held` can be made again, which it cannot under another signing key.
    pub(super) fn can_show(&self, held: &Granted) -> bool {
        held.salt.is_some_and(|salt| Hash::of(self.minted(salt).secret(PREFIX)) == held.digest)
    }

    /// The seat that `code` has given this user before.
    async fn held_by(&self, guest: &Guest<'_>, code: Hash) -> Result<Option<Seating>, Problem> {
        let Some(user) = guest.user else { return Ok(None) };
        match self.0.store.seat_by_invite(user, code).await? {
            Some(held) if !self.can_show(&held) => Err(no_such_code()),
            held => Ok(held.map(|held| Seating::Held(held.into()))),
        }
    }

    async fn redeem(&self, guest: &Guest<'_>, code: Hash) -> Result<Seating, Problem> {
        match self.spend_invite(guest, code).await {
            // Another request of this user's may just have taken the last use or the last seat.
            Err(problem) if !problem.is(Code::RateLimited) => {
                self.held_by(guest, code).await?.ok_or(problem)
            }
            seating => seating,
        }
    }

    async fn spend_invite(&self, guest: &Guest<'_>, code: Hash) -> Result<Seating, Problem> {
        let (store, mut tried) = (&self.0.store, None);
        // It goes round again only if somebody else has just taken a seat or a use.
        loop {
            if let Some(held) = self.held_by(guest, code).await? {
                return Ok(held);
            }
            let Invite { game, role, actor, issued_by, tokens_expire_at, .. } =
                store.invite(code).await?.ok_or_else(no_such_code)?;
            // Again, or a burst of guesses could all pass before the first was counted.
            self.0.authenticator.wrong_codes.check(guest.address)?;
            let needs_seat = role == Role::Player && actor.is_none();
            let actor = if needs_seat { Some(self.seat_for(guest, game).await?) } else { actor };
            if tried.replace(actor.clone()) == Some(actor.clone()) {
                return Err(game_full(too_many_tokens()));
            }
            let grant =
                Grant { issued_by, expires_at: tokens_expire_at, ..guest.grant(game, role, actor) };
            let terms = Terms { invite: Some(code), ..guest.terms(needs_seat) };
            if self.store_token(&guest.mint.secret(PREFIX), grant, terms).await? {
                return Ok(Seating::New);
            }
        }
    }

    async fn seat_for(&self, guest: &Guest<'_>, game: GameId) -> Result<Id, Problem> {
        let Some(seats) = self.seats(&Caller::ADMIN, game).await? else {
            return Ok(Id::slug(
                &format!("player-{}", hex::encode(&guest.mint.bytes("actor")[..4])),
                "player",
            ));
        };
        self.free_seats(game, seats)
            .await?
            .into_iter()
            .next()
            .ok_or_else(|| game_full("Every seat is taken."))
    }

    pub(super) async fn free_seats(
        &self,
        game: GameId,
        mut seats: Vec<Id>,
    ) -> Result<Vec<Id>, Problem> {
        let taken = self.0.store.taken_seats(game).await?;
        seats.retain(|seat| !taken.contains(seat));
        Ok(seats)
    }
}
