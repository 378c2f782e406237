//! Every route and every way to send a command, tried by every role and scope.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use skald_testkit::{Client, GameClient, Nats, Server, eventually};

use crate::fixtures::credentials::{service_key, token};
use crate::fixtures::games::{add_lurker, defend, encounter, household};
use crate::fixtures::provider::Provider;
use crate::fixtures::servers::{on_both_topologies, skald};
use crate::fixtures::service::Service;

const ANYONE: &str = "admin metrics events read games erase gm auditor player spectator \
                      other-gm user user-gm user-player nobody";
const KNOWN: &str = "admin metrics events read games erase gm auditor player spectator \
                     other-gm user user-gm user-player";
const WATCHERS: &str = "admin read games gm auditor player spectator user-gm user-player";
const INSPECTORS: &str = "admin read games gm auditor user-gm";
const COMMANDERS: &str = "admin games gm player user-gm user-player";
const HOSTS: &str = "admin games gm user-gm";

/// Who may call each route, and the status that they get for what [`body`] and [`path`] ask.
const TABLE: &[(&str, &str, u16)] = &[
    ("GET /asyncapi.json", ANYONE, 200),
    ("GET /healthz", ANYONE, 200),
    ("GET /metrics", "admin metrics", 200),
    ("GET /openapi.json", ANYONE, 200),
    ("GET /readyz", ANYONE, 200),
    ("GET /v1/bestiary", ANYONE, 200),
    ("POST /v1/difficulty", ANYONE, 400),
    ("GET /v1/events", "admin events", 200),
    ("GET /v1/fights", "admin read games", 200),
    ("GET /v1/games", "admin read games", 200),
    ("POST /v1/games", "admin games", 201),
    ("GET /v1/games/{id}", WATCHERS, 200),
    ("DELETE /v1/games/{id}", "admin erase", 204),
    ("POST /v1/games/{id}/commands", COMMANDERS, 409),
    ("GET /v1/games/{id}/difficulty", INSPECTORS, 404),
    ("GET /v1/games/{id}/events", WATCHERS, 200),
    ("POST /v1/games/{id}/forks", "admin games", 201),
    ("GET /v1/games/{id}/invites", HOSTS, 200),
    ("POST /v1/games/{id}/invites", HOSTS, 201),
    ("DELETE /v1/games/{id}/invites/{invite_id}", HOSTS, 404),
    ("GET /v1/games/{id}/kind", WATCHERS, 200),
    ("GET /v1/games/{id}/log", INSPECTORS, 200),
    ("GET /v1/games/{id}/name", WATCHERS, 200),
    ("PUT /v1/games/{id}/name", HOSTS, 200),
    ("GET /v1/games/{id}/presence", WATCHERS, 200),
    ("GET /v1/games/{id}/receipt", WATCHERS, 200),
    ("GET /v1/games/{id}/scripts", INSPECTORS, 200),
    ("GET /v1/games/{id}/tokens", HOSTS, 200),
    ("POST /v1/games/{id}/tokens", HOSTS, 201),
    ("DELETE /v1/games/{id}/tokens/{token_id}", HOSTS, 404),
    ("GET /v1/games/{id}/ws", WATCHERS, 101),
    ("POST /v1/join", ANYONE, 404),
    ("GET /v1/key", ANYONE, 200),
    ("GET /v1/keys", "admin", 200),
    ("POST /v1/keys", "admin", 201),
    ("DELETE /v1/keys/{key_id}", "admin", 404),
    ("GET /v1/kinds", "admin read games", 200),
    ("POST /v1/logs", "admin games", 422),
    ("GET /v1/me", KNOWN, 200),
    ("GET /v1/me/games", "user user-gm user-player", 200),
    ("GET /v1/projections", "admin metrics", 200),
    ("DELETE /v1/users/{user}", "admin erase", 204),
    ("GET /v1/webhooks", "admin", 200),
    ("POST /v1/webhooks", "admin", 400),
    ("DELETE /v1/webhooks/{webhook_id}", "admin", 404),
];

fn body(path: &str) -> Value {
    match path.rsplit('/').next().unwrap() {
        "games" => json!({"kind": "chores"}),
        "commands" => defend(),
        "tokens" | "invites" => json!({"role": "spectator"}),
        "join" => json!({"code": "0000-0000"}),
        "keys" => json!({"name": "Another", "scopes": ["read"]}),
        "difficulty" => json!({"unknown": true}),
        _ => json!({}),
    }
}

fn path(template: &str, game: &str) -> String {
    let fill = |segment| match segment {
        "{id}" => game,
        other if other.starts_with('{') => "unknown",
        other => other,
    };
    Vec::from_iter(template.split('/').map(fill)).join("/")
}

