//! The routes that tell of kinds and scripts.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use skald_core::Problem;
use skald_handlers::{Caller, KindList, ListedKind, ScriptList};

use crate::answer::Json;
use crate::call::Call;
use crate::query::NoQuery;
use crate::schemas::commands_of;

/// A game's kind, with the script that the game has now.
#[derive(Serialize, JsonSchema)]
pub(super) struct GameKind {
    #[serde(flatten)]
    listed: ListedKind,
    /// The JSON Schema of the commands that it takes.
    #[schemars(with = "Map<String, Value>")]
    commands: Value,
}

pub(super) async fn list(call: Call, _: Caller, _: NoQuery) -> Result<Json<KindList>, Problem> {
    Ok(Json(call.handlers().list_kinds()))
}

pub(super) async fn of_game(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Result<Json<GameKind>, Problem> {
    let game = call.game().await?;
    let kind = call.handlers().kind_of(&caller, game).await?;
    Ok(Json(GameKind { listed: (&kind).into(), commands: commands_of(&kind) }))
}

pub(super) async fn scripts(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Result<Json<ScriptList>, Problem> {
    let game = call.game().await?;
    call.handlers().scripts(&caller, game).await.map(Json)
}
