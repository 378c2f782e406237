//! `POST /v1/games/{id}/forks`.

use serde_json::{Value, json};
use skald_testkit::{Answer, GameClient};

use crate::fixtures::games::{NO_GAME, defend, grant, household, mira};
use crate::fixtures::log_files::{export, fight, import, records, run_on};
use crate::fixtures::servers::{on_both_stores, skald};

fn ask(seat: &GameClient, request: Value) -> Answer {
    seat.request("POST", "/forks").json(&request).send()
}

fn fork(seat: &GameClient, request: Value) -> GameClient {
    seat.client.for_game(ask(seat, request).expect(201)["id"].as_str().unwrap())
}

#[test]
fn a_fork_has_the_history_up_to_a_version_and_goes_its_own_way() {
    on_both_stores(|server| {
        let home = fight(&server);
        let before = export(&home);
        let copy = fork(&home, json!({"at": 3}));
        assert_eq!(copy.state(), home.get("?at=3").ok()["state"]);
        let events = copy.events();
        assert_eq!(events[..3], home.events()[..3]);
        let origin = json!({"from": home.game, "version": 3, "head": records(&before)[3]["hash"]});
        assert_eq!((&events[3]["type"], &events[3]["data"]), (&json!("GameForked"), &origin));

        copy.ok(defend());
        assert_eq!((mira(&copy)["hp"].clone(), export(&home)), (json!(35), before));
        assert_eq!(run_on("verify", export(&copy), &[]).code, Some(0));
        import(&skald().serve(), export(&copy)).expect(201);
    });
}

#[test]
fn a_fork_takes_whole_records_only() {
    let server = skald().serve();
    let home = fight(&server);
    assert_eq!(home.ok(defend())["version"], 6);
    assert_eq!(fork(&home, json!({"at": 5})).events()[4]["data"]["version"], 4);
    assert_eq!(fork(&home, json!({})).events()[6]["data"]["version"], 6);
}

#[test]
fn a_fork_has_neither_the_keys_nor_the_tokens_of_its_origin() {
    let server = skald().serve();
    let home = household(&server);
    home.command(&grant()).key("once").send().ok();
    let copy = fork(&home, json!({}));
    assert!(records(&export(&copy)).iter().all(|record| record.get("key").is_none()));
    copy.command(&grant()).key("once").send().ok();
    assert_eq!(mira(&copy)["ap"], 2);
    home.gm().client.for_game(&copy.game).get("").problem(403, "forbidden");
}

#[test]
fn copied_history_is_marked_imported() {
    let server = skald().serve();
    let copy = fork(&household(&server), json!({}));
    copy.ok(grant());
    let events = server.admin().all_events("/v1/events");
    let marked = |n: usize| events[n]["imported"] == true;
    assert_eq!([0, 1, 2, 3, 5].map(marked), [false, false, true, true, false]);
}

#[test]
fn a_fork_needs_the_admin_a_game_and_a_version() {
    let server = skald().serve();
    let home = household(&server);
    ask(&home.gm(), json!({})).problem(403, "forbidden");
    ask(&server.admin().for_game(NO_GAME), json!({})).problem(404, "not_found");
    ask(&home, json!({"at": 3})).problem(404, "not_found");
    ask(&home, json!({"at": "two"})).problem(400, "invalid");
}

#[test]
fn a_game_and_its_fork_can_be_listed_under_other_names_than_their_log_has() {
    crate::fixtures::servers::on_both_stores(|server| {
        let game = server.admin().create(json!({"kind": "encounter", "name": "Bridge"}));
        game.gm().request("PUT", "/name").json(&json!({"name": "Ford"})).send().ok();
        for request in [json!({}), json!({"name": "What if"})] {
            game.request("POST", "/forks").json(&request).send().expect(201);
        }
        let listed = server.admin().get("/v1/games").ok()["games"].take();
        assert_eq!([0, 1, 2].map(|n| listed[n]["name"].clone()), ["Ford", "Ford", "What if"]);
        assert_eq!(game.spectator().get("/name").ok(), json!({"name": "Ford"}));
        assert_eq!((game.version(), &game.events()[0]["data"]["name"]), (1, &json!("Bridge")));
    });
}
