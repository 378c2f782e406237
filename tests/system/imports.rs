//! `POST /v1/logs` and `skald import`.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use skald_core::{Millis, Timestamp};
use skald_store::wall_clock;
use skald_testkit::{Nats, Postgres, bots, gm};

use crate::fixtures::games::{
    MINUTE_MS, add_hero, advance, column, encounter, grant, mira, start_fight, toggle_scout,
};
use crate::fixtures::jetstream::cloud_events;
use crate::fixtures::log::Log;
use crate::fixtures::log_files::{
    export, fight, forge, import, of_revision_zero, records, run_on, saved,
};
use crate::fixtures::servers::{on_both_stores, skald};
use crate::fixtures::shell::shell;

/// The log of a [`fight`] on a server that is gone, and the game's id.
fn foreign_fight() -> (String, String) {
    let server = skald().serve();
    let home = fight(&server);
    (export(&home), home.game)
}

#[test]
fn an_import_may_be_repeated_and_may_be_longer_or_shorter_than_what_is_stored() {
    let (log, game) = foreign_fight();
    let shorter = forge(records(&log)[..3].to_vec());
    on_both_stores(|server| {
        let stored = |version| json!({"id": game, "kind": "chores", "version": version});
        assert_eq!(import(&server, &*shorter).expect(201), stored(2));
        assert_eq!(import(&server, &*log).expect(201), stored(4));
        assert_eq!(import(&server, &*log).expect(200), stored(4));
        import(&server, &*shorter).expect(200);
        assert_eq!(records(&export(&server.admin().for_game(&game))), records(&log));
    });
}

#[test]
fn of_imports_that_lengthen_a_game_at_once_one_stores_and_none_has_diverged() {
    let table = bots::play("chores", 0, 40);
    let played: Vec<Value> = table.records().iter().map(|r| r.text.parse().unwrap()).collect();
    on_both_stores(|server| {
        for length in 1..=played.len() {
            let log = forge(played[..length].to_vec());
            let mut statuses = std::thread::scope(|scope| {
                let racers = [(); 4].map(|()| scope.spawn(|| import(&server, &*log).status));
                racers.map(|racer| racer.join().unwrap())
            });
            statuses.sort_unstable();
            assert_eq!(statuses, [200, 200, 200, 201], "{length} records");
        }
    });
}

#[test]
fn a_tokens_key_outlasts_an_import_that_lengthens_its_game() {
    let (home, away) = (skald().serve(), skald().serve());
    let here = fight(&home);
    let gm = here.gm();
    let first = gm.command(&grant()).key("once").send().ok();
    import(&away, export(&here)).expect(201);
    let there = away.admin().for_game(&here.game);
    there.ok(grant());
    import(&home, export(&there)).expect(201);
    assert_eq!(gm.command(&grant()).key("once").send().ok(), first);
    assert_eq!(here.version(), there.version());
}

#[test]
fn a_file_that_is_no_log_is_refused_with_the_cause() {
    let detail = import(&skald().serve(), "").problem(422, "bad_log");
    assert_eq!(detail, "The file cannot be imported: line 1: The file is empty.");
}

#[test]
fn a_game_that_went_another_way_has_diverged() {
    let (log, game) = foreign_fight();
    on_both_stores(|server| {
        import(&server, forge(records(&log)[..3].to_vec())).expect(201);
        let copy = server.admin().for_game(&game);
        copy.ok(grant());
        let before = export(&copy);
        import(&server, &*log).problem(409, "diverged");
        assert_eq!(export(&copy), before);
    });
}

#[test]
fn a_bad_log_is_refused_by_its_line_and_nothing_is_stored() {
    let (log, game) = foreign_fight();
    let mut forged = records(&log);
    forged[4]["events"][0]["data"]["left"] = json!(2);
    let edited = log.replace("no_fight", "no_flight");
    let cut = log[..log.len() - 20].to_owned();
    on_both_stores(|server| {
        for (bad, line) in [(&forge(forged.clone()), 6), (&edited, 4), (&cut, 7)] {
            let detail = import(&server, &**bad).problem(422, "bad_log");
            assert!(detail.to_lowercase().contains(&format!("line {line}")), "{detail}");
        }
        server.admin().for_game(&game).get("").problem(404, "not_found");
        assert!(server.admin().all_events("/v1/events").is_empty());
        import(&server, &*log).expect(201);
    });
}

#[test]
fn only_the_admin_may_import() {
    let server = skald().serve();
    let home = fight(&server);
    let gm = home.gm();
    let flags = ["--server", &server.url(), "--token", gm.client.token()];
    let ended = run_on("import", export(&home), &flags);
    assert!(ended.code == Some(1) && ended.stderr.contains("(forbidden)"), "{ended:?}");
}

#[test]
fn an_unknown_revision_is_refused_even_with_unchecked() {
    let (log, server) = (of_revision_zero(&foreign_fight().0), skald().serve());
    let ended = run_on("import", &log, &["--server", &server.url(), "--unchecked"]);
    assert!(ended.code == Some(1) && ended.stderr.contains("revision 0"), "{ended:?}");
    server
        .admin()
        .request("POST", "/v1/logs?unchecked=true")
        .raw_json(log)
        .send()
        .problem(422, "bad_log");
}

