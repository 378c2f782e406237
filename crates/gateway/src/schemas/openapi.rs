//! The OpenAPI 3.1 document, written from the table of routes.

use serde_json::{Value, json};
use skald_core::{GameId, Id, Key, Kind, Problem, Role, User};
use skald_handlers::Permission;

use super::components::Components;
use super::{Direction, generators, query_schema, schema_of};
use crate::answer::{EVENT_STREAM, JSON, LOG_FILE, PROBLEM_JSON};
use crate::query;
use crate::route::{Access, File, Route, Spec, Stream};

/// The only media type under which `openapi-python-client` sends or reads a file.
const BYTES: &str = "application/octet-stream";

pub(crate) fn document(routes: Vec<Route>, kinds: &[Kind]) -> Value {
    let (mut components, mut paths) = (Components::default(), json!({}));
    for Route { spec, .. } in routes {
        let is_open_route =
            kinds.iter().flat_map(|kind| &kind.open_routes).any(|open| open.name == spec.name);
        let scope = if is_open_route { format!("{}.", spec.name) } else { String::new() };
        paths[&spec.path][spec.method.as_str().to_lowercase()] =
            operation(&spec, &scope, kinds, &mut components);
    }
    let problem = components.add(Direction::Out, schema_of::<Problem>);
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Skald",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Games, their commands and their events. Answers may gain fields.",
        },
        "servers": [
            {"url": "/", "description": "The server that serves this document."},
            {"url": "http://127.0.0.1:7777", "description": "A server with the default address."},
        ],
        "paths": paths,
        "components": {
            "schemas": generators::reshape(components.finish(kinds), kinds),
            "responses": {"Problem": {
                "description": "A failure, or a refusal by the rules (409).",
                "headers": {"Retry-After": {
                    "description": "With 429 and 503, the seconds to wait.",
                    "schema": {"type": "integer"},
                }},
                "content": {PROBLEM_JSON: {"schema": problem}},
            }},
            "securitySchemes": {
                "admin": {"type": "http", "scheme": "bearer", "description": "The admin key."},
                "token": {"type": "http", "scheme": "bearer", "description": "A game's token."},
                "key": {"type": "http", "scheme": "bearer", "description": "A service key with the scope that is named."},
                "user": {"type": "http", "scheme": "bearer", "bearerFormat": "JWT", "description": "A JWT of the game's own sign-in."},
                "query": {
                    "type": "apiKey", "in": "query", "name": "token",
                    "description": "Any of the others, for SSE and WebSocket only.",
                },
            },
        },
    })
}

fn operation(spec: &Spec, scope: &str, kinds: &[Kind], components: &mut Components) -> Value {
    let mut success = json!({"description": spec.status.canonical_reason()});
    if let Some(answer) = spec.answer {
        success["content"][JSON]["schema"] = components.add_under(scope, Direction::Out, answer);
    }
    if spec.stream == Some(Stream::Events) {
        let description = "Each message's `id` is a version, and its `data` the event. For this answer only, the token may be in `?token=`.";
        success["content"][EVENT_STREAM]["schema"] =
            json!({"type": "string", "description": description});
    }
    let mut summary = spec.does.to_owned();
    summary.get_mut(..1).map(str::make_ascii_uppercase);
    let mut operation = json!({
        "operationId": spec.name,
        "summary": summary,
        "security": security(spec),
        "parameters": parameters(spec, kinds),
        "responses": {
            spec.status.as_str(): success,
            "default": {"$ref": "#/components/responses/Problem"},
        },
    });
    if let Some(body) = spec.body {
        let schema = components.add_under(scope, Direction::In, body);
        operation["requestBody"] =
            json!({"required": spec.needs_body, "content": {JSON: {"schema": schema}}});
    }
    let text = json!({"schema": {"type": "string", "description": "A log file."}});
    let bytes = json!({"schema": {
        "type": "string", "format": "binary", "contentMediaType": LOG_FILE, "description": "A log file.",
    }});
    match spec.file {
        Some(File::Out) => {
            operation["responses"]["200"]["content"] = json!({LOG_FILE: text, BYTES: bytes});
        }
        Some(File::Metrics) => {
            operation["responses"]["200"]["content"] =
                json!({"text/plain": {"schema": {"type": "string"}}});
        }
        Some(File::In) => {
            operation["requestBody"] = json!({"required": true, "content": {BYTES: bytes}});
            let content = operation["responses"]["201"]["content"].clone();
            operation["responses"]["200"] =
                json!({"description": "Already here", "content": content});
        }
        None => {}
    }
    operation
}

