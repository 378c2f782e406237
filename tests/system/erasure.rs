//! `DELETE /v1/games/{id}`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use skald_testkit::{GameClient, Nats, Postgres, Server, eventually};

use crate::fixtures::crowd::race;
use crate::fixtures::games::{add_hero, column, defend, grant, household, start_fight};
use crate::fixtures::jetstream::cloud_events;
use crate::fixtures::log::Log;
use crate::fixtures::servers::{on_both_stores, skald};
use crate::fixtures::tables::{all_rows, await_projections};

const SECRET: &str = "xyzzy-plugh";

/// A household with [`SECRET`] in its name, key, events, refusals, fight and tokens.
fn secretive(server: &Server) -> GameClient {
    let request = json!({"kind": "chores", "clock": "manual", "name": SECRET});
    let made = server.admin().request("POST", "/v1/games").key(SECRET).json(&request).send();
    let home = server.admin().for_game(made.expect(201)["id"].as_str().unwrap());
    home.ok(add_hero("mira"));
    home.ok(add_hero(SECRET));
    home.player(SECRET).send(json!({"type": "defend"})).expect(409);
    let mut fight = start_fight();
    fight["beast"]["name"] = SECRET.into();
    home.ok(fight);
    home
}

fn erase(game: &GameClient) {
    game.request("DELETE", "").send().expect(204);
}

fn files_with_the_secret(path: &Path) -> Vec<PathBuf> {
    if let Ok(folder) = fs::read_dir(path) {
        return folder.flatten().flat_map(|entry| files_with_the_secret(&entry.path())).collect();
    }
    let bytes = fs::read(path).unwrap_or_default();
    Vec::from_iter(String::from_utf8_lossy(&bytes).contains(SECRET).then(|| path.to_owned()))
}

fn await_no_secret_in(folder: &Path) {
    let what = format!("the secret to leave {}", folder.display());
    eventually(&what, || files_with_the_secret(folder).is_empty().then_some(()));
}

fn feed_of(server: &Server, game: &GameClient) -> Vec<Value> {
    let mut events = server.admin().all_events("/v1/events");
    events.retain(|event| event["source"] == format!("/skald/games/{}", game.game));
    events
}

fn await_stream_is_the_log(nats: &Nats, server: &Server) {
    let log = server.admin().all_events("/v1/events");
    eventually("the stream to be the log", || (cloud_events(nats, 1) == log).then_some(()));
}

#[test]
fn an_erased_game_is_found_nowhere_and_leaves_one_event() {
    on_both_stores(|server| {
        let (admin, home, other) = (server.admin(), secretive(&server), household(&server));
        let (gm, version) = (home.gm(), home.version());
        let (mut stream, socket) = (gm.follow(version), home.socket(""));
        await_projections(&server);
        let head = admin.get("/v1/projections").ok()["head"].as_u64().unwrap();
        gm.request("DELETE", "").send().problem(403, "forbidden");
        erase(&home);

        for tail in ["", "?at=1", "/events", "/difficulty"] {
            home.get(tail).problem(404, "not_found");
        }
        home.send(defend()).problem(404, "not_found");
        admin.post(&home.path("/tokens"), json!({"role": "gm"})).problem(404, "not_found");
        home.request("DELETE", "").send().problem(404, "not_found");
        gm.get("").problem(401, "unauthorized");
        assert_eq!(stream.next(), None);
        assert!(socket.closed().0.contains("not_found"));
        assert_eq!(column(&admin.get("/v1/games").ok()["games"], "id"), [other.game.as_str()]);
        assert_eq!(admin.get("/v1/fights").ok()["fights"], json!([]));

        let [left] = &feed_of(&server, &home)[..] else { panic!("not one event") };
        assert_eq!(left["type"], "skald.chores.GameErased");
        assert_eq!(left["id"], format!("{}:{}", home.game, version + 1));
        assert_eq!(left["position"], format!("{:020}", head + 1));
        assert_eq!((&left["sender"], &left["data"]), (&json!("admin"), &json!({})));
        assert_eq!(other.ok(grant())["version"], 3);
    });
}

