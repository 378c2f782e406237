//! A game in which a player can roll for ever, and its audit.

use serde_json::{Value, json};
use skald_testkit::{Answer, GameClient, SIGNING_KEY, Server};
use tempfile::NamedTempFile;

use crate::fixtures::log_files::{run_on, saved};
use crate::fixtures::servers::skald;

/// A server whose signing key the tests know.
pub(super) fn house() -> Server {
    skald().env("SKALD_SIGNING_KEY", SIGNING_KEY).serve()
}

pub(super) fn public_key(server: &Server) -> String {
    server.guest().get("/v1/key").ok()["key"].as_str().unwrap().to_owned()
}

/// The admin's client of an encounter with two records, and the PC `ada`.
pub(super) fn table(server: &Server) -> GameClient {
    let admin = server.admin().create(json!({"kind": "encounter", "clock": "manual"}));
    admin.ok(add_ada());
    admin
}

pub(super) fn add_ada() -> Value {
    json!({"type": "add_combatant", "id": "ada", "name": "Adä", "pc": true, "level": 3,
           "max_hp": 1_000_000})
}

/// A command of Ada's that always rolls.
pub(super) fn hurt() -> Value {
    json!({"type": "damage", "combatants": ["ada"], "amount": "9d100"})
}

/// A command that is refused with a 409, since nothing was undone.
pub(super) fn redo() -> Value {
    json!({"type": "redo"})
}

/// Sends `command` with `nonce`, and asks for a receipt.
pub(super) fn send(seat: &GameClient, command: &Value, nonce: &str) -> Answer {
    seat.request("POST", "/commands?receipt=true").header("Skald-Nonce", nonce).json(command).send()
}

/// Rolls once, and gives the receipt.
pub(super) fn roll(seat: &GameClient, nonce: &str) -> Value {
    send(seat, &hurt(), nonce).ok()["receipt"].take()
}

/// A file for each of `receipts`, and the flags that name them.
pub(super) fn receipt_flags(receipts: &[Value]) -> (Vec<NamedTempFile>, Vec<String>) {
    let files = Vec::from_iter(receipts.iter().map(|receipt| saved(receipt.to_string())));
    let flags = files.iter().map(|file| format!("--receipt={}", file.path().display())).collect();
    (files, flags)
}

/// The report of `skald verify`, whose exit status must agree with it.
#[track_caller]
pub(super) fn audit(log: &str, receipts: &[Value], flags: &[&str]) -> Value {
    let (_files, named) = receipt_flags(receipts);
    let named = named.iter().map(String::as_str);
    let flags = Vec::from_iter(named.chain(flags.iter().copied()).chain(["--json"]));
    let ended = run_on("verify", log, &flags);
    let report: Value = ended.stdout.parse().expect(&ended.stderr);
    assert_eq!(ended.code, Some(i32::from(!report["fault"].is_null())), "{report}");
    report
}

/// `log` has no fault, holds the record of each of `receipts`, and has this verdict on its `dice`.
#[track_caller]
pub(super) fn assert_sound(log: &str, receipts: &[Value], dice: &str) -> Value {
    let report = audit(log, receipts, &[]);
    let held = json!(receipts.first().map(|_| "ok"));
    let found = [&report["fault"], &report["dice"], &report["receipts"]];
    assert_eq!(found, [&Value::Null, &json!(dice), &held], "{report}");
    report
}
