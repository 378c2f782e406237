//! `GET /v1/games/{id}/log` and `skald export`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use ed25519_dalek::{Signature, VerifyingKey};
use serde_json::{Value, json};
use skald_testkit::ProcessOutput;

use crate::fixtures::games::NO_GAME;
use crate::fixtures::log_files::{canonical, export, fight, forge, records};
use crate::fixtures::servers::{on_both_stores, skald};

/// Runs `skald export` against a server that gives `answer`, whatever it is asked.
fn export_from_mock(answer: String, flags: &[&str]) -> ProcessOutput {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
        stream.write_all(answer.as_bytes()).unwrap();
    });
    skald().flag("--server", url).run(&[&["export", NO_GAME], flags].concat())
}

#[test]
fn a_stranger_can_check_the_chain_and_the_seal() {
    on_both_stores(|server| {
        let home = fight(&server);
        assert_eq!(home.get("/log").header("Content-Type"), Some("application/x-ndjson"));
        let log = export(&home);
        assert_eq!(records(&log).len(), 5);
        assert_eq!(records(&forge(records(&log))), records(&log));

        let last: Value = log.lines().last().unwrap().parse().unwrap();
        let head = &records(&log)[4]["hash"];
        assert_eq!(last["seal"], json!({"game": home.game, "records": 5, "head": head}));
        assert_eq!(last["key"], server.guest().get("/v1/key").ok()["key"]);
        let bytes = |field: &str| hex::decode(last[field].as_str().unwrap()).unwrap();
        let key = VerifyingKey::try_from(&bytes("key")[..]).unwrap();
        let signature = Signature::from_slice(&bytes("signature")).unwrap();
        key.verify_strict(&canonical(&last["seal"]), &signature).unwrap();
    });
}

#[test]
fn only_the_admin_and_the_games_own_gm_may_export() {
    let server = skald().serve();
    let (home, other) = (fight(&server), fight(&server));
    assert_eq!(export(&home.gm()), export(&home));
    for seat in [home.player("mira"), home.spectator(), other.gm().client.for_game(&home.game)] {
        seat.get("/log").problem(403, "forbidden");
    }
    server.guest().for_game(&home.game).get("/log").problem(401, "unauthorized");
    server.admin().for_game(NO_GAME).get("/log").problem(404, "not_found");
}

#[test]
fn the_command_writes_the_log_to_standard_output_or_a_file() {
    let server = skald().serve();
    let home = fight(&server);
    // A proxy is for other machines, so this one, which is the server itself, is not asked.
    let client = skald().env("SKALD_SERVER", server.url() + "/").env("ALL_PROXY", server.url());
    let printed = client.run(&["export", &home.game]);
    assert_eq!((printed.code, printed.stdout, printed.stderr), (Some(0), export(&home), "".into()));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.jsonl");
    let written = client.flag("--output", &file).run(&["export", &home.game]);
    assert_eq!((written.code, written.stdout.as_str()), (Some(0), ""), "{}", written.stderr);
    assert_eq!(fs::read_to_string(file).unwrap(), export(&home));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_token_comes_before_the_admin_key_at_hand() {
    let server = skald().without_env("SKALD_ADMIN_KEY").serve();
    let key = fs::read_to_string(server.data().join("admin.key")).unwrap();
    let home = server.guest().with_token(key.trim()).create(json!({"kind": "chores"}));
    let keyless = skald().without_env("SKALD_ADMIN_KEY").flag("--server", server.url());
    let ended = keyless.run(&["export", &home.game]);
    assert!(ended.code == Some(2) && ended.stderr.contains("--token"), "{ended:?}");

    let beside = keyless.flag("--data", server.data());
    assert_eq!(beside.run(&["export", &home.game]).stdout, export(&home));
    let watcher = home.spectator();
    let detail = watcher.get("/log").problem(403, "forbidden");
    let ended = beside.env("SKALD_TOKEN", watcher.client.token()).run(&["export", &home.game]);
    assert!(ended.code == Some(1) && ended.stderr.contains(&detail), "{ended:?}");
}

#[test]
fn a_log_that_is_not_whole_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.jsonl");
    fs::write(&file, "yesterday's").unwrap();
    let seal = r#"{"seal":{"records":2}}"#;
    for rest in [
        "Transfer-Encoding: chunked\r\n\r\n3\r\n{}\n\r\n".to_owned(),
        "Content-Length: 6\r\n\r\n{}\n{}\n".to_owned(),
        format!("Connection: close\r\n\r\n{{}}\n{{}}\n{seal}\n"),
    ] {
        let flags = ["--output", file.to_str().unwrap()];
        let ended = export_from_mock(format!("HTTP/1.1 200 OK\r\n{rest}"), &flags);
        assert!(ended.code == Some(1) && ended.stderr.contains("not whole"), "{ended:?}");
        assert_eq!(fs::read_to_string(&file).unwrap(), "yesterday's");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_redirect_is_shown_and_not_followed() {
    let answer = "HTTP/1.1 307 Moved\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n";
    let ended = export_from_mock(answer.into(), &[]);
    assert!(ended.code == Some(1) && ended.stderr.contains("\"/elsewhere\""), "{ended:?}");
}

#[test]
fn a_servers_words_carry_no_escape_codes() {
    let problem = json!({"code": "no", "detail": "\u{1b}[2JGone"});
    let ended =
        export_from_mock(format!("HTTP/1.1 409 No\r\nConnection: close\r\n\r\n{problem}"), &[]);
    assert_eq!((ended.code, ended.stderr.as_str()), (Some(1), "skald: \\u{1b}[2JGone (no)\n"));
}
