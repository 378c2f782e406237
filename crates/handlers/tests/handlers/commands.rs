use futures_util::FutureExt;
use futures_util::future::join_all;
use serde_json::json;
use skald_core::Code;
use skald_store::sql::Statement;

use crate::node::{ADMIN, Node, note};

#[tokio::test]
async fn a_key_that_the_cache_has_forgotten_still_gives_the_first_answer() {
    let node = Node::sqlite().await;
    let game = node.game("real").await;
    let send = async |command, key: &str| node.send_as(ADMIN, game, command, Some(key), None).await;
    let (done, refused) = (send(note("a"), "a").await, send(json!({"type": "refuse"}), "r").await);
    for n in 0..40 {
        send(note("b"), &n.to_string()).await.unwrap();
    }
    assert_eq!(send(note("a"), "a").await, done);
    assert_eq!(send(json!({"type": "refuse"}), "r").await, refused);
    assert_eq!(send(note("other"), "0").await.unwrap_err().code, "key_reused");
    assert_eq!(node.state(game, None).await["notes"], 41);
}

#[tokio::test]
async fn a_used_key_is_answered_before_if_version_is_checked() {
    let node = Node::sqlite().await;
    let game = node.game("real").await;
    let first = node.send_as(ADMIN, game, note("a"), Some("k"), Some(1)).await.unwrap();
    let again = node.restarted();
    again.send_as(ADMIN, game, note("b"), Some("warm"), None).await.unwrap();
    assert_eq!(again.send_as(ADMIN, game, note("a"), Some("k"), Some(1)).await, Ok(first));
}

#[tokio::test]
async fn rules_that_panic_fail_one_command_and_leave_no_trace() {
    let node = Node::sqlite().await;
    let game = node.game("real").await;
    let problem = node.send(game, json!({"type": "panic"})).await.unwrap_err();
    assert_eq!((problem.status, &*problem.code), (500, "game_broken"));
    assert_eq!(node.state(game, None).await["notes"], 0);
    assert_eq!(node.send(game, note("a")).await.unwrap().version, 2);
}

#[tokio::test]
async fn a_game_with_a_damaged_record_fails_alone() {
    let node = Node::sqlite().await;
    let (damaged, sound) = (node.game("real").await, node.game("real").await);
    node.send(damaged, note("a")).await.unwrap();
    let damage = Statement::guard("UPDATE log_records SET body = '{' WHERE seq = 2", Vec::new());
    assert!(node.store.transact(vec![damage]).await.unwrap());
    let again = node.restarted();
    assert_eq!(again.send(damaged, note("b")).await.unwrap_err().code, "game_broken");
    assert_eq!(again.send(sound, note("b")).await.unwrap().version, 2);
}

#[tokio::test]
async fn a_command_whose_client_went_away_is_finished() {
    let node = Node::sqlite().await;
    let game = node.game("real").await;
    assert!(node.send(game, note("a")).now_or_never().is_none());
    node.handlers.drain().await;
    assert_eq!(node.state(game, None).await["notes"], 1);
}

#[tokio::test]
async fn any_version_of_a_long_game_reads_the_same_through_its_snapshots() {
    let node = Node::sqlite().await;
    let game = node.game("real").await;
    for _ in 0..12 {
        node.send(game, json!({"type": "note", "text": "x".repeat(9000), "times": 3}))
            .await
            .unwrap();
    }
    node.handlers.drain().await;
    let snapshots = node.store.query("SELECT seq FROM log_snapshots", Vec::new()).await.unwrap();
    assert_eq!(snapshots.len(), 3);
    for version in 1..=37 {
        assert_eq!(node.state(game, Some(version)).await["notes"], version - 1);
    }
}

#[tokio::test]
async fn nodes_with_stale_caches_never_answer_wrongly() {
    let nodes = Node::pair().await;
    let game = nodes[0].game("real").await;
    let answers = join_all((0..40).map(|n| nodes[n % 2].send(game, note("a")))).await;
    let mut versions: Vec<_> = answers.into_iter().map(|answer| answer.unwrap().version).collect();
    versions.sort_unstable();
    assert_eq!(versions, Vec::from_iter(2..=41));

    let fresh = nodes[0].restarted();
    fresh.state(game, None).await;
    nodes[1].send(game, note("a")).await.unwrap();
    assert_eq!(fresh.send_as(ADMIN, game, note("a"), None, Some(42)).await.unwrap().version, 43);
    assert_eq!(nodes[1].state(game, None).await["notes"], 42);
}

#[tokio::test]
async fn a_token_revoked_on_one_node_writes_nothing_on_another() {
    let [one, other] = Node::pair().await;
    let game = one.game("real").await;
    let ((revoked, issued), (kept, _)) = (one.player(game).await, one.player(game).await);
    other.handlers.revoke_token(ADMIN, game, issued.id.as_str(), Default::default()).await.unwrap();
    let problem = one.send_as(&revoked, game, note("a"), None, None).await.unwrap_err();
    assert_eq!(problem.code, "unauthorized");
    assert_eq!(one.send_as(&kept, game, note("a"), None, None).await.unwrap().version, 2);
}

#[tokio::test]
async fn a_token_revoked_on_another_node_is_unauthorized_before_its_command_is_invalid() {
    let [here, there] = Node::pair().await;
    let game = here.game("manual").await;
    for (body, fault) in [
        ("{", Code::Invalid),
        (r#"{"type": "nonsense"}"#, Code::Invalid),
        (r#"{"type": "advance_clock", "ms": 1}"#, Code::Forbidden),
    ] {
        let (ada, issued) = here.player(game).await;
        let send =
            async || here.handlers.command(&ada, game, body.as_bytes(), Default::default()).await;
        assert!(send().await.unwrap_err().is(fault), "{body}");
        there
            .handlers
            .revoke_token(ADMIN, game, issued.id.as_str(), Default::default())
            .await
            .unwrap();
        assert!(send().await.unwrap_err().is(Code::Unauthorized), "{body}");
    }
}
