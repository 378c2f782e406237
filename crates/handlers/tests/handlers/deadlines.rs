use serde_json::json;
use skald_core::Version;
use skald_handlers::ReadEvents;
use skald_store::wall_clock;
use tokio_util::sync::CancellationToken;

use crate::node::{ADMIN, Node, note, soon, versions};

fn run_deadlines(node: &Node) {
    tokio::spawn(node.handlers.clone().run_deadlines(CancellationToken::new()));
}

#[tokio::test]
async fn a_new_deadline_wakes_a_ticker_that_waits_for_a_later_one() {
    let node = Node::sqlite().await;
    run_deadlines(&node);
    let (slow, quick) = (node.game("real").await, node.game("real").await);
    node.send(slow, json!({"type": "set", "ms": 3_600_000})).await.unwrap();
    let set = node.send(quick, json!({"type": "set", "ms": 20})).await.unwrap();
    let mut stream = node.handlers.subscribe(ADMIN, quick, Some(Version::new(2))).await.unwrap();
    let rang = soon(stream.next()).await.unwrap().remove(0);
    assert_eq!(rang.name, "Rang");
    assert!(rang.at.since(set.events[0].at).get() >= 20);
    assert_eq!(node.state(slow, None).await["rings"], 0);
}

#[tokio::test]
async fn a_deadline_missed_in_an_outage_fires_once_and_is_not_backdated() {
    let node = Node::sqlite().await;
    let game = node.game("real").await;
    node.send(game, json!({"type": "set", "ms": 0})).await.unwrap();
    let (again, back) = (node.restarted(), wall_clock());
    let mut stream = again.handlers.subscribe(ADMIN, game, Some(Version::new(2))).await.unwrap();
    run_deadlines(&again);
    assert!(soon(stream.next()).await.unwrap()[0].at >= back);
    assert_eq!(again.store.deadlines(9).await.unwrap(), []);
}

#[tokio::test]
async fn a_due_deadline_is_settled_before_if_version_and_is_not_in_the_answer() {
    let node = Node::sqlite().await;
    let game = node.game("real").await;
    node.send(game, json!({"type": "set", "ms": 0})).await.unwrap();
    let stale = node.send_as(ADMIN, game, note("a"), None, Some(2)).await.unwrap_err();
    assert_eq!((stale.status, &stale.extra["version"]), (412, &json!(3)));
    node.send(game, json!({"type": "set", "ms": 0})).await.unwrap();
    let answer = node.send(game, note("a")).await.unwrap();
    assert_eq!((answer.version.get(), answer.events.len()), (6, 1));
}

#[tokio::test]
async fn of_two_nodes_one_fires_each_deadline() {
    let nodes = Node::pair().await;
    nodes.iter().for_each(run_deadlines);
    for _ in 0..5 {
        let game = nodes[0].game("real").await;
        nodes[0].send(game, json!({"type": "set", "ms": 60})).await.unwrap();
        let mut stream =
            nodes[1].handlers.subscribe(ADMIN, game, Some(Version::new(2))).await.unwrap();
        assert_eq!(versions(&mut stream, 3).await, [3]);
        assert_eq!(nodes[0].send(game, note("a")).await.unwrap().version, 4);
    }
}

#[tokio::test]
async fn a_manual_clock_stops_at_a_thousand_deadlines_and_no_more() {
    let node = Node::sqlite().await;
    let game = node.game("manual").await;
    node.send(game, json!({"type": "set", "ms": 10, "again": 10})).await.unwrap();
    let advance = async |node: &Node, ms: u64| {
        node.send_as(ADMIN, game, json!({"type": "advance_clock", "ms": ms}), Some("k"), None).await
    };
    let too_far = advance(&node, 10_010).await.unwrap_err();
    assert_eq!(
        too_far.detail,
        "`ms` 10010 would pass more than 1000 deadlines. Advance by at most 10009."
    );
    let page = node.handlers.events(ADMIN, game, ReadEvents::default()).await.unwrap();
    assert_eq!(page.next, 2);

    let answer = advance(&node, 10_000).await.unwrap();
    assert_eq!((answer.version.get(), answer.events.len()), (1002, 1000));
    assert_eq!(advance(&node.restarted(), 10_000).await, Ok(answer));
}
