//! Making, using and revoking service keys, and changing the admin key.

use serde_json::{Value, json};
use skald_testkit::{ADMIN_KEY, Postgres, SIGNING_KEY, eventually};

use crate::fixtures::credentials::{invite, join, on_node, service_key, text};
use crate::fixtures::games::{add_hero, column, grant, household};
use crate::fixtures::log_files::{export, records, run_on};
use crate::fixtures::servers::{on_both_stores, on_both_topologies, skald};

#[test]
fn a_revoked_key_stops_working_and_loses_its_streams_on_every_node() {
    on_both_topologies(&skald(), |[here, there]| {
        let ((id, key), (kept_id, kept)) = (service_key(here, "games"), service_key(here, "read"));
        let far = on_node(there, &key.for_game(&household(here).game));
        let (mut stream, socket) = (far.follow(2), far.socket(""));
        here.admin().request("DELETE", &format!("/v1/keys/{id}")).send().expect(204);
        key.get("/v1/games").problem(401, "unauthorized");
        assert_eq!(stream.next(), None);
        assert!(socket.closed().0.starts_with("unauthorized"));
        far.send(grant()).problem(401, "unauthorized");
        kept.get("/v1/games").ok();
        assert_eq!(column(&there.admin().get("/v1/keys").ok()["keys"], "id"), [kept_id]);
    });
}

#[test]
fn a_node_without_a_gateway_learns_of_a_revoked_key_too() {
    let node = skald().on_postgres(&Postgres::shared_database());
    let (gateway, other) = (node.clone().serve(), node.flag("--roles", "projections").serve());
    let (id, key) = service_key(&gateway, "metrics");
    let scraper = other.guest().with_token(key.token());
    assert_eq!(scraper.get("/metrics").status, 200);
    gateway.admin().request("DELETE", &format!("/v1/keys/{id}")).send().expect(204);
    eventually("the revocation", || (scraper.get("/metrics").status == 401).then_some(()));
}

#[test]
fn a_keys_records_name_it_and_verify() {
    on_both_stores(|server| {
        let (id, key) = service_key(&server, "games");
        let home = key.create(json!({"kind": "chores"}));
        home.ok(add_hero("mira"));
        let fork = home.request("POST", "/forks").json(&json!({})).send().expect(201);
        let log = export(&key.for_game(&text(&fork["id"])));
        let senders =
            Vec::from_iter(records(&log).into_iter().map(|mut record| record["by"].take()));
        assert_eq!(senders, vec![json!({"role": "admin", "token": id}); 3]);
        assert_eq!(run_on("verify", &log, &[]).code, Some(0));
    });
}

#[test]
fn a_key_needs_a_name_and_known_scopes() {
    let server = skald().serve();
    for request in [
        json!({"scopes": ["read"]}),
        json!({"name": "a", "scopes": []}),
        json!({"name": "a", "scopes": ["admin"]}),
        json!({"name": "a", "scopes": ["read"], "expires_in_ms": 0}),
    ] {
        server.admin().post("/v1/keys", request).problem(400, "invalid");
    }
}

#[test]
fn the_previous_admin_key_works_beside_the_new_one() {
    let changed = skald().env("SKALD_ADMIN_KEY", "the-next-admin-key");
    let server = changed.clone().env("SKALD_PREVIOUS_ADMIN_KEY", ADMIN_KEY).serve();
    for key in [ADMIN_KEY, "the-next-admin-key"] {
        server.guest().with_token(key).get("/v1/keys").ok();
    }
    assert_eq!(changed.env("SKALD_PREVIOUS_ADMIN_KEY", "short").run(&["serve"]).code, Some(2));
}

#[test]
fn skald_keys_makes_lists_and_revokes() {
    let server = skald().serve();
    let remote = skald().env("SKALD_SERVER", server.url());
    let made = remote.run(&[
        "keys",
        "create",
        "Rewards",
        "--scopes",
        "events,read",
        "--expires-in",
        "90days",
    ]);
    assert_eq!(made.code, Some(0), "{made:?}");
    let key = server.guest().with_token(made.stdout.trim());
    key.get("/v1/events").ok();

    let listed: Value = remote.run(&["keys", "list", "--json"]).stdout.parse().unwrap();
    let (id, table) = (text(&listed["keys"][0]["id"]), remote.run(&["keys"]).stdout);
    assert!(listed["keys"][0]["expires_at"].is_string());
    assert!([&id, "events,read", "Rewards"].iter().all(|cell| table.contains(cell)), "{table}");
    assert!(!table.contains(key.token()));

    assert_eq!(remote.run(&["keys", "revoke", key.token()]).code, Some(2));
    assert_eq!(remote.run(&["keys", "revoke", &id]).code, Some(0));
    key.get("/v1/events").problem(401, "unauthorized");
    assert_eq!(remote.run(&["keys", "revoke", &id]).code, Some(1));
}

#[test]
fn keys_and_invites_move_to_postgres_with_skald_copy() {
    let (mut old, database) =
        (skald().env("SKALD_SIGNING_KEY", SIGNING_KEY).serve(), Postgres::shared_database());
    let (_, key) = service_key(&old, "read");
    let code = invite(&household(&old), json!({"role": "gm"}));
    old.terminate();
    let copied = skald().flag("--data", old.data()).flag("--database", &database).run(&["copy"]);
    assert_eq!(copied.code, Some(0), "{copied:?}");
    let new = skald().on_postgres(&database).serve();
    new.guest().with_token(key.token()).get("/v1/games").ok();
    join(&new.guest(), &code).expect(201);
    assert_eq!(Postgres::sql(&database, "SELECT count(*) FROM log_access"), "1");
}
