//! What a server writes in the log.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::fixtures::games::{MINUTE_MS, advance, column, defend, grant, household, start_fight};
use crate::fixtures::log::Log;
use crate::fixtures::servers::skald;

/// The stored text of a short game with a refusal, requests that never reach the rules, and a tick.
pub(crate) fn a_short_log() -> Vec<String> {
    let mut server = skald().serve();
    let home = household(&server);
    let player = home.player("mira");
    player.command(&defend()).key("too soon").send().problem(409, "no_fight");
    player.send(json!({"type": "juggle"})).problem(400, "invalid");
    player.send(grant()).problem(403, "forbidden");
    home.client.post(&home.path("/commands?if_version=9"), grant()).expect(412);
    player.ok(start_fight());
    home.ok(advance(10 * MINUTE_MS));
    player.ok(json!({"type": "run_away"}));
    server.terminate();
    Log::sqlite(&server.data()).texts(&home.game)
}

#[test]
fn the_log_holds_what_the_rules_decided_refusals_too_and_nothing_else() {
    let records: Value = a_short_log().iter().map(|text| text.parse::<Value>().unwrap()).collect();
    let commands = column(&json!(column(&records, "command")), "type");
    let decided =
        ["create_game", "add_hero", "defend", "start_fight", "tick", "advance_clock", "run_away"];
    assert_eq!(commands, decided);

    let refusal = &records[2];
    assert_eq!([&refusal["key"], &refusal["refused"]["code"]], ["too soon", "no_fight"]);
    assert_eq!([&refusal["by"]["role"], &refusal["by"]["actor"]], ["player", "mira"]);
    assert_eq!(refusal["events"], json!([]));
    assert_eq!(records[4]["by"]["role"], "clock");
    assert!(records[5]["dice"].is_null() && records[6]["dice"].is_string());
}

#[test]
fn the_chain_can_be_checked_with_sha_256_and_rfc_8785_alone() {
    let mut prev = json!("0".repeat(64));
    for (text, seq) in a_short_log().iter().zip(1..) {
        let mut record: Value = text.parse().unwrap();
        assert_eq!((&record["seq"], &record["prev"]), (&json!(seq), &prev));
        prev = record.as_object_mut().unwrap().remove("hash").unwrap();
        let canonical = serde_json_canonicalizer::to_vec(&record).unwrap();
        assert_eq!(prev, hex::encode(Sha256::digest(canonical)));
    }
}