/// A service key's scopes, and a token's roles, are each enough alone.
fn security(spec: &Spec) -> Value {
    let permission = match spec.access {
        Access::Open => return json!([]),
        Access::OpenToUsers => return json!([{}, {"user": []}]),
        Access::Needs(permission) => permission,
    };
    let (scopes, roles) = permission.holders();
    let is_users = roles.contains(&Role::User);
    let schemes = [
        ("admin", permission != Permission::ListOwn),
        ("token", roles.iter().any(|role| *role != Role::User)),
        ("query", spec.stream == Some(Stream::Socket)),
        ("user", is_users || permission.is_in_a_game()),
    ];
    let schemes =
        schemes.into_iter().filter(|(_, takes)| *takes).map(|(scheme, _)| json!({scheme: []}));
    schemes.chain(scopes.iter().map(|scope| json!({"key": [scope]}))).collect()
}

fn parameters(spec: &Spec, kinds: &[Kind]) -> Vec<Value> {
    let mut types = Direction::In.inlining();
    let mut all = Vec::new();
    for name in spec.path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        let schema = match name {
            "id" => types.subschema_for::<GameId>(),
            "user" => types.subschema_for::<User>(),
            _ => types.subschema_for::<Id>(),
        };
        all.push(json!({"name": name, "in": "path", "required": true, "schema": schema}));
    }
    let query = query_schema(spec.query);
    let required = query.get("required").and_then(Value::as_array);
    for (name, schema) in query::parameters(&query) {
        let required = required.is_some_and(|names| names.iter().any(|other| other == name));
        let mut parameter = json!({"name": name, "in": "query", "required": required});
        if let Some(description) = schema.get("description") {
            parameter["description"] = description.clone();
        }
        parameter["schema"] = match name.as_str() {
            "kind" => {
                json!({"type": "string", "enum": Vec::from_iter(kinds.iter().map(Kind::name))})
            }
            _ => schema.clone(),
        };
        all.push(parameter);
    }
    if spec.keyed {
        let mut key = types.subschema_for::<Key>();
        key.insert("pattern".into(), "^[!-~]([ -~]*[!-~])?$".into());
        all.push(json!({
            "name": "Idempotency-Key", "in": "header", "schema": key,
            "description": "A repeat of the same request with the same key gets the first answer.",
        }));
    }
    if spec.keyed && matches!(spec.access, Access::Needs(Permission::Play | Permission::Make)) {
        all.push(json!({
            "name": "traceparent", "in": "header", "schema": {"type": "string"},
            "description": "A W3C trace context for the events to carry. An invalid one is ignored.",
        }));
        all.push(json!({
            "name": "tracestate", "in": "header", "schema": {"type": "string"},
            "description": "Carried with `traceparent`, up to 512 bytes. An invalid one is ignored.",
        }));
    }
    if spec.access == Access::Needs(Permission::Play) {
        all.push(json!({
            "name": "Skald-Nonce", "in": "header", "schema": {"type": "string", "pattern": "^[!-~]([ -~]{0,126}[!-~])?$"},
            "description": "The sender's part of the dice. It is no part of the command.",
        }));
    }
    if spec.stream == Some(Stream::Events) {
        all.push(json!({
            "name": "Last-Event-ID", "in": "header", "schema": {"type": "integer", "minimum": 0, "maximum": u64::MAX},
            "description": "Resumes an event stream past this version, whatever `after` says.",
        }));
    }
    all
}