#[test]
fn gzip_and_utf_16_are_the_same_log() {
    let (log, game) = foreign_fight();
    let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
    zipped.write_all(log.as_bytes()).unwrap();
    let wide = format!("\u{feff}{}", log.replace('\n', "\r\n"));
    let wide = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for form in [zipped.finish().unwrap(), wide] {
        let server = skald().serve();
        let ended = run_on("import", form, &["--server", &server.url()]);
        assert_eq!(ended.code, Some(0), "{ended:?}");
        assert_eq!(records(&export(&server.admin().for_game(&game))), records(&log));
    }
}

#[test]
fn the_commands_make_a_pipe_from_one_server_to_another() {
    let (from, to) = (skald().serve(), skald().serve());
    let game = fight(&from).game;
    let pipe = format!(
        "skald export {game} --server {} | skald import - --server {}",
        from.url(),
        to.url()
    );
    for outcome in ["Stored", "Already here"] {
        let ended = shell(&from.data(), &pipe);
        let said = format!("{outcome}: the chores game {game}, at version 4.\n");
        assert_eq!((ended.code, ended.stdout), (Some(0), said), "{}", ended.stderr);
    }
}

#[test]
fn a_refusal_that_comes_before_the_upload_ends_is_shown() {
    let server = skald().flag("--max-log-bytes", "100000").serve();
    let padded = saved(foreign_fight().0 + &" \n".repeat(100_000));
    let (file, import) =
        (padded.path().display(), format!("skald import --server {}", server.url()));
    for (script, code) in [
        (format!("{import} {file}"), "(too_large)"),
        (format!("(cat {file}; yes '') | {import} -"), "(too_large)"),
        (format!("yes nonsense | {import} -"), "(bad_log)"),
    ] {
        let ended = shell(&server.data(), &script);
        assert!(ended.code == Some(1) && ended.stderr.contains(code), "{script}: {ended:?}");
    }
    assert_eq!(server.admin().get("/v1/games").ok()["games"], json!([]));
}

#[test]
fn history_is_marked_imported_on_nats_and_what_follows_is_not() {
    let (log, game) = foreign_fight();
    let nats = Nats::start();
    let server = skald().flag("--nats", nats.url()).serve();
    import(&server, log).expect(201);
    server.admin().for_game(&game).ok(grant());
    let events = cloud_events(&nats, 5);
    let marks: Vec<_> = events.iter().map(|event| event["imported"] == true).collect();
    assert_eq!(marks[..4], [true; 4]);
    assert_eq!(marks.last(), Some(&false));
}

#[test]
fn sides_packs_and_clocks_go_from_sqlite_to_postgres_and_back() {
    let [first, last] = [(); 2].map(|()| skald().serve());
    let postgres = skald().on_postgres(&Postgres::shared_database()).serve();
    let (home, table) = (fight(&first), encounter(&first));
    home.ok(advance(MINUTE_MS));
    table.ok(toggle_scout());
    for original in [&home, &table] {
        let mut log = export(original);
        for server in [&postgres, &last] {
            import(server, log).expect(201);
            let copy = server.admin().for_game(&original.game);
            assert_eq!(copy.get("").ok(), original.get("").ok());
            assert_eq!(copy.events(), original.events());
            log = export(&copy);
        }
        assert_eq!(records(&log), records(&export(original)));
    }
    let hero = mira(&last.admin().for_game(&home.game));
    assert_eq!(hero["pack"][0]["qty"], 1);
    assert_eq!(hero["fight"]["clock"]["left_ms"], 9 * MINUTE_MS);
}

#[test]
fn a_fight_on_a_real_clock_sleeps_and_wakes_with_its_time_left() {
    let folder = tempfile::tempdir().unwrap();
    let yesterday = Timestamp::from_unix_ms(wall_clock().unix_ms() - 24 * 60 * MINUTE_MS);
    let store = Log::sqlite(folder.path());
    let game = store.backdate(yesterday, &[add_hero("mira"), start_fight()]);
    let log = forge(store.texts(&game).iter().map(|text| text.parse().unwrap()).collect());
    on_both_stores(|server| {
        import(&server, &*log).expect(201);
        let copy = server.admin().for_game(&game);
        assert_eq!(copy.get("").ok()["now"], yesterday.to_string());
        assert_eq!(mira(&copy)["fight"]["clock"]["left_ms"], 10 * MINUTE_MS);

        copy.ok(grant());
        let events = json!(copy.events()[3..]);
        assert_eq!(column(&events, "type"), ["GameWoke", "Granted"]);
        let woke: Timestamp = events[0]["at"].as_str().unwrap().parse().unwrap();
        let strike = woke.plus(Millis::minutes(10)).to_string();
        assert_eq!(mira(&copy)["fight"]["clock"]["strikes_at"], strike);
        let verified = run_on("verify", export(&copy), &[]);
        assert!(verified.code == Some(0) && verified.stdout.contains("slept"), "{verified:?}");
    });
}

#[test]
fn any_game_of_any_kind_survives_import_and_export_unchanged() {
    for (kind, seed) in
        skald_testkit::bots::KINDS.into_iter().flat_map(|k| (0..3).map(move |seed| (k, seed)))
    {
        println!("{kind}, seed {seed}");
        let table = bots::play(kind, seed, 80);
        let played: Vec<Value> = table.records().iter().map(|r| r.text.parse().unwrap()).collect();
        let mut log = forge(played.clone());
        let postgres = skald().on_postgres(&Postgres::shared_database());
        for server in [skald().serve(), postgres.serve()] {
            let stored = import(&server, log).expect(201);
            let copy = server.admin().for_game(stored["id"].as_str().unwrap());
            assert_eq!(copy.state(), table.view(&gm()));
            log = export(&copy);
            assert_eq!(records(&log), played);
        }
    }
}
