//! What `skald verify` makes of a server that cheats.

use serde_json::{Value, json};

use super::cheating_server::{Cheat, CheatingServer, TARGET_LINE, seal};
use super::table::{assert_sound, audit, house, public_key, roll, table};
use crate::fixtures::games::{MINUTE_MS, NO_GAME, advance, household, start_fight};
use crate::fixtures::log_files::{export, records};

/// `cheat` leaves the chain, the rules and the seal in order. The log alone shows `dice`, and the
/// player's receipts show the rest.
#[track_caller]
fn assert_caught(cheat: Cheat, dice: &str) {
    let server = house();
    let (cheater, key) = (CheatingServer::play(&server), public_key(&server));
    let (log, flags) = (cheater.export(cheat), ["--key", &key]);

    let alone = audit(&log, &[], &flags);
    let verdicts = ["chain", "rules", "seal", "dice"].map(|field| &alone[field]);
    assert_eq!(verdicts, ["ok", "ok", "ok", dice], "{alone}");
    let line_if = |verdict| json!((dice == verdict).then_some(TARGET_LINE));
    assert_eq!(alone["fault"]["line"], line_if("broken"), "{alone}");
    assert_eq!(alone["uncommitted"]["line"], line_if("uncommitted"), "{alone}");

    let all = audit(&log, &cheater.receipts, &flags);
    assert!(all["receipts"] == "broken" && all["fault"]["line"] == TARGET_LINE, "{all}");
    let newest = audit(&log, &cheater.receipts[5..], &flags);
    assert_eq!(newest["receipts"], "broken", "{newest}");
    assert_eq!(audit(&log, &cheater.receipts[..3], &flags)["receipts"], "ok");
}

#[test]
fn a_rewritten_record_is_caught() {
    assert_caught(Cheat::RewriteRecord, "ok");
}

#[test]
fn a_dropped_tail_is_caught() {
    assert_caught(Cheat::DropTail, "ok");
}

#[test]
fn a_second_roll_is_caught() {
    assert_caught(Cheat::RollAgain, "broken");
}

#[test]
fn an_anchor_that_is_swapped_early_is_caught() {
    assert_caught(Cheat::SwapAnchorEarly, "uncommitted");
}

#[test]
fn a_skipped_link_is_caught() {
    assert_caught(Cheat::SkipLink, "broken");
}

#[test]
fn a_dropped_nonce_is_caught() {
    assert_caught(Cheat::DropNonce, "ok");
}

#[test]
fn a_server_that_changes_nothing_is_not_accused() {
    let cheater = CheatingServer::play(&house());
    assert_sound(&seal(records(&cheater.honest)), &cheater.receipts, "ok");
}

#[test]
fn a_fork_after_a_receipt_is_no_ground_for_a_new_anchor() {
    let server = house();
    let admin = table(&server);
    let receipt = roll(&admin, "mine");
    let fork = admin.request("POST", "/forks").json(&json!({})).send().expect(201);
    let fork = admin.client.for_game(fork["id"].as_str().unwrap());
    let mut pretext = records(&export(&fork)).pop().unwrap();
    pretext["game"] = json!(admin.game);
    pretext["command"]["from"] = json!(NO_GAME);
    pretext["events"][0]["data"]["from"] = json!(NO_GAME);
    let log = seal([records(&export(&admin)), vec![pretext]].concat());
    assert_eq!(assert_sound(&log, &[receipt], "uncommitted")["uncommitted"]["line"], 5);
}

#[test]
fn a_nonce_of_the_clocks_leaves_the_dice_uncommitted() {
    let server = house();
    let home = household(&server);
    home.ok(start_fight());
    home.ok(advance(10 * MINUTE_MS));
    let mut records: Vec<Value> = records(&export(&home));
    assert_eq!(records[3]["by"]["role"], "clock");
    records[3]["nonce"] = json!("the house's pick");
    assert_eq!(assert_sound(&seal(records), &[], "uncommitted")["uncommitted"]["line"], 5);
}
