//! The routes by which people and services come in: tokens, invites, keys and users.

use skald_core::Problem;
use skald_core::input::{self, MAX_COMMAND_BYTES};
use skald_handlers::{
    Caller, Identity, InviteList, IssuedInvite, IssuedKey, IssuedToken, Joined, KeyList,
    ListTokens, ListUserGames, Revocation, TokenList, UserGameList,
};

use crate::answer::{Json, New};
use crate::call::Call;
use crate::query::NoQuery;

type Answered<A> = Result<A, Problem>;

pub(super) async fn issue_token(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Answered<New<IssuedToken>> {
    let (game, key) = (call.game().await?, call.key()?);
    let body = call.body(MAX_COMMAND_BYTES).await?;
    call.handlers().issue_token(&caller, game, &body, key.as_ref()).await.map(New)
}

pub(super) async fn tokens(
    mut call: Call,
    caller: Caller,
    query: ListTokens,
) -> Answered<Json<TokenList>> {
    let game = call.game().await?;
    call.handlers().list_tokens(&caller, game, query).await.map(Json)
}

pub(super) async fn revoke_token(
    mut call: Call,
    caller: Caller,
    reach: Revocation,
) -> Answered<()> {
    let (game, token) = (call.game().await?, call.segment("token_id").await?);
    call.handlers().revoke_token(&caller, game, &token, reach).await
}

pub(super) async fn issue_invite(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Answered<New<IssuedInvite>> {
    let (game, key) = (call.game().await?, call.key()?);
    let body = call.body(MAX_COMMAND_BYTES).await?;
    call.handlers().issue_invite(&caller, game, &body, key.as_ref()).await.map(New)
}

pub(super) async fn invites(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Answered<Json<InviteList>> {
    let game = call.game().await?;
    call.handlers().list_invites(&caller, game).await.map(Json)
}

pub(super) async fn revoke_invite(mut call: Call, caller: Caller, _: NoQuery) -> Answered<()> {
    let (game, invite) = (call.game().await?, call.segment("invite_id").await?);
    call.handlers().revoke_invite(&caller, game, &invite).await
}

pub(super) async fn join(mut call: Call) -> Answered<New<Joined>> {
    const MAX_BYTES: usize = 4 * 1024;
    let (caller, key, address) = (call.authenticate_if_any().await?, call.key()?, call.address());
    let body = call.body(MAX_BYTES).await?;
    call.handlers().join(caller.as_ref(), address, &body, key.as_ref()).await.map(New)
}

pub(super) async fn issue_key(mut call: Call, _: Caller, _: NoQuery) -> Answered<New<IssuedKey>> {
    let (key, body) = (call.key()?, call.body(MAX_COMMAND_BYTES).await?);
    call.handlers().issue_key(&body, key.as_ref()).await.map(New)
}

pub(super) async fn keys(call: Call, _: Caller, _: NoQuery) -> Answered<Json<KeyList>> {
    call.handlers().list_keys().await.map(Json)
}

pub(super) async fn revoke_key(mut call: Call, _: Caller, _: NoQuery) -> Answered<()> {
    let id = call.segment("key_id").await?;
    call.handlers().revoke_key(&id).await
}

pub(super) async fn me(call: Call, caller: Caller, _: NoQuery) -> Answered<Json<Identity>> {
    call.handlers().identify(&caller).await.map(Json)
}

pub(super) async fn own_games(
    call: Call,
    caller: Caller,
    query: ListUserGames,
) -> Answered<Json<UserGameList>> {
    call.handlers().list_own_games(&caller, query).await.map(Json)
}

pub(super) async fn erase_user(mut call: Call, _: Caller, _: NoQuery) -> Answered<()> {
    let user = input::typed(&call.segment("user").await?.into(), "user")?;
    call.handlers().erase_user(user).await
}
