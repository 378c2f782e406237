//! Bad input gets a problem that names it, and stores nothing.

use serde_json::{Value, json};
use skald_testkit::Postgres;

use crate::fixtures::games::{NO_GAME, defend, grant, household, mira, start_fight};
use crate::fixtures::servers::skald;
use crate::fixtures::tables::await_projections;

#[test]
fn a_wrong_command_is_invalid_by_name_and_leaves_its_key_unused() {
    let server = skald().serve();
    let home = household(&server);
    let hero = |field: &str, value: Value| {
        let mut command = json!({"type": "add_hero", "id": "noor", "name": "Noor"});
        command[field] = value;
        command
    };
    for (command, named) in [
        (json!({}), ["type"].as_slice()),
        (json!([]), &["object"]),
        (json!({"type": "juggle"}), &["juggle"]),
        (json!({"type": "tick"}), &["tick"]),
        (json!({"type": "toggle_side", "combatant": "mira"}), &["toggle_side"]),
        (json!({"type": "add_hero", "id": "noor"}), &["name"]),
        (hero("colour", json!("red")), &["colour"]),
        (hero("id", json!("No Id")), &["id", "No Id"]),
        (hero("max_hp", json!(-7)), &["max_hp", "-7"]),
        (hero("max_hp", json!(1.5)), &["max_hp", "1.5"]),
        (hero("max_hp", json!("lots")), &["max_hp", "lots"]),
        (hero("pack", json!([{"name": "Ether", "qty": true}])), &["pack", "qty"]),
    ] {
        let detail = home.command(&command).key("one").send().problem(400, "invalid");
        assert!(named.iter().all(|word| detail.contains(word)), "{command}: {detail}");
    }
    assert_eq!(home.command(&grant()).key("one").send().ok()["version"], 3);
}

#[test]
fn a_body_that_is_not_json_is_invalid() {
    let server = skald().serve();
    let home = household(&server);
    let twice = br#"{"type":"grant","actor":"mira","ap":1,"ap":2}"#;
    let lone_surrogate = br#"{"type":"add_hero","id":"a","name":"\ud800"}"#;
    for body in [&b""[..], b"{", b"{} {}", b"\xff\xfe", twice, lone_surrogate] {
        home.request("POST", "/commands").raw_json(body).send().problem(400, "invalid");
    }
    assert_eq!(home.version(), 2);
}

#[test]
fn a_broken_request_for_a_game_is_invalid_by_name_and_makes_none() {
    let server = skald().serve();
    let admin = server.admin();
    for (request, named) in [
        (json!({}), "kind"),
        (json!({"kind": "chess"}), "chess"),
        (json!({"kind": "chores", "clock": "sundial"}), "sundial"),
        (json!({"kind": "chores", "players": 4}), "players"),
        (json!({"kind": "chores", "setup": {"weather": "wet"}}), "weather"),
        (json!({"kind": "encounter", "setup": {"edition": "1977"}}), "1977"),
    ] {
        let detail = admin.post("/v1/games", request).problem(400, "invalid");
        assert!(detail.contains(named), "{detail}");
    }
    assert_eq!(admin.get("/v1/games").ok()["games"], json!([]));
    assert_eq!(admin.get("/v1/projections").ok()["head"], 0);
}

#[test]
fn a_wrong_query_is_invalid_by_name() {
    let server = skald().serve();
    let home = household(&server);
    for (path, named) in [
        (home.path("?at=yesterday"), "at"),
        (home.path("?as=No%20Id"), "as"),
        (home.path("/events?after=-1"), "after"),
        (home.path("/events?limit=many"), "limit"),
        ("/v1/games?kind=chess".into(), "kind"),
        ("/v1/games?cursor=%00".into(), "cursor"),
        ("/v1/fights?status=drawn".into(), "status"),
    ] {
        let detail = home.client.get(&path).problem(400, "invalid");
        assert!(detail.contains(named), "{path}: {detail}");
    }
    // Were the slip ignored, the command would run unguarded.
    home.client.post(&home.path("/commands?if_versoin=1"), grant()).problem(400, "invalid");
}

#[test]
fn what_is_not_there_is_not_found() {
    let server = skald().serve();
    let (admin, home) = (server.admin(), household(&server));
    for nowhere in [admin.for_game(NO_GAME), admin.for_game("not-a-uuid")] {
        for tail in ["", "/events", "/difficulty"] {
            nowhere.get(tail).problem(404, "not_found");
        }
        nowhere.send(grant()).problem(404, "not_found");
        admin.post(&nowhere.path("/tokens"), json!({"role": "gm"})).problem(404, "not_found");
    }
    admin.get("/v1/dragons").problem(404, "not_found");
    home.get("/difficulty").problem(404, "not_found");
}

#[test]
fn a_route_says_which_methods_it_takes() {
    let server = skald().serve();
    let answer = household(&server).get("/commands");
    answer.problem(405, "method_not_allowed");
    assert_eq!(answer.header("Allow"), Some("POST"));
}

#[test]
fn a_refusal_has_the_rules_own_code_and_words_and_spends_nothing() {
    let server = skald().serve();
    let home = household(&server);
    home.send(defend()).problem(409, "no_fight");
    home.ok(start_fight());
    let (before, version) = (mira(&home), home.version());
    let bottles = json!({"type": "use_item", "actor": "mira", "item": "Bottles"});
    assert_eq!(home.send(bottles).problem(409, "not_usable"), "Can't use that in a fight.");
    assert_eq!((mira(&home), home.version()), (before, version));
}

#[test]
fn the_token_is_judged_before_the_body() {
    let server = skald().serve();
    let stranger = server.guest().for_game(&household(&server).game);
    stranger.request("POST", "/commands").raw_json("{").send().problem(401, "unauthorized");
}

#[test]
fn a_game_whose_log_is_damaged_is_broken_and_stops_no_other() {
    let database = Postgres::shared_database();
    let mut server = skald().on_postgres(&database).serve();
    let (damaged, sound) = (household(&server), household(&server));
    server.terminate();
    let chain = format!("(SELECT chain FROM log_games WHERE id = '{}')", damaged.game);
    let damage = "UPDATE log_records SET body = replace(body, 'HeroAdded', 'HeroAddled')";
    Postgres::sql(&database, &format!("{damage} WHERE chain = {chain}"));
    server.restart();

    damaged.get("").problem(500, "game_broken");
    damaged.send(grant()).problem(500, "game_broken");
    sound.ok(start_fight());
    await_projections(&server);
    assert_eq!(server.admin().get("/v1/fights").ok()["fights"][0]["game"], sound.game);
}
