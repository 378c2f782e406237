//! Log files out and in, and forks.

use axum::body::Body;
use axum::http::header::CONTENT_DISPOSITION;
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use futures_util::stream;
use skald_core::input::MAX_COMMAND_BYTES;
use skald_core::{GameId, Problem};
use skald_handlers::{Caller, Created, Export, Handlers, ImportLog, Imported};

use crate::answer::{Json, LOG_FILE, New, Success, respond};
use crate::call::Call;
use crate::json_schema::SchemaFn;
use crate::query::NoQuery;

pub(super) struct Download {
    game: GameId,
    export: Export,
    handlers: Handlers,
    caller: Caller,
}

impl Success for Download {
    const STATUS: StatusCode = StatusCode::OK;
    const SCHEMA: Option<SchemaFn> = None;

    /// A failure half-way breaks the connection off, so that no client takes the part for the whole.
    fn into_response(self) -> Result<Response, Problem> {
        let Self { game, export, handlers, caller } = self;
        let lines = stream::try_unfold(export, move |mut export| {
            let (handlers, caller) = (handlers.clone(), caller.clone());
            let page = async move { Ok(export.next().await?.map(|lines| (lines, export))) };
            async move { handlers.in_background(Some(&caller), page).await }
        });
        let mut response = respond(Self::STATUS, LOG_FILE, Body::from_stream(lines));
        if let Ok(name) = HeaderValue::try_from(format!("attachment; filename=\"{game}.jsonl\"")) {
            response.headers_mut().insert(CONTENT_DISPOSITION, name);
        }
        Ok(response)
    }
}

impl Success for Imported {
    const STATUS: StatusCode = StatusCode::CREATED;
    const SCHEMA: Option<SchemaFn> = New::<Created>::SCHEMA;

    fn into_response(self) -> Result<Response, Problem> {
        match self {
            Self::Stored(game) => New(game).into_response(),
            Self::AlreadyHere(game) => Json(game).into_response(),
        }
    }
}

pub(super) async fn export(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Result<Download, Problem> {
    let game = call.game().await?;
    let export = call.handlers().export(&caller, game).await?;
    Ok(Download { game, export, handlers: call.handlers().clone(), caller })
}

pub(super) async fn import(mut call: Call, _: Caller, _: ImportLog) -> Result<Imported, Problem> {
    let file = call.body_reader(call.handlers().max_log_bytes())?;
    call.handlers().import(file).await
}

pub(super) async fn fork(
    mut call: Call,
    caller: Caller,
    _: NoQuery,
) -> Result<New<Created>, Problem> {
    let (game, body) = (call.game().await?, call.body(MAX_COMMAND_BYTES).await?);
    call.handlers().fork(&caller, game, &body).await.map(New)
}
