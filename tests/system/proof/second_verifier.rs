//! `examples/verifier/verify.py`, which has only docs/auditing.md to go by, agrees with `skald verify`.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use skald_core::Sender;
use skald_testkit::{GameClient, bots};

use super::cheating_server::{Cheat, CheatingServer};
use super::table::{audit, house, public_key, receipt_flags, send};
use crate::fixtures::games::advance;
use crate::fixtures::log_files::{export, forge, records, saved};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Both verifiers give the same verdicts and the same line. Gives the report.
#[track_caller]
pub(super) fn assert_agrees(log: &str, receipts: &[Value], flags: &[&str]) -> Value {
    let python = std::env::var_os("SKALD_PYTHON");
    let python = python.unwrap_or_else(|| Path::new(ROOT).join("target/venv/bin/python").into());
    let (file, (_files, named)) = (saved(log), receipt_flags(receipts));
    let mut command = Command::new(python);
    command.arg(Path::new(ROOT).join("examples/verifier/verify.py")).arg(file.path());
    let ended = command.args(named).args(flags).output();
    let ended = ended.expect("there is no Python: run tests/run, or set SKALD_PYTHON");
    let complaint = String::from_utf8_lossy(&ended.stderr);
    let second: Value = serde_json::from_slice(&ended.stdout).expect(&complaint);

    let first = audit(log, receipts, flags);
    for pointer in ["/records", "/chain", "/seal", "/dice", "/receipts", "/fault/line"] {
        assert_eq!(second.pointer(pointer), first.pointer(pointer), "{second}\n{first}");
    }
    assert_eq!(ended.status.code(), Some(i32::from(!first["fault"].is_null())));
    first
}

/// Lets a bot of `kind` play, and gives its receipts.
fn play(admin: &GameClient, kind: &str, seed: u64) -> Vec<Value> {
    let (dice, mut receipts) = (bots::dice(seed), Vec::new());
    for step in 0..50 {
        if dice.roll(4) == 1 {
            admin.ok(advance(20_000));
        }
        let (Sender { actor, .. }, command) = bots::next(kind, &admin.state(), &dice);
        let seat = actor.map_or_else(|| admin.clone(), |actor| admin.player(&actor.to_string()));
        let answer = send(&seat, &command, &format!("\"{seed}\\{step}"));
        assert!([200, 409].contains(&answer.status), "{command}: {}", answer.text);
        receipts.push(answer.json()["receipt"].take());
    }
    receipts
}

#[test]
fn it_passes_bot_games_and_their_forks() {
    let server = house();
    let (flags, mut rolls) = (["--key", &public_key(&server)], 0);
    for kind in bots::KINDS {
        let request = json!({"kind": kind, "clock": "manual", "setup": bots::setup(kind)});
        let game = server.admin().create(request);
        let receipts = play(&game, kind, 1);
        let fork = game.request("POST", "/forks").json(&json!({})).send().expect(201);
        let fork = game.client.for_game(fork["id"].as_str().unwrap());
        for (receipts, log) in [(receipts, export(&game)), (play(&fork, kind, 2), export(&fork))] {
            let report = assert_agrees(&log, &receipts, &flags);
            assert!(report["fault"].is_null() && report["dice"] == "ok", "{kind}: {report}");
            rolls += records(&log).iter().filter(|record| record.get("link").is_some()).count();
        }
    }
    assert!(rolls > 10, "{rolls}");
}

#[test]
fn it_catches_and_places_every_cheat() {
    let cheater = CheatingServer::play(&house());
    for cheat in Cheat::ALL {
        let log = cheater.export(cheat);
        assert_agrees(&log, &[], &[]);
        assert_eq!(assert_agrees(&log, &cheater.receipts, &[])["receipts"], "broken", "{cheat:?}");
    }
}

#[test]
fn it_catches_a_forger_who_lacks_the_key() {
    let server = house();
    let (cheater, flags) = (CheatingServer::play(&server), ["--key", &public_key(&server)]);
    let (log, mut forged) = (&cheater.honest, cheater.receipts[1].clone());
    let (unsealed, seal) = log.trim_end().rsplit_once('\n').unwrap();
    let mut seal: Value = seal.parse().unwrap();
    seal["signature"] = forged["signature"].clone();
    forged["receipt"]["seq"] = json!(4);
    for (log, receipts, field, verdict) in [
        (log.replacen("9d100", "8d100", 1), vec![], "chain", "broken"),
        (format!("{unsealed}\n"), vec![], "seal", "missing"),
        (format!("{unsealed}\n{seal}\n"), vec![], "seal", "broken"),
        (forge(records(log)), vec![], "seal", "other_key"),
        (log.clone(), vec![forged], "receipts", "broken"),
    ] {
        assert_eq!(assert_agrees(&log, &receipts, &flags)[field], verdict);
    }
}

#[test]
fn it_has_under_150_lines() {
    assert!(include_str!("../../../examples/verifier/verify.py").lines().count() < 150);
}
