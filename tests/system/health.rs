//! What a server says of itself, and how it bears the loss of its database.

use skald_testkit::{Postgres, eventually};

use crate::fixtures::games::{grant, household, mira, start_fight};
use crate::fixtures::servers::skald;
use crate::fixtures::tables::await_projections;

#[test]
fn while_the_database_is_away_a_server_is_alive_but_not_ready_and_then_recovers() {
    let mut postgres = Postgres::start();
    let server = skald().on_postgres(&postgres.url()).serve();
    let (guest, home) = (server.guest(), household(&server));
    let send = || home.command(&grant()).key("once").send();

    postgres.kill();
    let answer = send();
    answer.problem(503, "unavailable");
    assert!(answer.header("Retry-After").is_some());
    eventually("the server to be unready", || (guest.get("/readyz").status == 503).then_some(()));
    assert_eq!(guest.get("/healthz").status, 200);

    postgres.restart();
    eventually("the server to be ready", || (guest.get("/readyz").status == 200).then_some(()));
    eventually("the retry to pass", || (send().status == 200).then_some(()));
    assert_eq!(mira(&home)["ap"], 1);

    home.ok(start_fight());
    await_projections(&server);
    assert_eq!(Postgres::sql(&postgres.url(), "SELECT status FROM fights"), "running");
}
