//! What must hold for any input to each parser that is Skald's own. See the README.
#![allow(clippy::unwrap_used, reason = "a panic is how a check fails")]

use serde_json::{Value, json};
use skald_audit::Audit;
use skald_core::Command;
use skald_testkit::{Table, bots, gm, player};

/// Panics if the input shows a fault.
pub type Check = fn(&[u8]);

/// Each parser's name and check.
pub const PARSERS: [(&str, Check); 4] =
    [("sentence", sentence), ("dice", dice), ("cr", cr), ("log", log)];

/// Each line is played, or is turned away as the player's mistake.
fn sentence(input: &[u8]) {
    let mut table = Table::new("dungeon", bots::setup("dungeon")).without_twin();
    table.ok(&player("bo"), json!({"type": "join", "name": "Bo the 2nd"}));
    table.ok(&player("ada"), json!({"type": "join", "name": "Ada"}));
    for line in String::from_utf8_lossy(input).lines().take(8) {
        if let Err(problem) = table.send(&player("ada"), json!({"type": "act", "sentence": line})) {
            assert!([400, 409].contains(&problem.status), "{problem}");
        }
        table.wait(2000);
    }
}

/// A command that is taken is logged in a form that an audit reads back unchanged.
fn read_back(command: Value) -> Option<Value> {
    let kind = skald_testkit::kind("encounter");
    let logged = match Command::receive(&kind, command, &gm()) {
        Ok(command) => command.json().clone(),
        Err(problem) => {
            assert!(
                problem.status == 400 && !problem.detail.contains(char::is_control),
                "{problem:?}"
            );
            return None;
        }
    };
    assert_eq!(
        *Command::reread(&kind, logged.clone(), &gm(), kind.revision).unwrap().json(),
        logged
    );
    Some(logged)
}

/// The input as text, and as whatever JSON it is.
fn forms(input: &[u8]) -> impl Iterator<Item = Value> {
    [String::from_utf8_lossy(input).into()].into_iter().chain(skald_core::input::json(input))
}

fn dice(input: &[u8]) {
    let damage =
        |amount| read_back(json!({"type": "damage", "combatants": ["a"], "amount": amount}));
    for command in forms(input).filter_map(damage) {
        let mut table = Table::new("encounter", Value::Null).without_twin();
        table.ok(&gm(), json!({"type": "add_combatant", "id": "a", "name": "A", "max_hp": 9}));
        table.ok(&gm(), command);
        assert!(table.view(&gm())["combatants"][0]["hp"].as_u64().unwrap() <= 9);
    }
}

fn cr(input: &[u8]) {
    let add = |cr| read_back(json!({"type": "add_combatant", "name": "A", "cr": cr}));
    for command in forms(input).filter_map(add) {
        let Some(cr) = command["cr"].as_str() else { continue };
        assert!(["1/8", "1/4", "1/2"].contains(&cr) || cr.parse::<u8>().unwrap() <= 30);
    }
}

/// Any file is unreadable or gets a report, and a fault is at a line.
fn log(input: &[u8]) {
    let audit = Audit::open(input, &skald_testkit::kinds(), 1 << 20);
    if let Ok(report) = audit.and_then(|audit| audit.finish()) {
        assert!(report.fault.is_none_or(|fault| fault.line >= 1));
    }
}

#[test]
fn every_kept_case_passes() {
    for (name, check) in PARSERS {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(name);
        let cases = std::fs::read_dir(folder)
            .unwrap()
            .map(|case| std::fs::read(case.unwrap().path()).unwrap());
        assert!(cases.inspect(|case| check(case)).count() > 0);
    }
}
