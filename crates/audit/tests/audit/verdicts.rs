//! Each verdict, and what is said of each fault.

use serde_json::{Value, json};
use skald_audit::{Audit, Fork, Signer};
use skald_core::{GameId, Hash};
use skald_testkit::kinds;

use crate::log::{Forgery, assert_fault, assert_passes, export, fight, signer, verdicts};

fn log() -> Forgery {
    Forgery::of(fight().records())
}

#[test]
fn a_true_log_gets_exactly_the_published_report() {
    let report = assert_passes(log().text());
    let published = json!({
        "records": 9, "chain": "ok", "rules": "ok", "seal": "ok", "dice": "uncommitted",
        "uncommitted": {"line": 2, "reason": "an anchor is due, and the record has none"},
        "receipts": null, "fault": null,
    });
    assert_eq!(json!(report), published);
    assert_eq!(report.signer, Some(signer().public_key()));
    assert!(report.manual_clock && report.seeded);
}

#[test]
fn a_removed_repeated_or_moved_record_breaks_the_chain() {
    let log = log();
    assert_fault(log.without(5).text(), "broken skipped broken", 5, "removed, added or moved");
    let (mut repeated, mut moved) = (log.clone(), log.clone());
    repeated.0.insert(5, log.0[4].clone());
    moved.0.swap(4, 5);
    assert_fault(repeated.text(), "broken skipped broken", 6, "where record 5 belongs");
    assert_fault(moved.text(), "broken skipped ok", 5, "where record 4 belongs");
}

#[test]
fn the_header_must_be_of_the_records_game() {
    let other = log().with(1, |header| header["game"] = json!(GameId::from_bits(9)));
    assert_fault(other.text(), "broken skipped broken", 2, "the header names");
    let other = log().with(1, |header| header["kind"] = json!("encounter"));
    assert_fault(other.text(), "broken skipped ok", 2, "another kind");
}

#[test]
fn a_forger_with_the_key_is_told_what_the_rules_give() {
    type Edit = fn(&mut Value);
    let cases: [(usize, Edit, &str); 12] = [
        (
            5,
            |r| r["events"][0]["data"]["left"] = json!(2),
            "At `events[0].data.left` the log says 2, but the rules give 1.",
        ),
        (5, |r| r["events"][0]["data"]["\u{1b}[2J"] = json!(2), "data.\\u{1b}[2J` the log says 2"),
        (5, |r| r["events"][0]["more"] = json!(2), "has a field \"more\""),
        (5, |r| r["events"] = json!([]), "says nothing, but the rules give PotionDrunk"),
        (5, |r| r["dice"] = json!(Hash::ZERO), "roll none"),
        (5, |r| r["by"] = json!({"role": "spectator"}), "may not send commands"),
        (5, |r| r["command"]["actor"] = Value::Null, "`command.actor`"),
        (5, |r| r["rules"] = json!(0), "`rules` falls"),
        (6, |r| r["refused"]["code"] = json!("no"), "says no, but the rules give hp_full"),
        (10, |r| r["dice"] = Value::Null, "no `dice`"),
        (2, |r| r["events"][0]["data"]["seeded"] = json!(false), "`events[0].data.seeded`"),
        (2, |r| r["by"]["role"] = json!("gm"), "the admin's `create_game`"),
    ];
    let log = log();
    for (line, edit, says) in cases {
        assert_fault(log.with(line, edit).resealed(), "ok differs ok", line, says);
    }
}

#[test]
fn wording_and_unknown_fields_are_held_by_the_seal_alone() {
    let reworded = log()
        .with(5, |record| record["events"][0]["data"]["line"] = json!("Gulp."))
        .with(6, |record| record["refused"]["detail"] = json!("No."))
        .with(7, |record| record["note"] = json!({"é": [1]}));
    assert_fault(reworded.clone().rehashed().text(), "ok ok broken", 11, "`head`");
    assert_passes(reworded.resealed());
}

#[test]
fn revision_zero_is_a_fault() {
    let zero = (2..=10).fold(log(), |log, line| log.with(line, |r| r["rules"] = json!(0)));
    assert_fault(zero.resealed(), "ok skipped ok", 2, "revision 0, which there never was");
}

#[test]
fn what_is_told_is_the_rules_own_wording() {
    let forged = log()
        .with(5, |r| r["events"][0]["data"]["line"] = json!("You find a thousand gold!"))
        .with(6, |r| r["refused"]["detail"] = json!("The GM cheats."));
    let file = forged.resealed();
    let mut audit = Audit::open(file.as_bytes(), &kinds(), u64::MAX).unwrap();
    for written in fight().records() {
        let told = audit.next_record_reworded().unwrap().unwrap().record;
        assert_eq!(
            (&told.events, &told.refused),
            (&written.record.events, &written.record.refused)
        );
    }
    assert_eq!(audit.finish().unwrap().reworded, 2);
}

#[test]
fn a_newer_revision_is_a_fault() {
    let newer = log().with(10, |record| record["rules"] = json!(1000));
    assert_fault(newer.resealed(), "ok skipped ok", 10, "newer Skald");
}

#[test]
fn the_seal_must_be_last_true_and_of_all_the_records() {
    let log = log();
    assert_fault(log.without(11).text(), "ok ok missing", 11, "no seal");
    assert_fault(log.without(10).text(), "ok ok broken", 10, "for 9 records, but follows 8");
    assert_fault(log.text() + "bye\n", "ok ok broken", 12, "after the seal");
    let mut early = log.clone();
    early.0.swap(9, 10);
    assert_fault(early.text(), "ok ok broken", 10, "follows 8");
    let other = Signer::from_bytes([8; 32]).public_key().to_string();
    let claimed = log.with(11, |seal| seal["key"] = json!(other));
    assert_fault(claimed.text(), "ok ok broken", 11, "signature");
    let empty = format!("{}\n{}", log.0[0], log.0[10]);
    assert_fault(empty, "broken skipped broken", 2, "before any record");
}

#[test]
fn a_true_seal_by_another_key_is_a_fault_when_one_is_expected() {
    let file = export(fight().records());
    let audit = |key: Option<_>| {
        Audit::open(file.as_bytes(), &kinds(), u64::MAX)
            .unwrap()
            .trusting(key.as_slice())
            .finish()
            .unwrap()
    };
    assert_eq!(audit(signer().public_key().to_string().parse().ok()).fault, None);
    let report = audit(Some(Signer::from_bytes([8; 32]).public_key()));
    assert_eq!((&*verdicts(&report), report.fault.unwrap().line), ("ok ok other_key", 11));
}

#[test]
fn a_forks_copy_loses_its_key_and_keeps_what_is_unknown() {
    let first = log().with(2, |r| (r["key"], r["note"]) = (json!("k"), json!(1))).0[1].to_string();
    let copy = Fork::new(GameId::from_bits(2)).copy(&first).unwrap();
    assert!(copy.record.key.is_none() && copy.text.contains(r#""note":1"#));
    assert_passes(export(&[copy]));
}
