//! One command as a NATS request, and its answer.

use std::time::Instant;

use async_nats::Message;
use serde_json::{Value, json};
use skald_core::{Code, GameId, Problem, TraceContext, TraceParent};
use skald_handlers::{Caller, Handlers, Permission, Reply, bearer_token, request_span};
use tracing::Instrument;

pub(crate) async fn run(handlers: &Handlers, request: &Message) -> Reply {
    let (_, span) = request_span(header(request, "x-request-id").pop());
    let began = Instant::now();
    let answer = async {
        let reply = match admit(handlers, request).await {
            Ok((caller, game)) => handlers.frame(&caller, game, &request.payload).await,
            Err(problem) => handlers.reject(&request.payload, problem),
        };
        let status = if let Reply::Failed { error, .. } = &reply { error.status } else { 200 };
        let duration_ms = began.elapsed().as_micros() as f64 / 1000.0;
        tracing::info!(
            method = "NATS",
            route = "skald.commands.{id}",
            status,
            duration_ms,
            "request"
        );
        reply
    };
    answer.instrument(span).await
}

async fn admit(handlers: &Handlers, request: &Message) -> Result<(Caller, GameId), Problem> {
    let token = match header(request, "authorization")[..] {
        [] => None,
        [value] => Some(bearer_token(value)?),
        _ => return Err(Problem::new(Code::Unauthorized, "`Authorization` must be sent once.")),
    };
    let trace = match header(request, TraceParent::HEADER)[..] {
        [parent] => TraceContext::from_headers(parent, header(request, TraceContext::STATE_HEADER)),
        _ => None,
    };
    let caller = handlers.authenticate(token).await?.traced(trace);
    let game = request.subject.splitn(3, '.').nth(2).unwrap_or_default().parse();
    let no_game = |fault| Problem::not_found(format!("There is no such game: its id {fault}."));
    let game = game.map_err(no_game)?;
    Ok((handlers.authorize(caller, Permission::Play, Some(game), "send a command").await?, game))
}

/// Every value of a header. NATS keeps the case of a name, and clients differ in it.
fn header<'a>(request: &'a Message, name: &str) -> Vec<&'a str> {
    let all = request.headers.iter().flat_map(|headers| headers.iter());
    let named = all.filter(|(known, _)| AsRef::<str>::as_ref(known).eq_ignore_ascii_case(name));
    named.flat_map(|(_, values)| values).map(|value| value.as_str()).collect()
}

/// `reply` in at most `room` bytes. What gives way is the events or the error's detail, then the
/// `ref`.
pub(crate) fn encode(reply: Reply, room: usize) -> Vec<u8> {
    if let Some(whole) = serde_json::to_vec(&reply).ok().filter(|whole| whole.len() <= room) {
        return whole;
    }
    let mut short = match reply {
        Reply::Done { reference, version, receipt, .. } => {
            let mut short = json!({"ref": reference, "version": version, "truncated": true});
            receipt.inspect(|receipt| short["receipt"] = json!(receipt));
            short
        }
        Reply::Failed { reference, mut error } => {
            error.detail = "The detail is too large for a message.".into();
            json!({"ref": reference, "error": error})
        }
    };
    if short.to_string().len() > room {
        short["ref"] = Value::Null;
    }
    short.to_string().into_bytes()
}
