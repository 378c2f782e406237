//! `skald rebuild`.

use serde_json::json;
use skald_testkit::{Nats, Postgres};

use crate::fixtures::crowd::race;
use crate::fixtures::games::toggle_scout;
use crate::fixtures::servers::skald;
use crate::fixtures::tables::{all_rows, await_projections};
use crate::main_job::play;

#[test]
fn a_rebuild_mends_damaged_rows_and_needs_no_keys() {
    let database = Postgres::shared_database();
    let server = skald().on_postgres(&database).serve();
    play(&server);
    await_projections(&server);
    let sound = all_rows(&database);

    Postgres::sql(&database, "UPDATE fights SET status = 'fled'; DELETE FROM difficulty");
    let keyless = skald().without_env("SKALD_ADMIN_KEY").flag("--database", &database);
    let rebuilt = keyless.run(&["rebuild"]);
    assert_eq!(rebuilt.code, Some(0), "{rebuilt:?}");
    assert_eq!(all_rows(&database), sound);
}

#[test]
fn a_rebuild_beside_a_busy_server_loses_nothing() {
    let (database, nats) = (Postgres::shared_database(), Nats::start());
    let on_postgres = skald().on_postgres(&database);
    let server = on_postgres.clone().flag("--nats", nats.url()).serve();
    let (_, table) = play(&server);

    let rebuild = || assert_eq!(on_postgres.run(&["rebuild"]).code, Some(0));
    let toggling = std::thread::scope(|scope| {
        let rebuilding = scope.spawn(|| race(2, |_| (0..2).for_each(|_| rebuild())));
        let mut last = table.ok(toggle_scout());
        while !rebuilding.is_finished() {
            last = table.ok(toggle_scout());
        }
        last
    });

    await_projections(&server);
    let version = Postgres::sql(&database, "SELECT version FROM difficulty");
    assert_eq!(version, toggling["version"].to_string());
    let live = all_rows(&database);
    rebuild();
    assert_eq!(all_rows(&database), live);
}

#[test]
fn a_sqlite_folder_is_rebuilt_once_its_server_has_stopped() {
    let mut server = skald().serve();
    play(&server);
    await_projections(&server);
    let fights = server.admin().get("/v1/fights").ok();
    assert_ne!(fights["fights"], json!([]));

    let on_folder = skald().flag("--data", server.data());
    assert_eq!(on_folder.run(&["rebuild"]).code, Some(1));
    server.terminate();
    let rebuilt = on_folder.run(&["rebuild"]);
    assert_eq!(rebuilt.code, Some(0), "{rebuilt:?}");
    server.restart();
    assert_eq!(server.admin().get("/v1/fights").ok(), fights);
}
