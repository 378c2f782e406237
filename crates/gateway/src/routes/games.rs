//! The routes of one game that answer once.

use schemars::JsonSchema;
use serde::Deserialize;
use skald_core::input::MAX_COMMAND_BYTES;
use skald_core::{Problem, Version};
use skald_handlers::{
    Answer, Caller, CommandOptions, GameName, GameView, Present, ReadGame, Receipt,
};

use crate::answer::{Json, Written};
use crate::call::Call;
use crate::query::NoQuery;

#[derive(Deserialize, JsonSchema)]
pub(super) struct CommandQuery {
    /// Applies the command only if the game is at this version.
    if_version: Option<Version>,
    /// Asks for a receipt for the command's record, under `receipt`, in a refusal too.
    #[serde(default)]
    receipt: bool,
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
    CommandQuery { if_version, receipt }: CommandQuery,
) -> Result<Written<Json<Answer>>, Problem> {
    let game = call.game().await?;
    let options = CommandOptions {
        key: call.key()?,
        if_version,
        nonce: call.nonce()?,
        wants_receipt: receipt,
    };
    let body = call.body(MAX_COMMAND_BYTES).await?;
    let (handlers, sender, bytes) = (call.handlers().clone(), caller.clone(), body.len());
    let work =
        async move { Written::of(Json(handlers.command(&sender, game, &body, options).await?)) };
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

pub(super) async fn receipt(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Result<Json<Receipt>, Problem> {
    let game = call.game().await?;
    call.handlers().receipt(&caller, game).await.map(Json)
}

pub(super) async fn name(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Result<Json<GameName>, Problem> {
    let game = call.game().await?;
    call.handlers().name(&caller, game).await.map(Json)
}

pub(super) async fn rename(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Result<Json<GameName>, Problem> {
    let (game, body) = (call.game().await?, call.body(MAX_COMMAND_BYTES).await?);
    call.handlers().rename(&caller, game, &body).await.map(Json)
}