/// One caller for each word of [`ANYONE`].
fn callers(server: &Server, provider: &Provider, home: &GameClient) -> Vec<(&'static str, Client)> {
    let user = |name, request| {
        token(home, request);
        provider.user(server, name)
    };
    let client = |name| match name {
        "admin" => server.admin(),
        "gm" | "auditor" | "spectator" => token(home, json!({"role": name})).1.client,
        "player" => home.player("mira").client,
        "other-gm" => household(server).gm().client,
        "user" => provider.user(server, name),
        "user-gm" => user(name, json!({"role": "gm", "user": name})),
        "user-player" => user(name, json!({"role": "player", "actor": "mira", "user": name})),
        "nobody" => server.guest(),
        scope => service_key(server, scope).1,
    };
    ANYONE.split(' ').map(|name| (name, client(name))).collect()
}

fn expected(name: &str, allowed: &str, status: u16) -> u16 {
    match name {
        _ if allowed.split(' ').any(|known| known == name) => status,
        "nobody" => 401,
        _ => 403,
    }
}

#[test]
fn the_table_has_every_route_of_the_openapi_document_and_the_callers_every_scope() {
    let server = skald().serve();
    let document = server.guest().get("/openapi.json").ok();
    let described = document["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
        methods
            .as_object()
            .unwrap()
            .keys()
            .map(move |method| format!("{} {path}", method.to_uppercase()))
    });
    let listed = TABLE.iter().map(|(route, ..)| (*route).to_owned());
    assert_eq!(BTreeSet::from_iter(described), BTreeSet::from_iter(listed));
    for scope in document["components"]["schemas"]["Scope"]["oneOf"].as_array().unwrap() {
        assert!(ANYONE.split(' ').any(|name| scope["const"] == name), "{scope}");
    }
}

#[test]
fn every_route_admits_those_whom_the_table_names_and_nobody_else() {
    let provider = Provider::start();
    on_both_topologies(&provider.trusted_by(skald()), |[server, _]| {
        let (home, mut wrong) = (household(server), Vec::new());
        for (name, client) in callers(server, &provider, &home) {
            for &(route, allowed, status) in TABLE {
                let (method, template) = route.split_once(' ').unwrap();
                let expected = expected(name, allowed, status);
                let erases = route == "DELETE /v1/games/{id}" && expected == status;
                let game = if erases { household(server).game } else { home.game.clone() };
                let request = client.request(method, &path(template, &game));
                let got = match method {
                    // A server that leaves a body unread may close the connection, so none is reused.
                    "POST" | "PUT" => {
                        request.header("Connection", "close").json(&body(template)).send().status
                    }
                    _ if status == 101 => request.socket().err().unwrap_or(101),
                    _ => request.send().status,
                };
                wrong.extend(
                    (got != expected).then(|| format!("{route} by {name}: {got}, not {expected}")),
                );
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
    });
}

#[test]
fn frames_over_nats_and_a_websocket_admit_the_same_senders_as_the_route() {
    let (provider, nats) = (Provider::start(), Nats::start());
    let server = provider.trusted_by(skald()).flag("--nats", nats.url()).serve();
    let (home, service) = (household(&server), Service::on(&nats));
    let frame = json!({"ref": 1, "command": defend()});
    eventually("the service", || service.send(&home, &frame));
    for (name, client) in callers(&server, &provider, &home) {
        let (seat, expected) = (client.for_game(&home.game), expected(name, COMMANDERS, 409));
        let answer = match name {
            "nobody" => {
                service.ask(&format!("skald.commands.{}", home.game), &[], &frame.to_string())
            }
            _ => service.send(&seat, &frame),
        };
        assert_eq!(answer.unwrap()["error"]["status"], expected, "{name} over NATS");
        let got = match seat.request("GET", "/ws").socket() {
            Ok(mut socket) => socket.ask(&frame)["error"]["status"].take(),
            Err(status) => json!(status),
        };
        assert_eq!(got, expected, "{name} over a WebSocket");
    }
}

#[test]
fn only_those_who_inspect_may_read_as_a_player_and_they_see_what_a_gm_sees() {
    let provider = Provider::start();
    let server = provider.trusted_by(skald()).serve();
    let home = household(&server);
    for (name, client) in callers(&server, &provider, &home) {
        let status = client.for_game(&home.game).get("?as=mira").status;
        assert_eq!(status, expected(name, INSPECTORS, 200), "{name}");
    }
    let table = encounter(&server);
    table.ok(add_lurker());
    let reader = service_key(&server, "read").1.for_game(&table.game);
    for seat in [token(&table, json!({"role": "auditor"})).1, reader] {
        assert_eq!((seat.state(), seat.events()), (table.state(), table.events()));
    }
}
