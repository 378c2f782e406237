//! What a real server takes and gives fits the files in `schemas/`.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};
use skald_testkit::{Client, GameClient, Nats, Server};

use crate::fixtures::games::{add_lurker, defend, grant, household, start_fight};
use crate::fixtures::jetstream::cloud_events;
use crate::fixtures::provider::Provider;
use crate::fixtures::servers::skald;
use crate::fixtures::tables::await_projections;
use crate::main_job::play;
use crate::records::a_short_log;

fn document(file: &str) -> Value {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../schemas").join(file);
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

/// A schema that says something: it must refuse at least a bare `true`.
struct Schema(jsonschema::Validator);

impl Schema {
    #[track_caller]
    fn new(schema: &Value) -> Self {
        let options = jsonschema::draft202012::options().should_validate_formats(true);
        let validator = options.build(schema).unwrap();
        assert!(!validator.is_valid(&json!(true)), "the schema takes anything");
        Self(validator)
    }

    /// A schema that stands in an OpenAPI or AsyncAPI document, and refers to its components.
    #[track_caller]
    fn within(document: &Value, schema: &Value) -> Self {
        Self::new(&json!({"allOf": [schema], "components": document["components"]}))
    }

    #[track_caller]
    fn check(&self, instance: &Value) {
        if let Err(error) = self.0.validate(instance) {
            panic!("{error} at {} of {instance}", error.instance_path());
        }
    }
}

/// Makes requests, holds each to `openapi.json`, and keeps count of the operations not yet tried.
struct RouteCoverage {
    openapi: Value,
    untried: BTreeSet<String>,
}

impl RouteCoverage {
    fn new() -> Self {
        let openapi = document("openapi.json");
        let untried = openapi["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
            let methods = methods.as_object().unwrap().keys();
            methods.map(move |method| format!("{} {path}", method.to_uppercase()))
        });
        Self { untried: untried.collect(), openapi }
    }

    /// `operation` is a method and a path as the document has it; `values` fill the path's blanks.
    #[track_caller]
    fn call(&mut self, client: &Client, operation: &str, values: &[&str], body: Value) -> Value {
        self.untried.remove(operation);
        let (method, template) = operation.split_once(' ').unwrap();
        let described = &self.openapi["paths"][template][method.to_lowercase()];
        let check = |part: &Value, instance| {
            Schema::within(&self.openapi, &part["content"]["application/json"]["schema"])
                .check(instance);
        };
        let mut values = values.iter();
        let fill = |part| if str::starts_with(part, '{') { *values.next().unwrap() } else { part };
        let path = template.split('/').map(fill).collect::<Vec<_>>().join("/");

        let mut request = client.request(method, &path);
        if !body.is_null() {
            check(&described["requestBody"], &body);
            request = request.json(&body);
        }
        let answer = request.send();
        let (response, json) = (&described["responses"][answer.status.to_string()], answer.json());
        assert!(response.is_object(), "{operation} gave {answer:?}");
        if !json.is_null() {
            check(response, &json);
        }
        json
    }

    #[track_caller]
    fn get(&mut self, client: &Client, template: &str, values: &[&str]) -> Value {
        self.call(client, &format!("GET {template}"), values, Value::Null)
    }
}

fn try_the_routes_of_access(
    coverage: &mut RouteCoverage,
    server: &Server,
    provider: &Provider,
    game: &str,
) {
    let (admin, user) = (server.admin(), provider.user(server, "ada"));
    let key = coverage.call(&admin, "POST /v1/keys", &[], json!({"name": "a", "scopes": ["read"]}));
    let invite = coverage.call(
        &admin,
        "POST /v1/games/{id}/invites",
        &[game],
        json!({"role": "gm", "uses": 2}),
    );
    coverage.call(&user, "POST /v1/join", &[], json!({"code": invite["code"]}));
    coverage.get(&user, "/v1/me/games", &[]);
    coverage.call(&admin, "PUT /v1/games/{id}/name", &[game], json!({"name": "Ford"}));
    // It wants no event that this test causes, so nothing is posted.
    let hook = json!({"url": format!("{}/healthz", server.url()), "types": ["Unheard"]});
    let hook = coverage.call(&admin, "POST /v1/webhooks", &[], hook);
    for template in ["/v1/keys", "/v1/webhooks", "/v1/games/{id}/tokens", "/v1/games/{id}/invites"]
    {
        coverage.get(&admin, template, &[game]);
    }
    for (operation, values) in [
        ("DELETE /v1/keys/{key_id}", &[key["id"].as_str().unwrap()][..]),
        ("DELETE /v1/games/{id}/invites/{invite_id}", &[game, invite["id"].as_str().unwrap()]),
        ("DELETE /v1/users/{user}", &["ada"]),
        ("DELETE /v1/webhooks/{webhook_id}", &[hook["id"].as_str().unwrap()]),
    ] {
        coverage.call(&admin, operation, values, Value::Null);
    }
}

