//! Appending, each of its checks, and reading records back.

use futures_util::future::join_all;
use skald_core::{Sender, Seq, Version};
use skald_store::{Append, Offset};
use skald_testkit::gm;

use crate::location::{Location, tamper};
use crate::tally::{Played, key};

on_both!(
    records_come_back_as_they_were_written,
    a_refusal_is_stored_and_takes_no_position,
    an_append_must_follow_the_last_record,
    of_rivals_for_one_place_exactly_one_is_stored,
    a_key_is_used_once_for_each_token,
    an_append_wakes_a_game_and_fails_on_one_that_is_gone,
);

async fn records_come_back_as_they_were_written(location: &Location) {
    let store = location.open().await;
    let mut played = Played::new(&store, 1).await;
    played.count(&[2, 0, 1], 0).await;
    let (chain, all) = (played.game.chain, &played.records);
    assert_eq!(played.stored().await.end, Offset { version: Version::new(4), seq: Seq::new(4) });

    let texts: Vec<_> = all.iter().map(|hashed| (hashed.into(), hashed.text.clone())).collect();
    assert_eq!(store.texts(chain, Offset::default(), 9).await.unwrap(), texts);
    assert_eq!(store.texts(chain, texts[1].0, 1).await.unwrap(), texts[2..3]);
    assert_eq!(
        store.eventful(chain, Version::new(2), 9).await.unwrap(),
        [(&all[1]).into(), (&all[3]).into()]
    );
    assert_eq!(store.before(chain, texts[3].0, 2).await.unwrap(), [all[2].clone(), all[1].clone()]);
}

async fn a_refusal_is_stored_and_takes_no_position(location: &Location) {
    let mut played = Played::new(&location.open().await, 1).await;
    played.count(&[0], 0).await;
    assert_eq!(played.stored().await.end, Offset { version: Version::new(1), seq: Seq::new(2) });
    assert_eq!(played.store.head().await.unwrap(), 1);
}

async fn an_append_must_follow_the_last_record(location: &Location) {
    let mut played = Played::new(&location.open().await, 1).await;
    let (second, third) = ([played.write(1, 0)], [played.write(1, 0)]);
    assert!(!played.append(&third).await);
    assert!(played.append(&second).await);
    assert!(!played.append(&second).await);
    assert_eq!(played.store.head().await.unwrap(), 2);
}

async fn of_rivals_for_one_place_exactly_one_is_stored(location: &Location) {
    let store = location.open().await;
    let (mut played, mut bystander) = (Played::new(&store, 1).await, Played::new(&store, 2).await);
    let record = [played.write(3, 0)];
    let rivals = join_all((0..8).map(|_| played.append(&record)));
    let (stored, ()) = tokio::join!(rivals, bystander.count(&[1], 0));
    assert_eq!(stored.iter().filter(|stored| **stored).count(), 1);
    assert_eq!(store.head().await.unwrap(), 6);
}

async fn a_key_is_used_once_for_each_token(location: &Location) {
    let (store, key) = (location.open().await, key("k"));
    let mut played = Played::create(&store, 1, Some(&key)).await.unwrap();
    let chain = played.game.chain;
    for by in [Sender::ADMIN, Sender { token: "t".parse().ok(), ..gm() }] {
        assert_eq!(store.keyed(chain, by.token.as_ref(), &key).await.unwrap(), None);
        let record = [played.write_keyed(&by, &key)];
        assert!(played.append(&record).await);
        assert_eq!(store.keyed(chain, by.token.as_ref(), &key).await.unwrap().as_slice(), record);
    }
    let again = [played.write(1, 0), played.write_keyed(&Sender::ADMIN, &key)];
    assert!(!played.append(&again).await);
    assert_eq!(played.stored().await.end.seq, 3);
}

async fn an_append_wakes_a_game_and_fails_on_one_that_is_gone(location: &Location) {
    let store = location.open().await;
    let mut played = Played::new(&store, 1).await;
    tamper(&store, "UPDATE log_games SET asleep = 1").await;
    played.count(&[1], 0).await;
    assert_eq!(played.stored().await.activity, skald_core::Activity::Awake);

    let record = [played.write(1, 0)];
    assert!(!store.append(Append { epoch: 1, ..played.appending(&record) }).await.unwrap());
    tamper(&store, "DELETE FROM log_games").await;
    assert!(!played.append(&record).await);
}
