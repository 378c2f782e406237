//! The evening's fight in `docs/encounter.md` goes as written.

use super::*;

#[test]
fn the_manuals_fight_gives_the_lines_that_it_prints() {
    let manual = include_str!("../../../../../docs/encounter.md");
    let (_, rest) = manual.split_once("```text\n").unwrap();
    let (transcript, _) = rest.split_once("```").unwrap();
    let (mut table, mut played) = (encounter(json!([])), String::new());
    for command in transcript.lines().filter(|line| line.starts_with('{')) {
        played += &format!("{command}\n");
        for seen in table.ok(&gm(), serde_json::from_str(command).unwrap()).0 {
            played += &format!("    {}\n", seen.line);
        }
    }
    assert!(played == transcript, "the fight went:\n{played}");
    assert_eq!(table.view(&gm())["encounter"], 2);
}
