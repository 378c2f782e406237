//! Export, verify and import stream: level memory and linear time, on the real binary.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde_json::Value;
use skald_core::Hash;
use skald_testkit::Skald;

use crate::fixture::Fixture;
use crate::process::{Cost, PROGRAM, skald};
use crate::report::{Report, alternate};

const SIZES: [u64; 2] = [100_000, 1_000_000];

pub(crate) fn run(report: &mut Report) {
    let files = tempfile::tempdir().unwrap();
    let file = |records: u64| files.path().join(format!("{records}.jsonl"));
    let costs = SIZES.map(|records| round_trip(records, &file(records)));
    for (step, name) in ["export", "verify", "import"].into_iter().enumerate() {
        let costs = costs.map(|costs| costs[step]);
        let what = format!("{name} of 100,000 and of 1,000,000 records");
        report.ratio(&what, "s", costs.map(|cost| cost.seconds), 15.0);
        report.ratio(&what, "MB", costs.map(|cost| cost.peak_mb), 1.5);
        report.at_most(&format!("{name} of 1,000,000 records"), "MB", costs[1].peak_mb, 100.0);
    }
    let small = file(SIZES[0]);
    let times = alternate(5, |case| match case {
        0 => parse_and_hash(&small),
        _ => drop(skald(&["verify", small.to_str().unwrap()], None)),
    });
    report.ratio(
        "parsing and hashing 100,000 lines, and verifying them",
        "ms",
        times.map(|t| t / 1e3),
        5.0,
    );
}

fn round_trip(records: u64, file: &Path) -> [Cost; 3] {
    let (fixture, file) = (Fixture::new(), file.to_str().unwrap());
    let game = fixture.encounter(records).0.to_string();
    let folder = fixture.close();
    // Without the projections, whose catching up would be timed too.
    let server = || Skald::new(PROGRAM).flag("--roles", "gateway");
    let source = server().flag("--data", folder.path()).serve();
    let export = skald(&["export", &game, "--output", file], Some(&source));
    let target = tempfile::tempdir().unwrap();
    let import = skald(&["import", file], Some(&server().flag("--data", target.path()).serve()));
    [export, skald(&["verify", file], None), import]
}

fn parse_and_hash(file: &Path) {
    for line in BufReader::new(File::open(file).unwrap()).lines().map(Result::unwrap) {
        black_box((serde_json::from_str::<Value>(&line).unwrap(), Hash::of(&line)));
    }
}
