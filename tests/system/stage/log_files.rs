//! Log files as a stranger makes, changes and hands them in, with no help from Skald's own code.

use std::io::Write;

use ed25519_dalek::{Signer, SigningKey};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use skald_testkit::{Answer, Ended, Seat, Server};
use tempfile::NamedTempFile;

use super::games::{defend, household, start_fight};
use super::servers::skald;

/// The admin's seat at a household at version 4, in five records: Mira was refused once, began a
/// fight and drank a potion.
pub(crate) fn fight(server: &Server) -> Seat {
    let home = household(server);
    let mira = home.player("mira");
    mira.send(defend()).problem(409, "no_fight");
    home.ok(start_fight());
    mira.ok(json!({"type": "drink_potion", "potion": "Health Potion"}));
    home
}

pub(crate) fn export(seat: &Seat) -> String {
    let answer = seat.get("/log");
    assert_eq!(answer.status, 200, "{}", answer.text);
    answer.text
}

pub(crate) fn import(server: &Server, log: impl Into<Vec<u8>>) -> Answer {
    let request = server.admin().request("POST", "/v1/logs");
    request.body("application/x-ndjson", log).send()
}

/// The records of `log`, without its header and seal.
pub(crate) fn records(log: &str) -> Vec<Value> {
    let lines = log.lines().map(|line| line.parse::<Value>().unwrap());
    lines.filter(|line| line.get("seq").is_some()).collect()
}

pub(crate) fn canonical(value: &Value) -> Vec<u8> {
    serde_json_canonicalizer::to_vec(value).unwrap()
}

/// A whole file: `records`, chained again and sealed with a key that no server has.
pub(crate) fn forge(mut records: Vec<Value>) -> String {
    let mut head = "0".repeat(64);
    for record in &mut records {
        record.as_object_mut().unwrap().remove("hash");
        record["prev"] = json!(head);
        head = hex::encode(Sha256::digest(canonical(record)));
        record["hash"] = json!(head);
    }
    let (game, kind) = (&records[0]["game"], &records[0]["command"]["kind"]);
    let header = json!({"format": "skald-log", "version": 1, "game": game, "kind": kind});
    let seal = json!({"game": game, "records": records.len(), "head": head});
    let signer = SigningKey::from_bytes(&[9; 32]);
    let signature = hex::encode(signer.sign(&canonical(&seal)).to_bytes());
    let key = hex::encode(signer.verifying_key().as_bytes());
    let last = json!({"seal": seal, "key": key, "signature": signature});
    [&header].into_iter().chain(&records).chain([&last]).map(|line| format!("{line}\n")).collect()
}

/// `log` as if rules older than any that this build runs had decided it.
pub(crate) fn aged(log: &str) -> String {
    let mut records = records(log);
    records.iter_mut().for_each(|record| record["rules"] = json!(0));
    forge(records)
}

pub(crate) fn saved(log: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(log.as_ref()).unwrap();
    file
}

/// Runs `skald COMMAND FILE FLAGS` on a file that holds `log`.
pub(crate) fn run_on(command: &str, log: impl AsRef<[u8]>, flags: &[&str]) -> Ended {
    let file = saved(log);
    skald().run(&[&[command, file.path().to_str().unwrap()], flags].concat())
}