#[test]
fn every_operation_in_the_openapi_document_answers_as_it_says() {
    let provider = Provider::start();
    let server = provider.trusted_by(skald()).serve();
    let (admin, (home, table), mut coverage) =
        (server.admin(), play(&server), RouteCoverage::new());
    coverage.call(
        &admin,
        "POST /v1/games",
        &[],
        json!({"kind": "encounter", "setup": {"edition": "2014"}}),
    );
    coverage.call(&admin, "POST /v1/games/{id}/commands", &[&home.game], start_fight());
    coverage.call(&admin, "POST /v1/games/{id}/commands", &[&table.game], add_lurker());
    let token =
        coverage.call(&admin, "POST /v1/games/{id}/tokens", &[&home.game], json!({"role": "gm"}));
    let ids = [home.game.as_str(), token["id"].as_str().unwrap()];
    coverage.call(&admin, "DELETE /v1/games/{id}/tokens/{token_id}", &ids, Value::Null);
    try_the_routes_of_access(&mut coverage, &server, &provider, &home.game);
    let combatants = json!([{"pc": true, "level": 5}, {"cr": "1/4", "count": 2}]);
    coverage.call(&admin, "POST /v1/difficulty", &[], json!({"combatants": combatants}));
    coverage.get(&admin, "/v1/bestiary", &[]);
    coverage.get(&admin, "/v1/games/{id}/scripts", &[&table.game]);
    coverage.get(&admin, "/v1/games/{id}/difficulty", &[&table.game]);
    coverage.call(&admin, "POST /v1/games/{id}/forks", &[&table.game], json!({"at": 2}));
    for seat in [home.player("mira"), table.spectator(), home, table] {
        assert_eq!(coverage.get(&seat.client, "/v1/me", &[]).as_object().unwrap().len(), 4);
        for template in [
            "/v1/games/{id}",
            "/v1/games/{id}/events",
            "/v1/games/{id}/kind",
            "/v1/games/{id}/name",
            "/v1/games/{id}/presence",
            "/v1/games/{id}/receipt",
        ] {
            coverage.get(&seat.client, template, &[&seat.game]);
        }
    }
    coverage.call(&admin, "DELETE /v1/games/{id}", &[&household(&server).game], Value::Null);
    await_projections(&server);
    for path in ["/v1/games", "/v1/kinds", "/v1/events", "/v1/fights", "/v1/projections"] {
        coverage.get(&admin, path, &[]);
    }
    for path in ["/v1/key", "/healthz", "/readyz"] {
        coverage.get(&server.guest(), path, &[]);
    }
    for file in ["openapi.json", "asyncapi.json"] {
        assert_eq!(coverage.get(&server.guest(), &format!("/{file}"), &[]), document(file));
    }
    // These speak no plain JSON: frames are in the AsyncAPI document, and the rest have forms of their own.
    let others =
        ["GET /metrics", "GET /v1/games/{id}/log", "GET /v1/games/{id}/ws", "POST /v1/logs"];
    assert_eq!(Vec::from_iter(coverage.untried), others);
}

#[test]
fn views_and_events_fit_their_kinds_schemas_for_every_viewer() {
    let server = skald().serve();
    let (home, table) = play(&server);
    for (kind, admin, actor) in [("chores", home, "mira"), ("encounter", table, "kit")] {
        let [view, event] =
            ["view", "events"].map(|part| Schema::new(&document(&format!("{kind}/{part}.json"))));
        let check = |seat: GameClient| {
            for seen in seat.events() {
                event.check(&seen);
                view.check(&seat.get(&format!("?at={}", seen["version"])).ok()["state"]);
            }
        };
        [admin.player(actor), admin.spectator(), admin].into_iter().for_each(check);
    }
}

#[test]
fn problems_and_records_fit_their_schemas() {
    let server = skald().serve();
    let (home, problem) = (household(&server), Schema::new(&document("problem.json")));
    let stale = home.client.post(&home.path("/commands?if_version=1"), grant());
    for answer in [stale, home.send(defend()), home.send(json!(1)), server.guest().get("/v1/games")]
    {
        problem.check(&answer.json());
    }
    let record = Schema::new(&document("record.json"));
    a_short_log().iter().for_each(|text| record.check(&text.parse().unwrap()));
}

#[test]
fn frames_and_streamed_events_fit_the_asyncapi_document() {
    let (server, asyncapi) = (skald().serve(), document("asyncapi.json"));
    let message = |channel: &str, name: &str| {
        Schema::within(&asyncapi, &asyncapi["channels"][channel]["messages"][name]["payload"])
    };
    let [frame, reply, push] = ["frame", "reply", "push"].map(|name| message("socket", name));
    let home = household(&server);
    let mut socket = home.socket("?after=0");
    for sent in [
        json!({"ref": "refused", "command": defend()}),
        json!({"ref": 2, "command": start_fight(), "key": "k", "if_version": 2}),
    ] {
        frame.check(&sent);
        reply.check(&socket.ask(sent));
    }
    reply.check(&socket.ask("not a frame"));
    (0..3).for_each(|_| push.check(&socket.push()));
    let streamed = message("sse", "event");
    home.follow(0).take(3).for_each(|event| streamed.check(&event));
}

#[test]
fn nats_messages_fit_the_asyncapi_document_and_the_schema_that_they_name() {
    let (nats, asyncapi) = (Nats::start(), document("asyncapi.json"));
    let server = skald().flag("--nats", nats.url()).serve();
    let (home, table) = play(&server);
    let envelope = Schema::new(&document("cloud-event.json"));
    for event in cloud_events(&nats, (home.version() + table.version()) as usize) {
        envelope.check(&event);
        let name = event["type"].as_str().unwrap().strip_prefix("skald.").unwrap();
        let (kind, name) = name.split_once('.').unwrap();
        let described = &asyncapi["channels"][format!("{kind}_events")]["messages"][name];
        Schema::within(&asyncapi, &described["payload"]).check(&event);

        let data = &document(&format!("{kind}/events.json"))["$defs"][name];
        assert_eq!(data["$id"], event["dataschema"]);
        Schema::new(data).check(&event["data"]);
    }
}
