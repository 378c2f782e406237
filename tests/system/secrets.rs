//! A secret is made once for its idempotency key, is kept nowhere, and costs a command no read.

use serde_json::json;
use skald_testkit::{ADMIN_KEY, Postgres, Server, eventually};

use crate::fixtures::credentials::{invite, join, seated, service_key, text, token};
use crate::fixtures::crowd::race;
use crate::fixtures::games::{grant, household};
use crate::fixtures::provider::{Provider, claims};
use crate::fixtures::scripts::{hosting_races, new_race};
use crate::fixtures::servers::{on_both_topologies, skald};

#[test]
fn repeats_on_any_node_get_the_one_key_token_invite_or_seat() {
    let (skald, _scripts) = hosting_races();
    on_both_topologies(&skald, |nodes| {
        let game = new_race(nodes[0]);
        let code = invite(&game, json!({"role": "player", "uses": 5}));
        for (path, mut request, field, other) in [
            ("/v1/keys".into(), json!({"name": "a", "scopes": ["read"]}), "name", "b"),
            (game.path("/tokens"), json!({"role": "gm"}), "role", "auditor"),
            (game.path("/invites"), json!({"role": "gm"}), "role", "auditor"),
            ("/v1/join".into(), json!({"code": code}), "name", "b"),
            ("/v1/join".into(), json!({"kind": "race"}), "name", "b"),
        ] {
            let ask = |n: usize, request: &_| {
                let client =
                    if path == "/v1/join" { nodes[n % 2].guest() } else { nodes[n % 2].admin() };
                client.request("POST", &path).key("k").json(request).send()
            };
            let answers = race(6, |n| ask(n, &request).expect(201));
            assert_eq!(answers, vec![answers[0].clone(); 6], "{request}");
            request[field] = json!(other);
            ask(0, &request).problem(422, "key_reused");
        }
        let count =
            |path: &str, list: &str| game.client.get(path).ok()[list].as_array().unwrap().len();
        assert_eq!(count("/v1/keys", "keys"), 1);
        assert_eq!(count(&game.path("/tokens"), "tokens"), 2);
        assert_eq!(count(&game.path("/invites"), "invites"), 2);
    });
}

#[test]
fn one_issuers_idempotency_key_shows_another_nothing() {
    let server = skald().serve();
    let home = household(&server);
    let [one, other] = [home.gm(), home.gm()].map(|gm| {
        gm.request("POST", "/tokens").key("k").json(&json!({"role": "gm"})).send().expect(201)
    });
    assert_ne!(one["token"], other["token"]);
}

#[test]
fn no_secret_is_stored_and_none_nor_a_users_name_is_logged_measured_or_published() {
    let (provider, database) = (Provider::start(), Postgres::shared_database());
    let mut server =
        provider.trusted_by(skald()).on_postgres(&database).flag("--log-level", "debug").serve();
    let (admin, (_, key)) = (server.admin(), service_key(&server, "games"));
    let home = key.for_game(&household(&server).game);
    let (user, code) =
        (provider.user(&server, "user-quill"), invite(&home, json!({"role": "gm", "uses": 2})));
    let request = user
        .request("POST", "/v1/join")
        .key("k")
        .json(&json!({"code": code, "name": "Quill Feather"}));
    let seat = request.send().expect(201);
    for sender in [&home, &seated(&server, &seat), &user.for_game(&home.game)] {
        sender.ok(grant());
        server
            .guest()
            .request("GET", &home.path(&format!("/ws?token={}", sender.client.token())))
            .socket()
            .unwrap();
    }
    let expired = provider.key.sign(&claims("user-quill", -60));
    server.guest().with_token(&expired).get("/v1/me").expect(401);
    join(&server.guest(), "WR0N-GC0D").expect(404);
    let misplaced = [
        home.path(&format!("/invites/{code}")),
        home.path(&format!("/tokens/{}", text(&seat["token"]))),
    ];
    for path in misplaced
        .into_iter()
        .chain([format!("/v1/keys/{}", key.token()), format!("/v1/join/{code}")])
    {
        admin.request("DELETE", &path).send().expect(404);
    }
    let (stored, log) = (Postgres::dump(&database), home.get("/log").text);
    admin.request("DELETE", "/v1/users/user-quill").send().expect(204);
    let mut told = [log, admin.get("/metrics").text, admin.get("/v1/events").text].concat();
    server.terminate();
    told += &server.output();

    let (token, bare) = (text(&seat["token"]), code.replace('-', ""));
    for secret in
        [ADMIN_KEY, key.token(), user.token(), &expired, &token, &code, &bare, "WR0N-GC0D"]
    {
        assert!(!told.contains(secret) && !stored.contains(secret), "{secret}");
    }
    assert!(!told.contains("user-quill") && !told.contains("Quill Feather"));
}

/// Commands go through while `sql` has hidden the tables of credentials.
fn play_without_tables(server: &Server, provider: &Provider, sql: impl Fn(&str)) {
    let home = household(server);
    let (_, gm) = token(&home, json!({"role": "gm", "user": "ada"}));
    let [key, user] = [service_key(server, "games").1, provider.user(server, "ada")]
        .map(|c| c.for_game(&home.game));
    let rename = |from: &str, to: &str| {
        ["tokens", "keys"]
            .map(|table| sql(&format!("ALTER TABLE {from}_{table} RENAME TO {to}_{table}")))
    };
    let all_play = || [&gm, &key, &user].iter().all(|seat| seat.send(grant()).status == 200);
    // A node looks a user's seat up once more when it hears that users' tokens have changed.
    eventually("commands that read no credential", || {
        assert!(all_play());
        rename("log", "hidden");
        let played = (0..5).all(|_| all_play());
        rename("hidden", "log");
        played.then_some(())
    });
}

#[test]
fn a_live_games_command_reads_no_token_key_or_seat() {
    let (provider, database) = (Provider::start(), Postgres::shared_database());
    let server = provider.trusted_by(skald()).serve();
    let file = rusqlite::Connection::open(server.data().join("skald.db")).unwrap();
    play_without_tables(&server, &provider, |sql| file.execute_batch(sql).unwrap());
    let server = provider.trusted_by(skald()).on_postgres(&database).serve();
    play_without_tables(&server, &provider, |sql| drop(Postgres::sql(&database, sql)));
}

#[test]
fn a_users_seat_is_not_looked_up_again_when_another_games_users_change() {
    let (provider, database) = (Provider::start(), Postgres::shared_database());
    let node = provider.trusted_by(skald()).on_postgres(&database);
    let (here, there) = (node.clone().serve(), node.serve());
    let (home, other) = (household(&here), household(&here));
    let [user, neighbour] = [&home, &other].map(|game| {
        token(game, json!({"role": "gm", "user": "ada"}));
        provider.user(&there, "ada").for_game(&game.game)
    });
    let change_the_other_game = |role: &str, status| {
        token(&other, json!({"role": role, "user": "ada"}));
        eventually("the far node to hear", || {
            (neighbour.send(grant()).status == status).then_some(())
        });
    };
    neighbour.ok(grant());
    change_the_other_game("spectator", 403);
    user.ok(grant());
    // From here on, a lookup would find no seat.
    Postgres::sql(
        &database,
        &format!("UPDATE log_tokens SET user_id = NULL WHERE game = '{}'", home.game),
    );
    change_the_other_game("gm", 200);
    user.ok(grant());
}
