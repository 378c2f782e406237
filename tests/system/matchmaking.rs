//! Asking for a seat in a public kind.

use std::collections::BTreeSet;

use serde_json::json;
use skald_testkit::{Answer, Client, MovableClock, Postgres, eventually};

use crate::fixtures::credentials::{seated, text};
use crate::fixtures::crowd::race;
use crate::fixtures::provider::Provider;
use crate::fixtures::scripts::{hosting_races, new_race, step};
use crate::fixtures::servers::{on_both_topologies, skald};

fn find_match(client: &Client) -> Answer {
    client.post("/v1/join", json!({"kind": "race"}))
}

#[test]
fn a_crowd_fills_whole_games_and_no_seat_twice() {
    let (skald, _scripts) = hosting_races();
    on_both_topologies(&skald, |nodes| {
        let private = new_race(nodes[0]).game;
        let seats = race(24, |n| find_match(&nodes[n % 2].guest()).expect(201));
        let taken = BTreeSet::from_iter(
            seats.iter().map(|seat| (text(&seat["game"]), text(&seat["actor"]))),
        );
        let games = BTreeSet::from_iter(taken.iter().map(|(game, _)| game));
        assert_eq!((taken.len(), games.len(), games.contains(&private)), (24, 12, false));
        assert_eq!(nodes[0].admin().get("/v1/games").ok()["games"].as_array().unwrap().len(), 13);
        seated(nodes[1], seats.iter().find(|seat| seat["actor"] == "ada").unwrap()).ok(step());
    });
}

#[test]
fn only_a_listed_script_with_seats_is_public() {
    let (hosting, scripts) = hosting_races();
    let server = hosting.serve();
    for kind in ["chores", "unknown"] {
        server.guest().post("/v1/join", json!({"kind": kind})).problem(403, "forbidden");
    }
    for request in [json!({}), json!({"kind": "race", "code": "0000-0000"})] {
        server.guest().post("/v1/join", request).problem(400, "invalid");
    }
    let unlisted = skald().flag("--rules", scripts.path("race.js")).serve();
    find_match(&unlisted.guest()).problem(403, "forbidden");
    assert_eq!(skald().flag("--public-kinds", "chores").run(&["serve"]).code, Some(2));
}

#[test]
fn a_game_that_was_left_for_a_minute_or_erased_waits_no_more() {
    let ((skald, _scripts), clock) = (hosting_races(), MovableClock::default());
    on_both_topologies(&clock.drive(skald), |[here, there]| {
        find_match(&here.guest()).expect(201);
        clock.set("+61");
        let next = find_match(&there.guest()).expect(201);
        assert_eq!(next["actor"], "ada");
        here.admin().for_game(&text(&next["game"])).request("DELETE", "").send().expect(204);
        assert_eq!(find_match(&there.guest()).expect(201)["actor"], "ada");
        clock.set("+0");
    });
}

#[test]
fn a_game_waits_for_as_long_as_somebody_is_present() {
    let ((skald, _scripts), database) = (hosting_races(), Postgres::shared_database());
    let server = skald.on_postgres(&database).serve();
    let first = find_match(&server.guest()).expect(201);
    let _socket = seated(&server, &first).socket("");
    Postgres::sql(&database, "UPDATE log_lobby SET seen_at = seen_at - 61000");
    let lately =
        "SELECT count(*) FROM log_lobby WHERE seen_at > extract(epoch FROM now()) * 1000 - 30000";
    eventually("a heartbeat", || (Postgres::sql(&database, lately) == "1").then_some(()));
    assert_eq!(find_match(&server.guest()).expect(201)["game"], first["game"]);
}

#[test]
fn with_a_sign_in_a_match_needs_a_user_who_is_not_matched_with_themselves() {
    let ((skald, _scripts), provider) = (hosting_races(), Provider::start());
    on_both_topologies(&provider.trusted_by(skald), |nodes| {
        find_match(&nodes[0].guest()).problem(401, "unauthorized");
        let seats = race(4, |n| find_match(&provider.user(nodes[n % 2], "u1")).expect(201));
        assert_eq!(seats, vec![seats[0].clone(); 4]);
        let other = find_match(&provider.user(nodes[1], "u2")).expect(201);
        assert_eq!((&other["game"], &other["actor"]), (&seats[0]["game"], &json!("bo")));
    });
}

#[test]
fn an_address_makes_ten_games_a_minute() {
    let (skald, _scripts) = hosting_races();
    let server = skald.flag("--rate-limit", "100").serve();
    (0..20).for_each(|_| drop(find_match(&server.guest()).expect(201)));
    find_match(&server.guest()).problem(429, "rate_limited");
}
