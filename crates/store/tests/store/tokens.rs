//! Tokens, and the epochs that end with their revocation.

use skald_core::{GameId, Hash, Id, Sender};
use skald_store::{Grant, MAX_TOKENS, Terms};
use skald_testkit::player;

use crate::location::{Location, tamper};
use crate::tally::Played;

on_both!(revoking_a_token_ends_its_epoch, a_token_needs_a_game_with_room_for_it);

fn token(game: GameId, id: &str) -> (Id, Hash, Grant) {
    let sender = Sender { token: id.parse().ok(), ..player("ada") };
    (id.parse().unwrap(), Hash::of(id), Grant::new(game, sender))
}

async fn revoking_a_token_ends_its_epoch(location: &Location) {
    let store = location.open().await;
    let (mut played, other) = (Played::new(&store, 1).await, Played::new(&store, 2).await);
    let game = played.game.id;
    let granted =
        async |digest| store.granted(digest).await.unwrap().map(|found| (found.grant, found.epoch));
    let [(id, digest, grant), (_, kept, kept_grant)] = ["a", "b"].map(|id| token(game, id));
    assert!(store.grant(digest, &grant, &Terms::default()).await.unwrap());
    assert!(store.grant(kept, &kept_grant, &Terms::default()).await.unwrap());
    assert!(!store.revoke(other.game.id, id.clone(), false).await.unwrap());
    assert_eq!(granted(digest).await, Some((grant, 0)));

    assert!(store.revoke(game, id.clone(), false).await.unwrap());
    assert!(!store.revoke(game, id, false).await.unwrap());
    assert_eq!(store.granted(digest).await.unwrap(), None);
    assert_eq!(granted(kept).await, Some((kept_grant, 1)));
    let record = [played.write(1, 0)];
    assert!(!played.append(&record).await);
    played.game = played.stored().await;
    assert!(played.append(&record).await);
}

async fn a_token_needs_a_game_with_room_for_it(location: &Location) {
    let (store, game) = (location.open().await, GameId::from_bits(1));
    let grant = async |id| {
        let (_, digest, grant) = token(game, id);
        store.grant(digest, &grant, &Terms::default()).await.unwrap()
    };
    assert!(!grant("early").await);
    Played::new(&store, 1).await;
    let bytes = if store.is_shared() { "BYTEA" } else { "BLOB" };
    let fill = format!(
        "INSERT INTO log_tokens (digest, game, id, role, actor)
         WITH RECURSIVE c (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM c WHERE n < {MAX_TOKENS})
         SELECT CAST('t' || n AS {bytes}), '{game}', 't' || n, 'gm', NULL FROM c"
    );
    tamper(&store, &fill).await;
    assert!(grant("last").await);
    assert!(!grant("late").await);
}
