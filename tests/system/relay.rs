//! The log's copy in JetStream.

use serde_json::{Value, json};
use skald_testkit::{Nats, Postgres, Server};

use crate::fixtures::crowd::race;
use crate::fixtures::games::{encounter, grant, household, start_fight};
use crate::fixtures::jetstream::{cloud_events, messages};
use crate::fixtures::servers::skald;
use crate::fixtures::tables::await_projections;

fn relaying() -> (Nats, Server) {
    let nats = Nats::start();
    let server = skald().flag("--nats", nats.url()).serve();
    (nats, server)
}

/// Waits for the stream to hold the whole log, in order. Delivery is at least once, so a repeat of
/// an earlier message is allowed.
#[track_caller]
fn assert_stream_is_the_log(nats: &Nats, server: &Server) {
    let log = server.admin().all_events("/v1/events");
    await_projections(server);
    let mut firsts: Vec<Value> = Vec::new();
    for event in cloud_events(nats, log.len()) {
        if !firsts.contains(&event) {
            firsts.push(event);
        }
    }
    assert_eq!(firsts, log);
}

#[test]
fn a_message_is_a_cloud_event_on_its_games_subject() {
    let (nats, server) = relaying();
    encounter(&server);
    let home = household(&server);
    let told = home.gm().ok(grant())["events"][0].take();

    let (game, message) = (&home.game, &messages(&nats, 8)[7]);
    assert_eq!(message.subject, format!("skald.events.chores.{game}.Granted"));
    let header = |name| message.headers.get(name).unwrap().as_str();
    assert_eq!(header("Content-Type"), "application/cloudevents+json");
    assert_eq!(header("Nats-Msg-Id").parse(), Ok(8));
    let expected = json!({
        "specversion": "1.0",
        "id": format!("{game}:3"),
        "source": format!("/skald/games/{game}"),
        "type": "skald.chores.Granted",
        "time": told["at"],
        "dataschema": "urn:skald:chores:Granted:1",
        "sequence": "00000000000000000003",
        "position": "00000000000000000008",
        "sender": "gm",
        "line": told["line"],
        "data": told["data"],
    });
    assert_eq!(message.event, expected);
}

#[test]
fn no_message_holds_a_seed_or_a_token() {
    let (nats, server) = relaying();
    let home = server.admin().create(json!({"kind": "chores", "seed": "loaded-dice"}));
    home.ok(json!({"type": "add_hero", "id": "mira", "name": "Mira"}));
    let player = home.player("mira");
    player.ok(start_fight());
    player.ok(json!({"type": "run_away"}));

    let published = json!(cloud_events(&nats, home.version() as usize)).to_string();
    for secret in ["loaded-dice", player.client.token(), home.client.token()] {
        assert!(!published.contains(secret), "{secret} in {published}");
    }
}

#[test]
fn events_of_games_played_at_once_are_published_in_position_order() {
    let (database, nats) = (Postgres::shared_database(), Nats::start());
    let server = skald().on_postgres(&database).flag("--nats", nats.url()).serve();
    race(4, |_| {
        let home = household(&server);
        (0..18).for_each(|_| drop(home.ok(grant())));
    });
    let positions = cloud_events(&nats, 80).into_iter().map(|event| event["position"].clone());
    let dense = (1..=80).map(|position| json!(format!("{position:020}")));
    assert_eq!(positions.collect::<Vec<_>>(), dense.collect::<Vec<_>>());
}

#[test]
fn an_event_too_large_for_a_message_points_to_its_data_and_the_relay_goes_on() {
    let (nats, server) = relaying();
    let power = |n| {
        let name = format!("{n:03}{}", "🐉".repeat(97));
        json!({"id": format!("p{n}"), "name": name, "scope": "in-game", "mp": 1})
    };
    let setup = json!({"powers": (0..700).map(power).collect::<Vec<_>>()});
    let large = server.admin().create(json!({"kind": "chores", "setup": setup}));
    large.ok(json!({"type": "add_hero", "id": "mira", "name": "Mira"}));
    large.ok(start_fight());

    let published = cloud_events(&nats, 3);
    assert_eq!(published[0].get("data"), None);
    let whole = server.admin().get(published[0]["dataref"].as_str().unwrap()).ok();
    assert_eq!(whole["events"][0]["id"], published[0]["id"]);
    assert!(whole["events"][0]["data"].to_string().len() > 256 * 1024);
    assert_eq!(published[1]["data"]["name"], "Mira");

    await_projections(&server);
    assert_eq!(server.admin().get("/v1/fights").ok()["fights"][0]["game"], large.game);
}

#[test]
fn play_goes_on_while_nats_is_away_and_is_published_when_it_is_back() {
    let (mut nats, server) = relaying();
    let home = household(&server);
    messages(&nats, 2);
    nats.kill();
    home.ok(start_fight());
    home.ok(grant());
    nats.restart();
    assert_stream_is_the_log(&nats, &server);
}

#[test]
fn a_wiped_stream_is_filled_again_from_the_log() {
    let (mut nats, server) = relaying();
    encounter(&server);
    messages(&nats, 5);
    nats.wipe();
    assert_stream_is_the_log(&nats, &server);
}

#[test]
fn a_restarted_relay_goes_on_where_the_stream_ends() {
    let (nats, mut server) = relaying();
    let home = household(&server);
    server.restart();
    home.ok(grant());
    assert_stream_is_the_log(&nats, &server);
}
