use serde_json::json;
use skald_core::{Int, Version};
use skald_handlers::ReadEvents;

use crate::node::{ADMIN, Node, note, soon, versions};

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn history_runs_into_live_events_with_no_gap_and_no_repeat() {
    let ([one, other], alone) = (Node::pair().await, Node::sqlite().await);
    for (writer, reader) in [(&alone, &alone), (&one, &other)] {
        let game = writer.game("real").await;
        let write = async |records| {
            for n in 0..records {
                let text = "x".repeat(n * n);
                writer.send(game, json!({"type": "note", "text": text, "times": 2})).await.unwrap();
            }
        };
        write(50).await;
        let mut quick =
            reader.handlers.subscribe(ADMIN, game, Some(Version::new(2))).await.unwrap();
        let mut stalled =
            reader.handlers.subscribe(ADMIN, game, Some(Version::new(100))).await.unwrap();
        let (seen, ()) = tokio::join!(versions(&mut quick, 301), write(100));
        assert_eq!(seen, Vec::from_iter(3..=301));
        assert_eq!(versions(&mut stalled, 301).await, Vec::from_iter(101..=301));
    }
}

#[tokio::test]
async fn paging_and_streams_go_on_past_what_the_viewer_may_not_see() {
    let node = Node::sqlite().await;
    let game = node.game("real").await;
    let (ada, _) = node.player(game).await;
    node.send(game, json!({"type": "note", "text": "secret", "times": 200})).await.unwrap();
    node.send(game, json!({"type": "note", "text": "open", "times": 3})).await.unwrap();
    node.send(game, note("secret")).await.unwrap();
    let page = async |after| {
        let page = ReadEvents { actor: None, after: Some(after), limit: Some(Int::clamped(2)) };
        let page = node.handlers.events(&ada, game, page).await.unwrap();
        (Vec::from_iter(page.events.iter().map(|event| event.version.get())), page.next.get())
    };
    assert_eq!(page(Version::new(1)).await, (vec![202, 203], 203));
    assert_eq!(page(Version::new(203)).await, (vec![204], 205));
    assert_eq!(page(Version::new(205)).await, (vec![], 205));
    let mut stream = node.handlers.subscribe(&ada, game, Some(Version::ZERO)).await.unwrap();
    assert_eq!(versions(&mut stream, 204).await, [1, 202, 203, 204]);
}

#[tokio::test]
async fn revoking_a_token_ends_its_streams_on_every_node_and_no_others() {
    let [one, other] = Node::pair().await;
    let game = one.game("real").await;
    let ((revoked, issued), (kept, _)) = (one.player(game).await, other.player(game).await);
    let mut ending = [
        one.handlers.subscribe(&revoked, game, None).await.unwrap(),
        other.handlers.subscribe(&revoked, game, Some(Version::new(1))).await.unwrap(),
    ];
    let mut lasting = other.handlers.subscribe(&kept, game, Some(Version::new(1))).await.unwrap();
    one.handlers.revoke_token(ADMIN, game, issued.id.as_str(), Default::default()).await.unwrap();
    for stream in &mut ending {
        assert_eq!(soon(stream.next()).await.unwrap_err().code, "unauthorized");
    }
    one.send(game, note("a")).await.unwrap();
    assert_eq!(versions(&mut lasting, 2).await, [2]);
}

#[tokio::test]
async fn a_crowd_shares_one_rendering_and_no_secret() {
    let node = Node::sqlite().await;
    let game = node.game("manual").await;
    let (ada, _) = node.player(game).await;
    let follow =
        async |caller| node.handlers.subscribe(caller, game, Some(Version::FIRST)).await.unwrap();
    let (mut gm, mut crowd) = (follow(ADMIN).await, Vec::new());
    for _ in 0..50 {
        crowd.push(follow(&ada).await);
    }
    let waiting = futures_util::future::join_all(crowd.iter_mut().map(|stream| stream.next()));
    let (heard, ()) = tokio::join!(soon(waiting), async {
        node.send(game, note("secret")).await.unwrap();
        assert_eq!(versions(&mut gm, 2).await, [2]);
        node.send(game, note("open")).await.unwrap();
    });
    let heard = Vec::from_iter(heard.into_iter().flat_map(Result::unwrap));
    assert_eq!((heard.len(), heard[0].version.get()), (50, 3));
    assert!(heard.iter().all(|event| std::sync::Arc::ptr_eq(event, &heard[0])));
}
