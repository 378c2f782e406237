//! `skald replay`.

use serde_json::{Value, json};

use crate::fixtures::games::{MINUTE_MS, add_hero, add_lurker, advance, defend, encounter, grant};
use crate::fixtures::log_files::{export, fight, forge, records, run_on, saved};
use crate::fixtures::servers::skald;
use crate::fixtures::shell::shell;

/// The lines of a replay that must succeed, with single spaces.
#[track_caller]
fn story(log: &str, flags: &[&str]) -> Vec<String> {
    let ended = run_on("replay", log, flags);
    assert_eq!(ended.code, Some(0), "{}", ended.stderr);
    ended.stdout.lines().map(|l| l.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// The first column of a story: a version, or `-` for an attempt that gave no event.
#[track_caller]
fn versions(log: &str, flags: &[&str]) -> String {
    let story = story(log, flags);
    story.iter().filter_map(|line| line.split(' ').next()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_story_has_every_event_and_refusal_with_its_time_and_sender() {
    let server = skald().serve();
    let home = fight(&server);
    let log = export(&home);
    let at = home.events()[0]["at"].as_str().unwrap().to_owned();
    let why = records(&log)[2]["refused"]["detail"].as_str().unwrap().to_owned();
    let told = story(&log, &[]);
    assert_eq!(told.len(), 5);
    assert_eq!(told[2], format!("- {at} player:mira Tried defend. Refused (no_fight): {why}"));
    assert_eq!(told[3], format!("3 {at} admin for mira Grime stands in MIRA's way!"));
    let drink = "You drink a Health Potion: +50 HP [HP 90, MP 100]";
    assert_eq!(told[4], format!("4 {at} player:mira {drink}"));
}

#[test]
fn an_actors_story_is_what_they_sent_what_was_sent_for_them_and_what_befell_them() {
    let server = skald().serve();
    let home = fight(&server);
    home.ok(add_hero("bo"));
    home.send(json!({"type": "defend", "actor": "bo"})).problem(409, "no_fight");
    home.ok(advance(10 * MINUTE_MS));
    let log = export(&home);
    assert_eq!(versions(&log, &["--actor", "mira"]), "2 - 3 4 6");
    assert_eq!(versions(&log, &["--actor", "bo"]), "5 -");
    assert!(run_on("replay", &log, &["--actor", "nobody"]).stderr.contains("Nothing"));
}

#[test]
fn a_time_may_have_any_offset_and_a_date_is_a_whole_day() {
    let server = skald().serve();
    let home = server.admin().create(json!({"kind": "chores"}));
    home.ok(add_hero("mira"));
    home.ok(grant());
    let mut records = records(&export(&home));
    let times =
        ["2030-01-01T23:59:59.999Z", "2030-01-02T00:00:00.000Z", "2030-01-03T12:00:00.000Z"];
    for (record, time) in records.iter_mut().zip(times) {
        record["at"] = json!(time);
    }
    let log = forge(records);
    assert_eq!(versions(&log, &["--until", "2030-01-01"]), "1");
    assert_eq!(versions(&log, &["--since", "2030-01-02", "--until", "2030-01-02"]), "2");
    assert_eq!(versions(&log, &["--since", "2030-01-03T14:00:00+02:00"]), "3");
    assert_eq!(versions(&log, &["--until", "2030-01-01T19:00:00-05:00"]), "1 2");
    assert_eq!(run_on("replay", &log, &["--since", "2030-01-02T12:00"]).code, Some(2));
    let backwards = ["--since", "2030-01-03", "--until", "2030-01-02"];
    assert_eq!(run_on("replay", &log, &backwards).code, Some(2));
}

#[test]
fn json_is_what_the_server_gives_at_any_version_and_as_anyone() {
    let server = skald().serve();
    let (home, table) = (fight(&server), encounter(&server));
    home.ok(advance(MINUTE_MS));
    home.ok(defend());
    home.ok(advance(MINUTE_MS));
    table.ok(add_lurker());
    for (game, actor) in [(home, "mira"), (table, "kit")] {
        let log = export(&game);
        let replayed = |flags: &[&str]| -> Value {
            run_on("replay", &log, &[&["--json"], flags].concat()).stdout.parse().unwrap()
        };
        assert_eq!(replayed(&[]), game.get("").ok());
        assert_eq!(replayed(&["--as", actor]), game.get(&format!("?as={actor}")).ok());
        for at in (1..=game.version()).map(|at| at.to_string()) {
            assert_eq!(replayed(&["--at", &at]), game.get(&format!("?at={at}")).ok());
        }
    }
}

#[test]
fn at_stops_the_story_and_shows_the_state() {
    let server = skald().serve();
    let home = fight(&server);
    let log = export(&home);
    let told = run_on("replay", &log, &["--at", "3"]).stdout;
    let (story, state) = told.split_once("The state at version 3:").unwrap();
    assert!(story.contains("Grime") && !story.contains("drink"), "{story}");
    assert_eq!(state.parse::<Value>().unwrap(), home.get("?at=3").ok()["state"]);
    for missing in ["0", "5"] {
        let ended = run_on("replay", &log, &["--at", missing, "--json"]);
        assert!(ended.code == Some(2) && ended.stderr.contains("1 to 4"), "{ended:?}");
    }
}

#[test]
fn a_player_is_told_nothing_hidden_and_nobody_elses_doings() {
    let server = skald().serve();
    let table = encounter(&server);
    table.ok(add_lurker());
    table.send(json!({"type": "toggle_side", "combatant": "secret"})).expect(409);
    let roll = |who| json!({"type": "update_combatant", "combatant": who, "initiative": 7});
    table.player("lu").ok(roll("lu"));
    table.player("ghost").send(roll("ghost")).expect(409);
    let log = export(&table);
    assert_eq!(versions(&log, &["--as", "kit"]), "1 2 3 4 5 7");
    assert_eq!(versions(&log, &["--as", "ghost"]), "1 2 3 4 5 7 -");
    let told = story(&log, &["--as", "kit"]).join("\n");
    assert!(["Lurker", "secret", "admin", "player"].iter().all(|w| !told.contains(w)), "{told}");
    assert!(story(&log, &["--as", "lu"])[5].contains("player:lu"));
}

#[test]
fn a_log_with_a_fault_is_told_only_up_to_it() {
    let server = skald().serve();
    let log = export(&fight(&server)).replace("Grime", "Crime");
    let told = run_on("replay", &log, &[]);
    assert!(told.code == Some(1) && told.stderr.contains("line 5"), "{told:?}");
    assert_eq!(told.stdout.lines().count(), 3);
    let state = run_on("replay", &log, &["--json", "--at", "2"]);
    assert_eq!((state.code, state.stdout.as_str()), (Some(1), ""));
}

#[test]
fn users_text_cannot_steer_a_terminal() {
    let server = skald().serve();
    let home = fight(&server);
    home.ok(json!({"type": "add_hero", "id": "bo", "name": "\u{202e}Bo"}));
    let mut records = records(&export(&home));
    records[2]["refused"]["detail"] = json!("\u{1b}[2J\u{9b}\nNo.");
    let log = forge(records);
    for flags in [&[][..], &["--json"], &["--at", "5"]] {
        let told = story(&log, flags).concat();
        assert!(told.contains("Bo") && !told.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{told}");
    }
}

#[test]
fn a_line_break_in_a_story_cannot_pass_for_another_event() {
    let server = skald().serve();
    let dungeon = server.admin().create(json!({"kind": "dungeon", "clock": "manual"}));
    dungeon.ok(json!({"type": "join", "actor": "ada", "name": "Ada"}));
    let told = run_on("replay", export(&dungeon), &["--as", "ada"]).stdout;
    let (run_over, own): (Vec<_>, Vec<_>) =
        told.lines().partition(|line| line.starts_with(&" ".repeat(40)));
    assert!(own.len() == 2 && !run_over.is_empty(), "{told}");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let server = skald().serve();
    let mut records = records(&export(&fight(&server)))[..3].to_vec();
    for seq in 4..3000 {
        records.push(records[2].clone());
        records.last_mut().unwrap()["seq"] = json!(seq);
    }
    let file = saved(forge(records));
    let script = format!("(skald replay {}; echo $? >&2) | head -n 1", file.path().display());
    let ended = shell(&server.data(), &script);
    assert_eq!((ended.stdout.lines().count(), ended.stderr.as_str()), (1, "0\n"));
}
