//! The README does what it says.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::stage::servers::skald;

const README: &str = include_str!("../../README.md");

/// The first block in `language` under "A first fight".
fn block(language: &str) -> &'static str {
    let (_, section) = README.split_once("## A first fight\n").unwrap();
    let (_, rest) = section.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

#[test]
fn the_first_fight_is_won_as_written() {
    let folder = tempfile::tempdir().unwrap();
    let as_shipped = skald().without_env("SKALD_ADMIN_KEY").without_env("SKALD_RATE_LIMIT");
    let server = as_shipped.flag("--data", folder.path().join("skald-data")).serve();
    // The one change, since the default port may be a real server's.
    let script = block("sh").replace("http://127.0.0.1:7777", &server.url());
    assert!(script.contains(&server.url()) && !script.contains(":7777"), "{script}");

    let mut shell = Command::new("sh");
    shell.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(folder.path());
    let output = shell.args(["-euc", &script]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let mut events = Vec::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let mut answer: Value = line.parse().unwrap();
        events.append(answer["events"].as_array_mut().expect(line));
    }
    assert_eq!(events.last().unwrap()["type"], "FightWon");
    for promised in block("text").lines() {
        assert!(events.iter().any(|event| event["line"] == promised), "{promised}");
    }
}

#[test]
fn every_link_leads_to_a_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let targets = README.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
    let local = targets.filter(|target| !target.contains("://"));
    let broken: Vec<_> = local.filter(|target| !root.join(target).exists()).collect();
    assert!(broken.is_empty(), "{broken:?}");
}
