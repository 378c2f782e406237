//! What a release stored opens whole in this build. tests/released/README.md says how to add one.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use skald_testkit::{Postgres, Server, Skald};

use crate::fixtures::games::{
    advance, defend, encounter, grant, household, start_fight, toggle_scout,
};
use crate::fixtures::log_files::{export, import, records, run_on};
use crate::fixtures::servers::skald;
use crate::fixtures::tables::await_projections;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests");
const TRACE: &str = "00-0af7651916cd43dd8448eb211c80319c-00ad6b7169203331-01";

fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(TESTS).join("released")).unwrap();
    let folders =
        Vec::from_iter(entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()));
    assert!(!folders.is_empty());
    folders
}

/// Puts a row in every table, and gives what a later build must find.
fn fill(server: &Server) -> Value {
    let (admin, home, table) = (server.admin(), household(server), encounter(server));
    let (mira, revoked) = (home.player("mira"), home.spectator());
    home.revoke(&revoked).expect(204);
    mira.send(defend()).expect(409);
    home.command(&start_fight()).header("traceparent", TRACE).send().ok();
    let answer = mira.command(&defend()).key("old").send().ok();
    // Enough for a snapshot.
    (0..300).for_each(|_| drop(table.ok(toggle_scout())));
    let fork = home.request("POST", "/forks").json(&json!({})).send().expect(201);
    let golden = fs::read(Path::new(TESTS).join("golden/dungeon/r1-2-seed23.jsonl")).unwrap();
    let imported = import(server, golden).expect(201);
    let erased = household(server);
    erased.request("DELETE", "").send().expect(204);
    await_projections(server);

    let ids = [json!(home.game), json!(table.game), fork["id"].clone(), imported["id"].clone()];
    let games = ids.map(|id| {
        let seat = admin.for_game(id.as_str().unwrap());
        let head = records(&export(&seat)).pop().unwrap()["hash"].take();
        json!({"id": id, "view": seat.get("").ok(), "head": head})
    });
    let events = admin.all_events("/v1/events");
    json!({
        "games": games, "erased": erased.game, "fights": admin.get("/v1/fights").ok(),
        "token": mira.client.token(), "revoked": revoked.client.token(), "answer": answer,
        "events": events.len(), "first_events": events[..12],
    })
}

/// A later build may add fields and reword lines, and nothing else.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            let lasting =
                fields.iter().filter(|(name, _)| !["line", "reason"].contains(&name.as_str()));
            lasting.for_each(|(name, field)| assert_holds(&now[name], field));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then));
        }
        _ => assert_eq!(now, then),
    }
}

fn assert_opens(skald: Skald, expected: &Path) {
    let then: Value = fs::read_to_string(expected).unwrap().parse().unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let mut server = skald.clone().serve();
    let admin = server.admin();
    for game in then["games"].as_array().unwrap() {
        let seat = admin.for_game(&text(&game["id"]));
        assert_holds(&seat.get("").ok(), &game["view"]);
        let log = export(&seat);
        assert_eq!(records(&log).pop().unwrap()["hash"], game["head"]);
        assert!(matches!(run_on("verify", &log, &[]).code, Some(0 | 3)));
    }
    let events = admin.all_events("/v1/events");
    assert_eq!(events.len(), then["events"]);
    assert_holds(&json!(events[..12]), &then["first_events"]);
    assert_holds(&admin.get("/v1/fights").ok(), &then["fights"]);
    admin.for_game(&text(&then["erased"])).get("").problem(404, "not_found");

    server.terminate();
    assert_eq!(skald.run(&["rebuild"]).code, Some(0));
    server.restart();
    assert_holds(&server.admin().get("/v1/fights").ok(), &then["fights"]);

    let seat =
        |token: &str| server.guest().with_token(token).for_game(&text(&then["games"][0]["id"]));
    seat(&text(&then["revoked"])).get("").problem(401, "unauthorized");
    assert_holds(
        &seat(&text(&then["token"])).command(&defend()).key("old").send().ok(),
        &then["answer"],
    );
    let home = seat(skald_testkit::ADMIN_KEY);
    let tokens = home.get("/tokens").ok()["tokens"].take();
    assert_eq!((&tokens[0]["actor"], &tokens[0]["expires_at"]), (&json!("mira"), &Value::Null));
    home.ok(grant());
    assert_eq!(home.ok(advance(600_000))["events"][0]["type"], "BeastStruck");
}

#[test]
fn every_released_sqlite_store_opens_whole_and_plays_on() {
    for release in releases() {
        let copy = tempfile::tempdir().unwrap();
        fs::copy(release.join("skald.db"), copy.path().join("skald.db")).unwrap();
        assert_opens(skald().flag("--data", copy.path()), &release.join("sqlite.json"));
    }
}

#[test]
fn every_released_postgres_dump_opens_whole_and_plays_on() {
    for release in releases() {
        let database = Postgres::shared_database();
        Postgres::load(&database, &release.join("postgres.sql"));
        assert_opens(skald().on_postgres(&database), &release.join("postgres.json"));
    }
}

#[test]
#[ignore = "writes to tests/released"]
fn add_stores_of_this_release() {
    let folder = Path::new(TESTS).join("released").join(env!("CARGO_PKG_VERSION"));
    fs::create_dir(&folder).expect("a release's stores are never made again");
    let keep = |name: &str, text: String| fs::write(folder.join(name), text).unwrap();

    let mut server = skald().serve();
    keep("sqlite.json", format!("{}\n", fill(&server)));
    server.terminate();
    // A backup, which holds what is still in the write-ahead log too.
    let live = rusqlite::Connection::open(server.data().join("skald.db")).unwrap();
    live.execute("VACUUM INTO ?", [folder.join("skald.db").to_str().unwrap()]).unwrap();

    let database = Postgres::shared_database();
    keep("postgres.json", format!("{}\n", fill(&skald().on_postgres(&database).serve())));
    keep("postgres.sql", Postgres::dump(&database));
}
