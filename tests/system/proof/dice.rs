//! The hash chain of a game's dice, wherever the game goes.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use skald_testkit::{GameClient, Postgres, Server, eventually};

use super::table::{add_ada, assert_sound, hurt, redo, roll, send, table};
use crate::fixtures::crowd::race;
use crate::fixtures::log_files::{export, import, records};
use crate::fixtures::servers::{on_both_stores, skald};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests");

/// The numbers of the records that have `field`.
fn records_with(field: &str, log: &str) -> Vec<u64> {
    let having = records(log).into_iter().filter(|record| record.get(field).is_some());
    having.map(|record| record["seq"].as_u64().unwrap()).collect()
}

fn fork(admin: &GameClient, request: Value) -> GameClient {
    let made = admin.request("POST", "/forks").json(&request).send().expect(201);
    admin.client.for_game(made["id"].as_str().unwrap())
}

fn restarted(server: &mut Server, game: &str) -> GameClient {
    server.kill();
    server.restart();
    server.admin().for_game(game)
}

#[test]
fn every_nonce_is_logged_a_refusals_too_and_only_a_roll_takes_a_link() {
    on_both_stores(|mut server| {
        let admin = table(&server);
        roll(&admin, "first");
        send(&admin, &redo(), "refused").expect(409);
        admin.ok(hurt());
        let admin = restarted(&mut server, &admin.game);
        let receipt = roll(&admin, &"~".repeat(128));
        let log = export(&admin);
        assert_sound(&log, &[receipt], "ok");
        assert_eq!(records_with("anchor", &log), [1]);
        assert_eq!(records_with("nonce", &log), [3, 4, 6]);
        assert_eq!(records_with("link", &log), [3, 5, 6]);
    });
}

#[test]
fn a_nonce_is_1_to_128_printable_ascii_characters() {
    let server = skald().serve();
    let admin = table(&server);
    let mut socket = admin.socket("");
    let long = "x".repeat(129);
    for nonce in ["", "a\tb", &long] {
        // A connection ends with a request whose body was not read.
        let admin = server.admin().for_game(&admin.game);
        assert!(send(&admin, &hurt(), nonce).problem(400, "invalid").contains("Skald-Nonce"));
    }
    for nonce in ["", "a\tb", "é", &long] {
        let reply = socket.ask(json!({"ref": 1, "command": hurt(), "nonce": nonce}));
        assert_eq!(reply["error"]["code"], "invalid", "{reply}");
    }
    assert_eq!(records(&export(&admin)).len(), 2);
}

#[test]
fn a_new_anchor_stands_beside_the_last_link_through_restarts_from_a_snapshot() {
    let mut server = skald().serve();
    let mut admin = table(&server);
    let mut socket = admin.socket("");
    // It rolls, and is quick since it changes nothing.
    let heal = json!({"type": "heal", "combatants": ["ada"], "amount": "1d4"});
    for n in 0..1022 {
        let reply = socket.ask(json!({"ref": n, "command": heal, "nonce": n.to_string()}));
        assert!(reply["error"].is_null(), "{reply}");
    }
    let store = rusqlite::Connection::open(server.data().join("skald.db")).unwrap();
    let snapshot = "SELECT seq FROM log_snapshots WHERE seq > 500";
    eventually("a snapshot", || store.query_row(snapshot, [], |row| row.get::<_, i64>(0)).ok());
    drop(store);
    let mut receipts = Vec::new();
    for nonce in ["the last but one", "the last", "the first", "the second"] {
        admin = restarted(&mut server, &admin.game);
        receipts.push(roll(&admin, nonce));
    }
    let log = export(&admin);
    assert_eq!(records_with("anchor", &log), [1, 2 + 1024]);
    assert_sound(&log, &receipts, "ok");
    super::second_verifier::assert_agrees(&log, &receipts, &[]);
}

#[test]
fn two_nodes_that_race_use_each_link_once() {
    let database = Postgres::shared_database();
    let nodes = [(); 2].map(|()| skald().on_postgres(&database).serve());
    let admin = table(&nodes[0]);
    let receipts = race(4, |racer| {
        let seat = nodes[racer % 2].admin().for_game(&admin.game);
        Vec::from_iter((0..10).map(|n| roll(&seat, &format!("{racer}.{n}"))))
    });
    let log = export(&admin);
    assert_eq!(records_with("link", &log), Vec::from_iter(3..=42));
    assert_sound(&log, &receipts.concat(), "ok");
}

