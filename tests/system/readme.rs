//! The README does what it says.

use std::path::Path;

use serde_json::Value;

use crate::fixtures::servers::skald;
use crate::fixtures::shell::shell;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const README: &str = include_str!("../../README.md");

/// The first block in `language` under `heading`.
fn block(heading: &str, language: &str) -> &'static str {
    let (_, section) = README.split_once(&format!("## {heading}\n")).unwrap();
    let (_, rest) = section.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

#[test]
fn the_first_fight_is_won_as_written() {
    let folder = tempfile::tempdir().unwrap();
    let as_shipped = skald().without_env("SKALD_ADMIN_KEY").without_env("SKALD_RATE_LIMIT");
    let server = as_shipped.flag("--data", folder.path().join("skald-data")).serve();
    // The one change, since the default port may be a real server's.
    let script = block("A first fight", "sh").replace("http://127.0.0.1:7777", &server.url());
    assert!(script.contains(&server.url()) && !script.contains(":7777"), "{script}");

    let ended = shell(folder.path(), &script);
    assert_eq!(ended.code, Some(0), "{}", ended.stderr);

    let mut events = Vec::new();
    for line in ended.stdout.lines() {
        let mut answer: Value = line.parse().unwrap();
        events.append(answer["events"].as_array_mut().expect(line));
    }
    assert_eq!(events.last().unwrap()["type"], "FightWon");
    for promised in block("A first fight", "text").lines() {
        assert!(events.iter().any(|event| event["line"] == promised), "{promised}");
    }
}

#[test]
fn the_example_log_verifies_and_replays_as_written() {
    let script = block("Check a log", "sh");
    let ended = shell(Path::new(ROOT), script);
    assert_eq!(ended.code, Some(0), "{}", ended.stderr);
    assert!(ended.stdout.ends_with(block("Check a log", "text")), "{}", ended.stdout);
}

#[test]
fn every_link_leads_to_a_file() {
    let root = Path::new(ROOT);
    let targets = README.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
    let local = targets.filter(|target| !target.contains("://"));
    let broken: Vec<_> = local.filter(|target| !root.join(target).exists()).collect();
    assert!(broken.is_empty(), "{broken:?}");
}
