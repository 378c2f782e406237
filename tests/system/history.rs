//! Reads at an earlier version, and through another's eyes.

use serde_json::json;

use crate::fixtures::games::{
    MINUTE_MS, add_lurker, advance, defend, encounter, grant, household, start_fight, toggle_scout,
};
use crate::fixtures::servers::{on_both_stores, skald};

#[test]
fn a_read_at_a_version_is_what_a_read_gave_then() {
    on_both_stores(|server| {
        let home = household(&server);
        let mut seen = vec![home.get("").ok()];
        for command in [start_fight(), grant(), defend(), grant()] {
            home.ok(command);
            seen.push(home.get("").ok());
            home.ok(advance(MINUTE_MS));
        }
        for then in seen {
            assert_eq!(home.get(&format!("?at={}", then["version"])).ok(), then);
        }
    });
}

#[test]
fn a_read_can_stop_between_the_events_of_one_command() {
    let server = skald().serve();
    let table = server.admin().create(json!({"kind": "encounter"}));
    let added = table.ok(json!({"type": "add_combatant", "name": "Rat", "count": 3}));
    let between = table.get("?at=3").ok();
    assert_eq!(between["state"]["combatants"].as_array().unwrap().len(), 2);
    assert_eq!(between["now"], added["events"][1]["at"]);
}

#[test]
fn a_version_that_the_game_never_had_is_not_found() {
    let server = skald().serve();
    let table = encounter(&server);
    for tail in ["?at=0", "?at=6", "/difficulty?at=6"] {
        table.get(tail).problem(404, "not_found");
    }
}

#[test]
fn difficulty_can_be_read_as_it_was() {
    let server = skald().serve();
    let table = encounter(&server);
    let before = table.get("/difficulty").ok();
    table.ok(toggle_scout());
    assert_eq!(table.get("/difficulty?at=5").ok(), before);
    assert_eq!(table.get("/difficulty").ok()["allied_xp"], 100);
}

#[test]
fn a_gm_can_see_what_an_actor_saw_and_nobody_else_can() {
    let server = skald().serve();
    let gm = encounter(&server).gm();
    gm.ok(add_lurker());
    let player = gm.player("kit");
    let then = player.get("").ok();
    assert_ne!(gm.get("").ok(), then);
    assert_eq!(gm.get("?as=kit").ok(), then);

    gm.ok(json!({"type": "remove_combatant", "combatant": "ogre"}));
    assert_eq!(gm.get("?as=kit&at=6").ok(), then);
    assert_eq!(player.get("?at=6").ok(), then);
    player.get("?as=lu").problem(403, "forbidden");
    gm.spectator().get("?as=kit").problem(403, "forbidden");
}

#[test]
fn the_history_holds_each_event_as_its_command_answered_it() {
    let server = skald().serve();
    let home = household(&server);
    let player = home.player("mira");
    let answered = [start_fight(), defend()].map(|command| player.ok(command)["events"].take());
    let answered = answered.iter().flat_map(|events| events.as_array().unwrap().clone());
    assert_eq!(player.events()[2..], answered.collect::<Vec<_>>());
}

#[test]
fn a_gm_can_read_the_events_that_an_actor_got_and_nobody_else_can() {
    let server = skald().serve();
    let game = server.admin().create(json!({"kind": "encounter"}));
    game.ok(json!({"type": "add_combatant", "name": "Lurker", "hidden": true}));
    let ada = game.player("ada");
    assert_eq!(game.get("/events?as=ada").ok(), ada.get("/events").ok());
    assert_ne!(game.get("/events").ok(), ada.get("/events").ok());
    ada.get("/events?as=bo").problem(403, "forbidden");
}
