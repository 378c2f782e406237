//! The logs that releases exported, in `tests/released`. Every later build must find them true.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::PathBuf;

use skald_audit::Audit;
use skald_testkit::kinds;

use crate::log::{signer, verdicts};

const LOGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/released/0.1.0/logs");

/// Audits the logs of `kind`, which must hold this many records and event types between them.
fn assert_all_verify(kind: &str, records: u64, event_types: usize) {
    let files = fs::read_dir(LOGS).unwrap().map(|file| file.unwrap().path());
    let is_of_kind = |path: &PathBuf| path.file_name().unwrap().to_str().unwrap().starts_with(kind);
    let (mut audited, mut types) = (0, BTreeSet::new());
    for log in files.filter(is_of_kind) {
        let mut audit = Audit::open(File::open(&log).unwrap(), &kinds(), u64::MAX).unwrap();
        while let Some(hashed) = audit.next_record().unwrap() {
            types.extend(hashed.record.events.into_iter().map(|event| event.name));
        }
        let report = audit.trusting(&[signer().public_key()]).finish().unwrap();
        assert_eq!((&report.fault, &*verdicts(&report)), (&None, "ok ok ok"), "{log:?}");
        audited += report.records;
    }
    assert_eq!((audited, types.len()), (records, event_types));
}

#[test]
fn the_released_chores_logs_verify() {
    assert_all_verify("chores", 2163, 23);
}

#[test]
fn the_released_dungeon_logs_verify() {
    assert_all_verify("dungeon", 2277, 18);
}

#[test]
fn the_released_encounter_logs_verify() {
    assert_all_verify("encounter", 2070, 18);
}