#[test]
fn a_fork_has_a_chain_of_its_own() {
    on_both_stores(|mut server| {
        let admin = table(&server);
        roll(&admin, "shared");
        let at = admin.version();
        roll(&admin, "same");
        let parent = records(&export(&admin));
        let copy = fork(&admin, json!({"at": at}));
        roll(&copy, "same");
        let copy = restarted(&mut server, &copy.game);
        let receipt = roll(&copy, "later");
        let log = export(&copy);
        assert_eq!(records_with("anchor", &log), [1, 4]);
        assert!(!log.contains(parent[3]["link"].as_str().unwrap()));
        assert_sound(&log, &[receipt], "ok");
    });
}

#[test]
fn an_imported_game_gets_an_anchor_in_its_next_record() {
    let home = skald().serve();
    let origin = table(&home);
    let before = roll(&origin, "at home");
    on_both_stores(|mut server| {
        import(&server, export(&origin)).expect(201);
        let admin = server.admin().for_game(&origin.game);
        assert_sound(&export(&admin), &[], "ok");
        roll(&admin, "unmixed");
        let admin = restarted(&mut server, &origin.game);
        let (after, log) = (roll(&admin, "abroad"), export(&admin));
        assert_eq!(records_with("anchor", &log), [1, 4]);
        assert_eq!(records_with("link", &log), [3, 5]);
        let report = assert_sound(&log, &[before.clone(), after], "uncommitted");
        assert_eq!(report["uncommitted"]["line"], 5);
    });
}

#[test]
fn a_game_with_a_seed_keeps_its_dice_whatever_the_nonces() {
    let mut server = skald().serve();
    let dice = ["one", "another"].map(|nonce| {
        let admin = server.admin().create(json!({"kind": "encounter", "seed": "s"}));
        admin.ok(add_ada());
        let admin = restarted(&mut server, &admin.game);
        let (receipt, log) = (roll(&admin, nonce), export(&admin));
        assert!(records_with("anchor", &log).is_empty() && records_with("link", &log).is_empty());
        assert_sound(&log, &[receipt], "uncommitted");
        records(&log)[2]["dice"].take()
    });
    assert!(dice[0].is_string() && dice[0] == dice[1]);
}

#[test]
fn a_game_of_the_first_release_goes_on_with_an_anchor() {
    let (release, copy) = (Path::new(TESTS).join("released/0.1.0"), tempfile::tempdir().unwrap());
    fs::copy(release.join("skald.db"), copy.path().join("skald.db")).unwrap();
    let then: Value = fs::read_to_string(release.join("sqlite.json")).unwrap().parse().unwrap();
    let server = skald().flag("--data", copy.path()).serve();
    let admin = server.admin().for_game(then["games"][1]["id"].as_str().unwrap());
    let first = admin.get("/receipt").ok();
    let old = assert_sound(&export(&admin), &[], "uncommitted")["records"].as_u64().unwrap();

    admin.ok(add_ada());
    let (second, log) = (roll(&admin, "new"), export(&admin));
    assert_eq!(records_with("anchor", &log), [old + 1]);
    assert_eq!(records_with("link", &log), [old + 2]);
    assert_sound(&log, &[first, second], "uncommitted");
}

#[test]
fn logs_of_the_first_release_have_no_fault_and_uncommitted_dice() {
    for log in ["golden/dungeon/r1-2-seed23.jsonl", "../examples/lost-fight.jsonl"] {
        let log = fs::read_to_string(Path::new(TESTS).join(log)).unwrap();
        assert_sound(&log, &[], "uncommitted");
        super::second_verifier::assert_agrees(&log, &[], &[]);
    }
}

#[test]
fn no_link_that_is_still_to_come_is_given_out() {
    let server = skald().serve();
    let admin = table(&server);
    let copy = fork(&admin, json!({}));
    let mut given = String::new();
    for seat in [&admin, &copy] {
        let answers = [
            send(seat, &hurt(), "rolled"),
            send(seat, &redo(), "refused"),
            send(seat, &json!({"type": "juggle"}), "invalid"),
            seat.request("POST", "/commands?if_version=1&receipt=true").json(&hurt()).send(),
        ];
        let reads = ["", "/events", "/receipt", "/log"].map(|tail| seat.get(tail));
        given.extend(answers.into_iter().chain(reads).map(|answer| answer.text));
        given += &export(&fork(seat, json!({})));
    }
    given += &(server.admin().get("/v1/events").text + &server.output());

    for seat in [&admin, &copy] {
        let used = records(&export(seat)).len();
        (0..40).for_each(|_| drop(seat.ok(hurt())));
        let records = records(&export(seat));
        let is_given = |record: &Value| given.contains(record["link"].as_str().unwrap());
        assert!(is_given(&records[used - 2]) && !records[used..].iter().any(is_given));
    }
}
