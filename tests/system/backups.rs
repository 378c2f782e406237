//! The documented backups restore, and a SQLite store moves to Postgres.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;
use skald_testkit::{Postgres, Server};

use crate::fixtures::games::{encounter, grant, household, start_fight};
use crate::fixtures::servers::skald;
use crate::fixtures::shell::shell;
use crate::fixtures::tables::{all_rows, await_projections};

/// The manual's block of shell that holds `command`.
fn documented(command: &str) -> &'static str {
    let blocks = include_str!("../../docs/operating.md").split("```sh\n").skip(1);
    let mut blocks = blocks.map(|rest| rest.split_once("```").unwrap().0);
    blocks.find(|block| block.contains(command)).expect(command)
}

fn feed(server: &Server) -> Vec<serde_json::Value> {
    server.admin().all_events("/v1/events")
}

#[test]
fn the_sqlite_backup_restores_as_written() {
    let folder = tempfile::tempdir().unwrap();
    let serve = || skald().flag("--data", folder.path().join("skald-data")).serve();
    let mut server = serve();
    let home = household(&server);
    let run = |script| shell(folder.path(), documented(script));
    assert_eq!(run("skald backup").code, Some(0));
    let mode = folder.path().join("skald-backup.db").metadata().unwrap().permissions().mode();
    assert_eq!((mode & 0o777, run("skald backup").code), (0o600, Some(1)));
    let backed_up = feed(&server);
    home.ok(grant());
    server.kill();
    assert_eq!(run("install -m 600 skald-backup.db").code, Some(0));
    let restored = serve();
    assert_eq!(feed(&restored), backed_up);
    assert_eq!(restored.admin().for_game(&home.game).ok(grant())["version"], 3);
}

#[test]
fn the_postgres_backup_restores_as_written() {
    let (folder, old, new) =
        (tempfile::tempdir().unwrap(), Postgres::shared_database(), Postgres::shared_database());
    let server = skald().on_postgres(&old).serve();
    let home = household(&server);
    for (url, command) in [(&old, "pg_dump"), (&new, "pg_restore")] {
        let tools = Postgres::tools();
        let script =
            format!("PATH={}:$PATH SKALD_DATABASE={url}\n{}", tools.display(), documented(command));
        let ended = shell(folder.path(), &script);
        assert_eq!(ended.code, Some(0), "{ended:?}");
    }
    let restored = skald().on_postgres(&new).serve();
    assert_eq!(feed(&restored), feed(&server));
    assert_eq!(restored.admin().for_game(&home.game).ok(grant())["version"], 3);
}

#[test]
fn a_stopped_store_moves_to_an_empty_postgres_whole() {
    let (mut small, url) = (skald().serve(), Postgres::shared_database());
    let (home, erased) = (household(&small), household(&small));
    let (gm, _) = (home.gm(), encounter(&small));
    let first = gm.command(&start_fight()).key("k").send().ok();
    erased.request("DELETE", "").send().expect(204);
    await_projections(&small);
    let (events, fights) = (feed(&small), small.admin().get("/v1/fights").ok());
    let data = small.data();
    let copy = || skald().run(&["copy", "--data", data.to_str().unwrap(), "--database", &url]);
    assert!(copy().stderr.contains("another Skald process"));
    small.kill();
    assert_eq!(copy().code, Some(0));
    assert!(copy().stderr.contains("not empty"));

    let rows = all_rows(&url);
    assert_eq!(skald().run(&["rebuild", "--database", &url]).code, Some(0));
    assert_eq!(all_rows(&url), rows);
    let large = skald().on_postgres(&url).serve();
    assert_eq!((feed(&large), large.admin().get("/v1/fights").ok()), (events, fights));
    let gm = large.guest().with_token(gm.client.token()).for_game(&home.game);
    assert_eq!(gm.command(&start_fight()).key("k").send().ok(), first);
    gm.ok(grant());
    let scrubbed = skald().run(&["scrub", "--json", "--database", &url]).stdout;
    assert_eq!(scrubbed.parse::<serde_json::Value>().unwrap(), json!({"games": 2, "faults": []}));
}
