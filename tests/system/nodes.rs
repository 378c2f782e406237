//! Several processes on one Postgres.

use skald_testkit::{Nats, Postgres, Server, eventually};

use crate::fixtures::crowd::race;
use crate::fixtures::games::{grant, household, mira, start_fight, versions};
use crate::fixtures::jetstream::messages;
use crate::fixtures::servers::skald;

fn two_nodes() -> [Server; 2] {
    let database = Postgres::shared_database();
    [(); 2].map(|()| skald().on_postgres(&database).serve())
}

#[test]
fn two_nodes_write_one_history_and_each_reads_the_others_writes() {
    let nodes = two_nodes();
    let game = household(&nodes[0]).game;
    let seats = nodes.each_ref().map(|node| node.admin().for_game(&game));
    let stream = seats[0].follow(0);
    race(4, |n| {
        for _ in 0..10 {
            let written = seats[n % 2].ok(grant())["version"].as_u64().unwrap();
            assert!(seats[1 - n % 2].version() >= written);
        }
    });
    assert_eq!(seats.each_ref().map(|seat| mira(seat)["ap"].take()), [40, 40]);
    assert_eq!(versions(stream.take(42)), Vec::from_iter(1..=42));
}

#[test]
fn a_key_used_on_one_node_is_used_on_all() {
    let nodes = two_nodes();
    let home = household(&nodes[0]);
    let send =
        |n: usize| nodes[n % 2].admin().for_game(&home.game).command(&grant()).key("k").send();
    assert!(race(8, send).iter().all(|answer| answer.ok()["version"] == 3));
    assert_eq!(mira(&home)["ap"], 1);
}

#[test]
fn a_token_revoked_on_one_node_loses_its_streams_on_another() {
    let [here, there] = two_nodes();
    let home = household(&here);
    let watcher = home.spectator();
    let far = there.guest().with_token(watcher.client.token()).for_game(&home.game);
    let (mut stream, socket) = (far.follow(2), far.socket(""));
    home.revoke(&watcher).expect(204);
    assert_eq!(stream.next(), None);
    assert!(socket.closed().0.contains("unauthorized"));
    far.get("").problem(401, "unauthorized");
}

#[test]
fn each_role_can_have_a_process_of_its_own() {
    let (database, nats) = (Postgres::shared_database(), Nats::start());
    let node = skald().on_postgres(&database).flag("--nats", nats.url());
    let [gateway, others @ ..] = ["gateway", "handlers", "relay", "projections"]
        .map(|role| node.clone().flag("--roles", role).serve());
    household(&gateway).ok(start_fight());

    assert_eq!(messages(&nats, 3)[2].event["type"], "skald.chores.FightStarted");
    eventually("the fight's row", || {
        (Postgres::sql(&database, "SELECT status FROM fights") == "running").then_some(())
    });
    for other in others {
        other.guest().get("/healthz").expect(200);
        other.admin().get("/v1/games").problem(404, "not_found");
    }
}
