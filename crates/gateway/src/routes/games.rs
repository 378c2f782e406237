//! The routes of one game that answer once.

use schemars::JsonSchema;
use serde::Deserialize;
use skald_core::input::MAX_COMMAND_BYTES;
use skald_core::{Problem, Version};
use skald_handlers::{Answer, Caller, GameView, Present, ReadGame};

use crate::answer::{Json, Written};
use crate::call::Call;
use crate::query::NoQuery;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Condition {
    /// Applies the command only if the game is at this version.
    if_version: Option<Version>,
}

pub(super) async fn read(
    mut call: Call,
    caller: Caller,
    query: ReadGame,
) -> Result<Written<Json<GameView>>, Problem> {
    let game = call.game().await?;
    let (handlers, reader, at) = (call.handlers().clone(), caller.clone(), query.at);
    let work = async move { Written::of(Json(handlers.read(&reader, game, query).await?)) };
    match at {
        Some(_) => call.handlers().in_background(Some(&caller), work).await,
        None => call.handlers().at_game(&caller, (game, 0), work).await,
    }
}

pub(super) async fn erase(mut call: Call, _: Caller, _: NoQuery) -> Result<(), Problem> {
    let game = call.game().await?;
    call.handlers().erase(game).await
}

pub(super) async fn command(
    mut call: Call,
    caller: Caller,
    Condition { if_version }: Condition,
) -> Result<Written<Json<Answer>>, Problem> {
    let (game, key) = (call.game().await?, call.key()?);
    let body = call.body(MAX_COMMAND_BYTES).await?;
    let (handlers, sender, bytes) = (call.handlers().clone(), caller.clone(), body.len());
    let work = async move {
        Written::of(Json(handlers.command(&sender, game, &body, key, if_version).await?))
    };
    call.handlers().at_game(&caller, (game, bytes), work).await
}

pub(super) async fn presence(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Result<Json<Present>, Problem> {
    let game = call.game().await?;
    call.handlers().presence(&caller, game).await.map(Json)
}