#[test]
fn the_bytes_leave_the_files_of_sqlite_and_nats_and_the_relay_resumes_over_the_holes() {
    let mut nats = Nats::start();
    let mut server = skald().flag("--nats", nats.url()).serve();
    let (home, other) = (secretive(&server), household(&server));
    // Records of uneven size, mixed with another game's, are what SQLite moves about as it deletes.
    for n in 0..600 {
        let key = format!("{n}{}", "x".repeat(n * 37 % 120));
        let command = json!({"type": "grant", "actor": SECRET, "ap": 1});
        home.command(&command).key(&key).send().ok();
        (0..n * 7 % 3).for_each(|_| drop(other.ok(grant())));
    }
    await_projections(&server);
    assert!(!files_with_the_secret(&server.data()).is_empty());
    assert!(!files_with_the_secret(&nats.store()).is_empty());

    erase(&home);
    assert_eq!(files_with_the_secret(&server.data()), Vec::<PathBuf>::new());
    await_no_secret_in(&nats.store());
    await_stream_is_the_log(&nats, &server);

    nats.restart();
    server.restart();
    other.ok(grant());
    await_stream_is_the_log(&nats, &server);
}

#[test]
fn an_erasure_while_nats_is_away_is_finished_later_even_by_another_process() {
    for node in [skald(), skald().on_postgres(&Postgres::shared_database())] {
        let mut nats = Nats::start();
        let mut server = node.flag("--nats", nats.url()).serve();
        let (other, home) = (household(&server), secretive(&server));
        await_projections(&server);
        nats.kill();
        home.ok(grant());
        erase(&home);
        other.ok(grant());
        server.kill();
        nats.restart();
        server.restart();
        await_no_secret_in(&nats.store());
        await_stream_is_the_log(&nats, &server);
    }
}

#[test]
fn the_next_server_finishes_an_erasure_that_a_crash_cut_short() {
    let mut server = skald().serve();
    let home = secretive(&server);
    await_projections(&server);
    server.kill();
    Log::sqlite(&server.data()).begin_erasure(&home.game);
    assert!(!files_with_the_secret(&server.data()).is_empty());
    server.restart();
    await_no_secret_in(&server.data());
}

#[test]
fn an_erasure_wins_against_commands_on_another_node_and_ends_its_streams() {
    let database = Postgres::shared_database();
    let [here, there] = [(); 2].map(|()| skald().on_postgres(&database).serve());
    let home = secretive(&here);
    let far = there.admin().for_game(&home.game);
    let (start, stream) = (home.version(), far.follow(0));
    let applied = race(3, |n| {
        if n == 0 {
            eventually("some commands", || (home.version() > start + 10).then_some(()));
            erase(&home);
            return 0;
        }
        let statuses = std::iter::repeat_with(|| far.send(grant()).status);
        statuses.take_while(|status| *status != 404).map(|s| u64::from(s == 200)).sum()
    });
    let last = start + applied.iter().sum::<u64>();
    assert!(stream.count() as u64 <= last);
    let ids = column(&json!(feed_of(&there, &home)), "id");
    assert_eq!(ids, [format!("{}:{}", home.game, last + 1)]);
    let left = "SELECT (SELECT count(*) FROM log_records), (SELECT count(*) FROM log_tokens)";
    assert_eq!(Postgres::sql(&database, left), "1|0");
}

#[test]
fn neither_a_projector_that_lags_on_nats_nor_a_rebuild_brings_rows_back() {
    let (database, nats) = (Postgres::shared_database(), Nats::start());
    let node = skald().on_postgres(&database).flag("--nats", nats.url());
    let [gateway, mut relay] =
        ["gateway", "relay"].map(|role| node.clone().flag("--roles", role).serve());
    let (home, other) = (secretive(&gateway), household(&gateway));
    await_stream_is_the_log(&nats, &gateway);
    relay.kill();
    erase(&home);

    let projector = node.clone().flag("--roles", "projections").serve();
    eventually("the projections to pass the erasure", || {
        let progress = gateway.admin().get("/v1/projections").ok();
        (progress["projections"][0]["position"] == progress["head"]).then_some(())
    });
    let rows = all_rows(&database);
    assert!(rows.concat().contains(&other.game) && !rows.concat().contains(&home.game));
    assert!(!projector.output().contains(&home.game), "{}", projector.output());
    assert_eq!(skald().on_postgres(&database).run(&["rebuild"]).code, Some(0));
    assert_eq!(all_rows(&database), rows);
}
