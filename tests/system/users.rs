//! Whom a user acts as, and forgetting one.

use std::fs;

use serde_json::json;
use skald_testkit::{Postgres, Server, eventually};

use crate::fixtures::credentials::{invite, token};
use crate::fixtures::games::{column, grant, household};
use crate::fixtures::provider::Provider;
use crate::fixtures::servers::{on_both_topologies, skald};

#[test]
fn a_user_acts_as_their_newest_live_token_on_every_node() {
    let provider = Provider::start();
    on_both_topologies(&provider.trusted_by(skald()), |[here, there]| {
        let home = household(here);
        let user = provider.user(there, "ada").for_game(&home.game);
        let comes_to =
            |status| eventually("the seat", || (user.send(grant()).status == status).then_some(()));
        user.get("").problem(403, "forbidden");
        token(&home, json!({"role": "spectator", "user": "ada"}));
        user.get("").ok();
        user.send(grant()).problem(403, "forbidden");
        let (gm, _) = token(&home, json!({"role": "gm", "user": "ada"}));
        comes_to(200);
        home.request("DELETE", &format!("/tokens/{gm}")).send().expect(204);
        comes_to(403);
        user.get("").ok();
    });
}

#[test]
fn a_user_pages_through_their_own_games() {
    let provider = Provider::start();
    on_both_topologies(&provider.trusted_by(skald()), |[here, there]| {
        let homes = [(); 3].map(|()| household(here));
        token(&homes[0], json!({"role": "player", "actor": "mira", "user": "ada"}));
        token(&homes[1], json!({"role": "gm", "user": "bo"}));
        token(&homes[2], json!({"role": "gm", "user": "ada"}));
        let user = provider.user(there, "ada");
        let first = user.get("/v1/me/games?limit=1").ok();
        let listed = json!({"id": homes[0].game, "kind": "chores", "name": null, "role": "player", "actor": "mira"});
        assert_eq!(first["games"], json!([listed]));
        let rest =
            user.get(&format!("/v1/me/games?cursor={}", first["next"].as_str().unwrap())).ok();
        assert_eq!(
            (column(&rest["games"], "id"), &rest["next"]),
            (vec![json!(homes[2].game)], &json!(null))
        );
    });
}

/// Seats a user twice, erases them, and checks that `stored` has neither their id nor their name.
fn erase_a_user(provider: &Provider, server: &Server, stored: impl Fn() -> String) {
    let (user, homes) = (provider.user(server, "idp|quill"), [(); 2].map(|()| household(server)));
    let request = json!({"role": "gm", "user": "idp|quill", "name": "Quill Feather"});
    homes[0].request("POST", "/tokens").key("k").json(&request).send().expect(201);
    let code = invite(&homes[1], json!({"role": "spectator"}));
    user.request("POST", "/v1/join")
        .key("k")
        .json(&json!({"code": code, "name": "Quill Feather"}))
        .send()
        .expect(201);
    let (seat, other) = (user.for_game(&homes[0].game), homes[0].gm());
    seat.ok(grant());
    let mut stream = seat.follow(3);
    assert!(stored().contains("idp|quill"));

    server.admin().request("DELETE", "/v1/users/idp%7Cquill").send().expect(204);
    assert_eq!(stream.next(), None);
    seat.get("").problem(403, "forbidden");
    assert_eq!(user.get("/v1/me/games").ok()["games"], json!([]));
    assert_eq!(other.version(), 3);
    eventually("the user to be forgotten", || {
        let stored = stored();
        (!stored.contains("idp|quill") && !stored.contains("Quill Feather")).then_some(())
    });
}

#[test]
fn nothing_in_sqlites_files_names_an_erased_user() {
    let provider = Provider::start();
    let server = provider.trusted_by(skald()).serve();
    erase_a_user(&provider, &server, || {
        let files =
            fs::read_dir(server.data()).unwrap().flat_map(|file| fs::read(file.unwrap().path()));
        files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect()
    });
}

#[test]
fn nothing_in_a_postgres_dump_names_an_erased_user() {
    let (provider, database) = (Provider::start(), Postgres::shared_database());
    let server = provider.trusted_by(skald()).on_postgres(&database).serve();
    erase_a_user(&provider, &server, || Postgres::dump(&database));
}
