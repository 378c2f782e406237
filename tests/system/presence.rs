//! Who has a stream open.

use serde_json::{Value, json};
use skald_testkit::{GameClient, MovableClock, Postgres, eventually};

use crate::fixtures::credentials::on_node;
use crate::fixtures::games::household;
use crate::fixtures::servers::{on_both_topologies, skald};

#[track_caller]
fn await_present(seat: &GameClient, actors: Value) {
    eventually(&format!("{actors} to be present"), || {
        (seat.get("/presence").ok()["present"] == actors).then_some(())
    });
}

#[test]
fn a_socket_is_told_of_each_player_who_comes_or_goes_on_any_node() {
    on_both_topologies(&skald(), |[here, there]| {
        let home = household(here);
        let mut watcher = home.spectator().socket("?presence=true");
        assert_eq!(watcher.answer(), json!({"present": []}));
        let noor = on_node(there, &home.player("noor")).socket("");
        assert_eq!(watcher.answer(), json!({"present": ["noor"]}));
        let mira = on_node(there, &home.player("mira")).follow(0);
        assert_eq!(watcher.answer(), json!({"present": ["mira", "noor"]}));
        drop(mira);
        assert_eq!(watcher.answer(), json!({"present": ["noor"]}));
        drop(noor);
        assert_eq!(watcher.answer(), json!({"present": []}));
        assert_eq!(home.version(), 2);
    });
}

#[test]
fn a_player_is_present_until_their_last_stream_closes() {
    on_both_topologies(&skald(), |[here, there]| {
        let home = household(here);
        let (mira, noor) = (home.player("mira"), home.player("noor"));
        let (_gm, _near) = (home.gm().socket(""), mira.socket(""));
        let far = [&mira, &noor].map(|seat| on_node(there, seat).socket(""));
        await_present(&home, json!(["mira", "noor"]));
        drop(far);
        await_present(&on_node(there, &home), json!(["mira"]));
        home.revoke(&mira).expect(204);
        await_present(&on_node(there, &home), json!([]));
    });
}

#[test]
fn a_stopped_nodes_players_leave_at_once_and_a_dead_nodes_within_a_minute() {
    let (node, clock) =
        (skald().on_postgres(&Postgres::shared_database()), MovableClock::default());
    let survivor = clock.drive(node.clone()).serve();
    let (mut stopped, mut dead, home) = (node.clone().serve(), node.serve(), household(&survivor));
    let _streams = [(&stopped, "mira"), (&dead, "noor")]
        .map(|(node, actor)| on_node(node, &home.player(actor)).follow(0));
    await_present(&home, json!(["mira", "noor"]));
    stopped.terminate();
    assert_eq!(home.get("/presence").ok()["present"], json!(["noor"]));
    dead.kill();
    clock.set("+60");
    assert_eq!(home.get("/presence").ok()["present"], json!([]));
}
