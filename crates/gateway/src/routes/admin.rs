//! The routes that span games.

use skald_core::Problem;
use skald_core::input::MAX_SETUP_BYTES;
use skald_handlers::{Caller, Created, FeedPage, GameList, ListGames, ReadFeed};
use skald_projections::{FightList, ListFights, Progress};

use crate::answer::{Json, New};
use crate::call::Call;
use crate::query::NoQuery;

const LONG_SETUP_BYTES: usize = 16 * 1024;

pub(super) async fn create(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Result<New<Created>, Problem> {
    let (key, body) = (call.key()?, call.body(MAX_SETUP_BYTES).await?);
    let (handlers, admin, is_long) =
        (call.handlers().clone(), caller.clone(), body.len() > LONG_SETUP_BYTES);
    let work = async move { handlers.create(&admin, &body, key).await.map(New) };
    if is_long { call.handlers().in_background(Some(&caller), work).await } else { work.await }
}

pub(super) async fn games(
    call: Call,
    _: Caller,
    query: ListGames,
) -> Result<Json<GameList>, Problem> {
    call.handlers().list(query).await.map(Json)
}

pub(super) async fn feed(
    call: Call,
    _: Caller,
    query: ReadFeed,
) -> Result<Json<FeedPage>, Problem> {
    call.handlers().feed(query).await.map(Json)
}

pub(super) async fn fights(
    call: Call,
    _: Caller,
    query: ListFights,
) -> Result<Json<FightList>, Problem> {
    call.gateway.tables.fights(query).await.map(Json)
}

pub(super) async fn progress(call: Call, _: Caller, _: NoQuery) -> Result<Json<Progress>, Problem> {
    call.gateway.tables.progress().await.map(Json)
}
