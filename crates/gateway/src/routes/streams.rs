//! The routes of one game that may go on answering.

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{FromRequestParts, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Deserialize;
use skald_core::{Code, Problem, Version};
use skald_handlers::{Caller, EventPage, ReadEvents};

use crate::answer::{Json, Success};
use crate::call::{Call, accepts_events};
use crate::json_schema::SchemaFn;
use crate::{socket, sse};

#[derive(Deserialize, JsonSchema)]
pub(super) struct Resume {
    /// Pushes every visible event past this version. Without it, none are pushed.
    after: Option<Version>,
    /// Pushes `{present}` at once and on each change.
    #[serde(default)]
    presence: bool,
    /// Pushes `{view}` first, and then `{patch}` or `{view}` as it changes.
    #[serde(default)]
    view: bool,
}

pub(super) enum Events {
    Page(EventPage),
    Live(Response),
}

impl Success for Events {
    const STATUS: StatusCode = StatusCode::OK;
    const SCHEMA: Option<SchemaFn> = Json::<EventPage>::SCHEMA;

    fn into_response(self) -> Result<Response, Problem> {
        match self {
            Self::Page(page) => Json(page).into_response(),
            Self::Live(response) => Ok(response),
        }
    }
}

pub(super) struct Upgraded(Response);

impl Success for Upgraded {
    const STATUS: StatusCode = StatusCode::SWITCHING_PROTOCOLS;
    const SCHEMA: Option<SchemaFn> = None;

    fn into_response(self) -> Result<Response, Problem> {
        Ok(self.0)
    }
}

pub(super) async fn events(
    mut call: Call,
    caller: Caller,
    page: ReadEvents,
) -> Result<Events, Problem> {
    let game = call.game().await?;
    if !accepts_events(&call.head.headers) {
        return call.handlers().events(&caller, game, page).await.map(Events::Page);
    }
    if page.actor.is_some() {
        return Err(Problem::invalid("`as` is for a page of events, not for a stream."));
    }
    // A browser reconnects to the URL that it began with, so `after` is then the older of the two.
    let after = call.last_event_id()?.or(page.after).unwrap_or_default();
    let subscription = call.handlers().subscribe(&caller, game, Some(after)).await?;
    Ok(Events::Live(sse::follow(subscription, call.gateway.stop.child_token())))
}

pub(super) async fn socket(
    mut call: Call,
    caller: Caller,
    Resume { after, presence, view }: Resume,
) -> Result<Upgraded, Problem> {
    let game = call.game().await?;
    let subscription = call.handlers().subscribe(&caller, game, after).await?;
    let presence = if presence { Some(call.handlers().watch_presence(game).await?) } else { None };
    let upgrade = WebSocketUpgrade::from_request_parts(&mut call.head, &()).await;
    let upgrade = upgrade.map_err(|fault| {
        let code = match fault {
            WebSocketUpgradeRejection::InvalidWebSocketVersionHeader(_) => Code::UpgradeRequired,
            _ => Code::Invalid,
        };
        Problem::new(code, format!("This route takes a WebSocket. {}.", fault.body_text()))
    })?;
    let view = view.then(|| socket::ViewFeed::new(call.handlers().live_view(&caller, game)));
    let client = socket::Client { handlers: call.handlers().clone(), caller, game, view };
    Ok(Upgraded(socket::accept(
        upgrade,
        client,
        socket::Feeds { subscription, presence },
        call.gateway.stop.child_token(),
    )))
}
