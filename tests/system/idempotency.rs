//! A repeat with the same `Idempotency-Key` gets the first answer, and does nothing.

use serde_json::json;

use crate::fixtures::crowd::race;
use crate::fixtures::games::{
    MINUTE_MS, advance, column, defend, encounter, grant, household, mira, start_fight,
};
use crate::fixtures::servers::{on_both_stores, skald};

#[test]
fn a_repeat_gets_the_first_answer_though_the_game_went_on_and_the_server_was_killed() {
    on_both_stores(|mut server| {
        let gm = household(&server).gm();
        let send = || gm.command(&grant()).key("gift").send().ok();
        let first = send();
        gm.ok(grant());
        assert_eq!(send(), first);
        server.restart();
        assert_eq!(send(), first);
        assert_eq!(mira(&gm)["ap"], 2);
    });
}

#[test]
fn repeats_that_race_act_once() {
    on_both_stores(|server| {
        let home = household(&server);
        for round in 1..=5 {
            let key = format!("round-{round}");
            let answers = race(8, |_| home.command(&grant()).key(&key).send().ok());
            assert!(answers.iter().all(|answer| *answer == answers[0]));
            assert_eq!(mira(&home)["ap"], round);
        }
    });
}

#[test]
fn of_different_commands_that_race_for_a_key_one_gets_it() {
    on_both_stores(|server| {
        let home = household(&server);
        let gift = |n| json!({"type": "grant", "actor": "mira", "ap": n + 1});
        let statuses = race(8, |n| home.command(&gift(n)).key("gift").send().status);
        let winner = statuses.iter().position(|status| *status == 200).unwrap();
        assert_eq!(statuses.iter().filter(|status| **status == 422).count(), 7);
        assert_eq!(mira(&home)["ap"], winner + 1);
    });
}

#[test]
fn a_repeat_is_the_same_parsed_command_and_any_other_is_refused() {
    let server = skald().serve();
    let table = encounter(&server);
    let send = |body| table.request("POST", "/commands").raw_json(body).key("wolf").send();
    let first = send(r#"{"type":"add_combatant","name":"Wolf","cr":0.25}"#).ok();
    assert_eq!(
        send(r#"{ "cr": "1/4", "name": "\u0057olf", "type": "add_combatant" }"#).ok(),
        first
    );
    send(r#"{"type":"add_combatant","name":"Wolf","cr":1}"#).problem(422, "key_reused");
    assert_eq!(table.version(), 6);
}

#[test]
fn a_key_belongs_to_one_token_in_one_game() {
    on_both_stores(|server| {
        let (home, next_door) = (household(&server), household(&server));
        for seat in [&home, &home.gm(), &home.gm(), &next_door] {
            seat.command(&grant()).key("1").send().ok();
        }
        assert_eq!([&home, &next_door].map(|seat| mira(seat)["ap"].take()), [3, 1]);
    });
}

#[test]
fn a_refusal_uses_its_key_up() {
    on_both_stores(|mut server| {
        let home = household(&server);
        let send = |key| home.command(&defend()).key(key).send();
        let refusal = send("early").expect(409);
        home.ok(start_fight());
        server.restart();
        assert_eq!(send("early").expect(409), refusal);
        assert_eq!(send("in time").ok()["events"][0]["type"], "Defended");
    });
}

#[test]
fn a_command_that_changed_nothing_is_not_run_again() {
    let server = skald().serve();
    let table = encounter(&server);
    let edition = |edition| json!({"type": "set_edition", "edition": edition});
    let send = || table.command(&edition("2024")).key("same").send().ok();
    assert_eq!(send(), json!({"version": 5, "events": []}));
    table.ok(edition("2014"));
    assert_eq!(send(), json!({"version": 5, "events": []}));
    assert_eq!(table.state()["edition"], "2014");
}

#[test]
fn a_repeated_advance_gives_its_ticks_events_again_and_moves_no_time() {
    on_both_stores(|mut server| {
        let home = household(&server);
        home.ok(start_fight());
        let send = || home.command(&advance(15 * MINUTE_MS)).key("later").send().ok();
        let (first, after) = (send(), home.get("").ok());
        assert_eq!(column(&first["events"], "type"), ["BeastStruck"]);
        assert_eq!(send(), first);
        server.restart();
        assert_eq!(send(), first);
        assert_eq!(home.get("").ok(), after);
    });
}

#[test]
fn a_repeated_creation_makes_one_game() {
    on_both_stores(|mut server| {
        let admin = server.admin();
        let create = |kind| {
            admin.request("POST", "/v1/games").json(&json!({"kind": kind})).key("new").send()
        };
        let created = race(8, |_| create("encounter").expect(201));
        assert!(created.iter().all(|game| *game == created[0]));

        let game = admin.for_game(created[0]["id"].as_str().unwrap());
        game.ok(json!({"type": "add_combatant", "name": "Rat"}));
        server.restart();
        assert_eq!(create("encounter").expect(201), created[0]);
        create("chores").problem(422, "key_reused");
        assert_eq!(admin.all_events("/v1/events").len(), 2);
    });
}
