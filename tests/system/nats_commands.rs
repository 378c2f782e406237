//! Commands by NATS request.

use std::collections::BTreeSet;

use async_nats::HeaderMap;
use futures_util::StreamExt;
use serde_json::{Value, json};
use skald_testkit::{ADMIN_KEY, GameClient, Nats, Postgres, Server, TEST_TIMEOUT, eventually};

use crate::fixtures::games::{NO_GAME, defend, grant, household};
use crate::fixtures::servers::skald;
use crate::fixtures::service::Service;

fn serving(nats: &Nats) -> (Server, GameClient, Service) {
    let server = skald().flag("--nats", nats.url()).serve();
    let home = household(&server);
    (server, home, Service::on(nats))
}

#[test]
fn a_request_runs_a_command_once_for_its_key() {
    let nats = Nats::start();
    let (_server, home, service) = serving(&nats);
    let (gm, frame) = (home.gm(), json!({"ref": [7], "command": grant(), "key": "k"}));
    let answer = service.send(&gm, &frame).unwrap();
    assert_eq!((&answer["ref"], &answer["version"]), (&json!([7]), &json!(3)));
    assert_eq!(answer["events"][0]["type"], "Granted");
    assert_eq!(service.send(&gm, &frame).unwrap(), answer);
    assert_eq!(home.version(), 3);
}

#[test]
fn a_requests_traceparent_reaches_its_events_and_its_id_the_log() {
    const TRACE: &str = "00-0af7651916cd43dd8448eb211c80319c-00ad6b7169203331-01";
    let nats = Nats::start();
    let (mut server, home, service) = serving(&nats);
    let bearer = format!("Bearer {ADMIN_KEY}");
    let headers =
        [("Authorization", bearer.as_str()), ("traceparent", TRACE), ("X-Request-Id", "mine")];
    let frame = json!({"command": grant()}).to_string();
    service.ask(&format!("skald.commands.{}", home.game), &headers, &frame).unwrap();
    assert_eq!(server.admin().all_events("/v1/events").last().unwrap()["traceparent"], TRACE);
    assert!(server.terminate().stderr.contains(r#""request_id":"mine""#));
}

#[test]
fn every_failure_is_an_error_with_the_ref() {
    let nats = Nats::start();
    let (_server, home, service) = serving(&nats);
    let (bearer, game) = (format!("bearer {ADMIN_KEY}"), home.game.as_str());
    let admin = ("authorization", bearer.as_str());
    let frame = |command| json!({"ref": "r", "command": command}).to_string();
    for (game, headers, body, code) in [
        (game, &[][..], frame(grant()), "unauthorized"),
        (game, &[("Authorization", "Bearer guess")], frame(grant()), "unauthorized"),
        (game, &[("Authorization", ADMIN_KEY)], frame(grant()), "unauthorized"),
        (game, &[admin, admin], frame(grant()), "unauthorized"),
        ("not.a.game", &[admin], frame(grant()), "not_found"),
        (NO_GAME, &[admin], frame(grant()), "not_found"),
        (game, &[admin], frame(json!(1)), "invalid"),
        (game, &[admin], frame(defend()), "no_fight"),
    ] {
        let answer = service.ask(&format!("skald.commands.{game}"), headers, &body).unwrap();
        assert_eq!((&answer["ref"], &answer["error"]["code"]), (&json!("r"), &json!(code)));
    }
    let answer = service.ask(&format!("skald.commands.{game}"), &[admin], "{").unwrap();
    assert_eq!((&answer["ref"], &answer["error"]["code"]), (&Value::Null, &json!("invalid")));
    assert_eq!(home.version(), 2);
}

#[test]
fn an_answer_too_large_for_a_message_is_truncated() {
    let nats = Nats::start_with("max_payload: 2048");
    let (_server, home, service) = serving(&nats);
    let reference = "r".repeat(1900);
    let answer = service.send(&home, &json!({"ref": reference, "command": grant()})).unwrap();
    assert_eq!(answer, json!({"ref": reference, "version": 3, "truncated": true}));
}

#[test]
fn only_handlers_register_and_one_of_them_takes_each_command() {
    let (nats, database) = (Nats::start(), Postgres::shared_database());
    let node = |roles| {
        skald().on_postgres(&database).flag("--nats", nats.url()).flag("--roles", roles).serve()
    };
    let (gateway, service) = (node("gateway"), Service::on(&nats));
    assert_eq!(service.ask("$SRV.PING.skald", &[], ""), None);

    let _first = node("handlers");
    let home = household(&gateway);
    service.send(&home, &json!({"command": grant()})).unwrap();
    assert_eq!(service.ask("$SRV.PING", &[], "").unwrap()["name"], "skald");
    let info = service.ask("$SRV.INFO.skald", &[], "").unwrap();
    assert_eq!(info["endpoints"][0]["subject"], "skald.commands.>");
    let stats = service.ask("$SRV.STATS.skald", &[], "").unwrap();
    assert_eq!(stats["endpoints"][0]["name"], "commands");

    let _second = node("handlers");
    for version in 4..14 {
        assert_eq!(service.send(&home, &json!({"command": grant()})).unwrap()["version"], version);
    }
}

#[test]
fn commands_are_taken_whenever_nats_is_back() {
    let mut nats = Nats::start();
    nats.kill();
    let server = skald().flag("--nats", nats.url()).serve();
    let home = household(&server);
    for version in [3, 4] {
        nats.restart();
        let service = Service::on(&nats);
        let frame = json!({"command": grant(), "key": format!("k{version}")});
        assert_eq!(eventually("an answer", || service.send(&home, &frame))["version"], version);
    }
}

#[test]
fn a_flood_that_a_shutdown_follows_is_answered_and_what_was_turned_away_is_not_run() {
    const FLOOD: usize = 2000;
    let nats = Nats::start();
    let (mut server, home, Service { client, runtime }) = serving(&nats);
    let (inbox, subject) = (client.new_inbox(), format!("skald.commands.{}", home.game));
    let mut headers = HeaderMap::new();
    headers.insert("Authorization", format!("Bearer {ADMIN_KEY}"));
    let answers = runtime.block_on(async {
        let answers = client.subscribe(inbox.clone()).await.unwrap();
        for reference in 0..FLOOD {
            let frame = json!({"ref": reference, "command": grant()}).to_string().into();
            let (subject, inbox, headers) = (subject.clone(), inbox.clone(), headers.clone());
            client.publish_with_reply_and_headers(subject, inbox, headers, frame).await.unwrap();
        }
        // It queues behind the flood, so its answer shows that all of that has arrived.
        client.request("$SRV.PING", "".into()).await.unwrap();
        answers.take(FLOOD).map(|answer| serde_json::from_slice(&answer.payload).unwrap())
    });
    assert_eq!(server.terminate().code, Some(0));
    let all = async { tokio::time::timeout(TEST_TIMEOUT, answers.collect::<Vec<Value>>()).await };
    let answers = runtime.block_on(all).unwrap();

    let references: BTreeSet<_> = answers.iter().map(|answer| answer["ref"].as_u64()).collect();
    assert_eq!(references.len(), FLOOD);
    let (done, failed): (Vec<_>, Vec<_>) = answers.iter().partition(|a| a["error"].is_null());
    assert_eq!(failed.iter().find(|answer| answer["error"]["code"] != "unavailable"), None);
    server.restart();
    assert_eq!(server.admin().for_game(&home.game).version(), 2 + done.len() as u64);
}
