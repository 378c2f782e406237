//! One node loses an answer, dies or freezes, and the others go on unaided.

use std::process::Command;

use skald_testkit::{Nats, Postgres, Server};

use crate::fixtures::games::{column, grant, household, mira, start_fight, versions};
use crate::fixtures::jetstream::cloud_events;
use crate::fixtures::postgres_proxy::PostgresProxy;
use crate::fixtures::servers::skald;
use crate::fixtures::tables::await_projections;

#[test]
fn a_commit_whose_answer_was_lost_is_neither_doubled_nor_forgotten() {
    let database = Postgres::shared_database();
    let proxy = PostgresProxy::to(&database);
    let server = skald().on_postgres(&proxy.url).serve();
    let home = household(&server);
    let (stream, send) = (home.follow(2), || home.command(&grant()).key("in-doubt").send());

    proxy.lose_the_answer_to("in-doubt");
    send().problem(503, "unavailable");
    assert_eq!(versions(stream.take(1)), [3]);
    assert_eq!(mira(&home)["ap"], 1);
    assert_eq!(send().ok()["version"], 3);
    assert_eq!(home.ok(grant())["version"], 4);
}

/// `stop` is done to the node that has the relay and the projections, while another stands by.
fn take_over(stop: impl Fn(&mut Server), then: impl Fn(&mut Server)) {
    let (database, nats) = (Postgres::shared_database(), Nats::start());
    let node = skald().on_postgres(&database).flag("--nats", nats.url());
    let mut leader = node.clone().serve();
    let game = household(&leader).game;
    await_projections(&leader);
    let standby = node.serve();
    let home = standby.admin().for_game(&game);

    stop(&mut leader);
    home.ok(start_fight());
    await_projections(&standby);
    assert_eq!(Postgres::sql(&database, "SELECT status FROM fights"), "running");

    then(&mut leader);
    leader.admin().for_game(&game).ok(grant());
    await_projections(&standby);
    let ids = column(&cloud_events(&nats, 4).into(), "id");
    assert_eq!(ids, Vec::from_iter((1..=4).map(|version| format!("{game}:{version}"))));
    assert_eq!(Postgres::sql(&database, "SELECT version FROM games"), "4");
}

#[test]
fn the_relay_and_the_projections_move_to_another_node_when_theirs_dies() {
    take_over(Server::kill, Server::restart);
}

#[test]
fn they_move_when_it_freezes_too_and_it_does_no_harm_when_it_thaws() {
    let signal = |name: &'static str| {
        move |node: &mut Server| {
            let kill = format!("kill -s {name} {}", node.pid());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
    };
    take_over(signal("STOP"), signal("CONT"));
}
