//! The AsyncAPI 3 document: NATS, the WebSocket and server-sent events.

use serde_json::{Value, json};
use skald_core::{CloudEvent, Kind, Seen};
use skald_handlers::{Frame, PatchFrame, Present, Reply, ViewFrame};

use super::components::{self, Components};
use super::{Direction, SchemaFn, kinds, schema_of};
use crate::answer::JSON;
use crate::socket::Push;

pub(crate) fn document(kinds: &[Kind]) -> Value {
    let mut components = Components::default();
    let mut message =
        |direction, schema_of: SchemaFn| json!({"payload": components.add(direction, schema_of)});
    let (frame, reply) =
        (message(Direction::In, schema_of::<Frame>), message(Direction::Out, schema_of::<Reply>));
    let (push, event) =
        (message(Direction::Out, schema_of::<Push>), message(Direction::Out, schema_of::<Seen>));
    let [view, patch, present] =
        [schema_of::<ViewFrame> as SchemaFn, schema_of::<PatchFrame>, schema_of::<Present>]
            .map(|schema_of| message(Direction::Out, schema_of));
    let on_socket = json!({"frame": frame, "reply": reply, "push": push, "view": view, "patch": patch, "present": present});
    let mut request = frame.clone();
    request["headers"] = header("Authorization", "`Bearer` and a token or the admin key.");
    let mut channels = json!({
        "commands": channel("nats", "skald.commands.{game}", json!({"request": request})),
        "replies": {
            "address": null,
            "description": "The inbox of a NATS request.",
            "servers": [{"$ref": "#/servers/nats"}],
            "messages": {"reply": {"payload": {"anyOf": [reply["payload"], truncated()]}}},
        },
        "socket": channel("websocket", "/v1/games/{game}/ws", on_socket),
        "sse": channel("http", "/v1/games/{game}/events", json!({"event": event})),
    });
    let mut operations = json!({
        "answer_request": exchange(("commands", "request"), ("replies", "reply")),
        "answer_frame": exchange(("socket", "frame"), ("socket", "reply")),
        "push_event": operation("send", ("socket", "push")),
        "push_view": operation("send", ("socket", "view")),
        "push_patch": operation("send", ("socket", "patch")),
        "push_present": operation("send", ("socket", "present")),
        "stream_event": operation("send", ("sse", "event")),
    });
    for kind in kinds {
        let name = format!("{}_events", kind.name);
        operations[format!("publish_{name}")] =
            json!({"action": "send", "channel": {"$ref": format!("#/channels/{name}")}});
        channels[name] = published(kind, &mut components);
    }
    json!({
        "asyncapi": "3.0.0",
        "info": {
            "title": "Skald",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "What Skald sends and receives as messages. They may gain fields.",
        },
        "defaultContentType": JSON,
        "servers": {
            "http": {"host": "127.0.0.1:7777", "protocol": "http"},
            "websocket": {"host": "127.0.0.1:7777", "protocol": "ws"},
            "nats": {"host": "127.0.0.1:4222", "protocol": "nats"},
        },
        "channels": channels,
        "operations": operations,
        "components": {"schemas": components.finish(kinds)},
    })
}

/// What the bus, which the gateway knows nothing of, sends for a reply that NATS would not take.
fn truncated() -> Value {
    json!({
        "description": "The command was applied, but its events are too large for a message.",
        "type": "object",
        "properties": {"ref": {}, "version": {"type": "integer"}, "truncated": {"const": true}},
        "required": ["ref", "version", "truncated"],
    })
}

/// The channel of a kind's CloudEvents, with a message for each type.
fn published(kind: &Kind, components: &mut Components) -> Value {
    let envelope = components.add(Direction::Out, schema_of::<CloudEvent>);
    components.add_part(kind, "event", kinds::events);
    let messages = kinds::event_data(kind).0.into_iter().map(|(name, _)| {
        let data = format!("{}.event.{}", kind.name, kinds::data_name(&name));
        let own = json!({"properties": {
            "type": {"const": format!("skald.{}.{name}", kind.name)},
            "dataschema": {"const": kinds::data_id(kind, &name)},
            "data": components::reference(&data),
        }});
        let message = json!({
            "contentType": "application/cloudevents+json",
            "headers": header("Nats-Msg-Id", "The event's position."),
            "payload": {"allOf": [envelope, own]},
        });
        (name, message)
    });
    let subject = format!("skald.events.{}.{{game}}.{{type}}", kind.name);
    let mut channel = channel("nats", &subject, messages.collect());
    channel["description"] = "In the stream SKALD_EVENTS: at least once, by position.".into();
    channel["parameters"]["type"] = json!({"description": "The event's type."});
    channel
}

fn channel(server: &str, address: &str, messages: Value) -> Value {
    json!({
        "address": address,
        "servers": [{"$ref": format!("#/servers/{server}")}],
        "parameters": {"game": {"description": "The game's id."}},
        "messages": messages,
    })
}

fn header(name: &str, description: &str) -> Value {
    json!({"type": "object", "properties": {name: {"type": "string", "description": description}}})
}

/// A channel, and one of its messages.
type MessageRef<'a> = (&'a str, &'a str);

fn at((channel, message): MessageRef<'_>) -> Value {
    json!({
        "channel": {"$ref": format!("#/channels/{channel}")},
        "messages": [{"$ref": format!("#/channels/{channel}/messages/{message}")}],
    })
}

fn operation(action: &str, place: MessageRef<'_>) -> Value {
    let mut operation = at(place);
    operation["action"] = action.into();
    operation
}

fn exchange(request: MessageRef<'_>, reply: MessageRef<'_>) -> Value {
    let mut operation = operation("receive", request);
    operation["reply"] = at(reply);
    operation
}
