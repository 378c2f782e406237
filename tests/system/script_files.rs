//! Scripts as files: `--rules`, `--watch`, `skald new` and `skald check`.

use std::fs;
use std::process::Command;

use serde_json::Value;
use skald_testkit::{Server, eventually};

use crate::fixtures::scripts::{Scripts, new_race, race, step};
use crate::fixtures::servers::skald;

fn installed(server: &Server) -> Vec<Value> {
    server.admin().get("/v1/kinds").ok()["kinds"].as_array().unwrap()[3..].to_vec()
}

#[test]
fn a_script_is_the_same_however_it_was_saved() {
    let (scripts, text) = (Scripts::new(), race(1, "/* é */"));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    scripts.save("plain.js", &text);
    scripts.save("WINDOWS.MJS", &windows);
    scripts.save("wide.js", Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)));
    scripts.save("._plain.js", [0, 5, 22, 7]);
    scripts.save("skald.d.ts", "export type Game = never;");
    // Two that differed would be two scripts of one kind.
    assert_eq!(installed(&skald().flag("--rules", scripts.0.path()).serve()).len(), 1);
}

#[test]
fn a_script_that_does_not_load_stops_the_server_before_anything_is_stored() {
    let cases: [(Vec<u8>, &str); 5] = [
        (race(1, "= 1").into(), "b.js:2: "),
        (race(2, "").into(), "are both of the kind race"),
        (race(1, "kind: 'chores',").into(), "built in"),
        (b"//\n// \xe9\n".into(), "b.js:2: this is not text in UTF-8"),
        (vec![b' '; 5 << 20], "at most 1 MiB"),
    ];
    for (content, cause) in cases {
        let scripts = Scripts::new();
        scripts.save("a.js", race(1, ""));
        scripts.save("b.js", content);
        let ended = skald()
            .flag("--data", scripts.path("data"))
            .flag("--rules", scripts.0.path())
            .run(&["serve"]);
        assert!(ended.code == Some(2) && ended.stderr.contains(cause), "{ended:?}");
        assert!(!scripts.path("data").exists());
    }
}

#[test]
fn a_saved_script_is_installed_and_a_bad_one_leaves_the_last_good_one() {
    let scripts = Scripts::new();
    scripts.save("race.js", race(1, ""));
    let server = skald().flag("--rules", scripts.0.path()).env("SKALD_WATCH", "true").serve();
    let (early, before) = (new_race(&server), installed(&server));
    assert!(server.guest().get("/openapi.json").text.contains("only1"));
    scripts.save("race.js", race(7, "= 1"));
    eventually("the complaint", || server.output().contains("race.js:2").then_some(()));
    assert_eq!(installed(&server), before);

    scripts.save("race.js", race(7, ""));
    scripts.save("walk.js", race(1, "kind: 'walk',"));
    eventually("both", || {
        Some(installed(&server)).filter(|now| now.len() == 2 && now[0] != before[0])
    });
    let strides =
        [early, new_race(&server)].map(|game| game.ok(step())["events"][0]["data"]["by"].take());
    assert_eq!(strides, [1, 7]);
    assert!(server.guest().get("/openapi.json").text.contains("only7"));
}

#[test]
fn a_new_game_passes_its_check_and_overwrites_nothing() {
    let folder = Scripts::new();
    let run = |arguments: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_skald"))
            .args(arguments)
            .current_dir(&folder.0)
            .output()
            .unwrap()
    };
    assert!(run(&["new", "my-game"]).status.success() && folder.path("skald.d.ts").exists());
    let checked = run(&["check", "my-game.js", "--games", "10", "--json"]);
    let report: Value = serde_json::from_slice(&checked.stdout).unwrap();
    assert!(
        checked.status.success() && report["games"] == 10 && report["unfinished"] == 0,
        "{report}"
    );
    assert_eq!(installed(&skald().flag("--rules", folder.0.path()).serve())[0]["kind"], "my-game");

    folder.save("my-game.js", race(1, ""));
    for name in ["my-game", "chores", "../up", "Game"] {
        assert_eq!(run(&["new", name]).status.code(), Some(2), "{name}");
    }
    assert_eq!(fs::read_to_string(folder.path("my-game.js")).unwrap(), race(1, ""));
    assert_eq!(run(&["check", "my-game.js"]).status.code(), Some(1));
    assert_eq!(run(&["check", "my-game.js", "--setup", r#"{"size": 1}"#]).status.code(), Some(2));
}
