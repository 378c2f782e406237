//! Making games, listing them, and their deadlines.

use skald_core::{GameId, Timestamp};
use skald_store::Append;

use crate::location::Location;
use crate::tally::{Played, key};

on_both!(
    a_new_game_is_found_by_its_id_and_takes_one_position,
    a_key_or_an_id_makes_only_one_game,
    games_are_listed_in_pages_and_fetched_in_bulk,
    deadlines_come_earliest_first_and_survive_a_reopening,
);

async fn a_new_game_is_found_by_its_id_and_takes_one_position(location: &Location) {
    let store = location.open().await;
    assert_eq!(store.head().await.unwrap(), 0);
    let played = Played::new(&store, 1).await;
    assert_eq!(*store.watch_head().borrow(), 1);
    assert_eq!(played.stored().await, played.game);
    assert_eq!(store.game(GameId::from_bits(2)).await.unwrap(), None);
}

async fn a_key_or_an_id_makes_only_one_game(location: &Location) {
    let (store, key) = (location.open().await, key("it's $1"));
    let (one, two) =
        tokio::join!(Played::create(&store, 1, Some(&key)), Played::create(&store, 2, Some(&key)));
    let made = one.xor(two).unwrap();
    assert_eq!(
        store.game_made_with(&skald_core::Sender::ADMIN, &key).await.unwrap(),
        Some(made.game)
    );
    Played::new(&store, 3).await;
    assert!(Played::create(&store, 3, None).await.is_none());
    assert_eq!(store.head().await.unwrap(), 2);
}

async fn games_are_listed_in_pages_and_fetched_in_bulk(location: &Location) {
    let store = location.open().await;
    for number in [150, 1, 20] {
        Played::new(&store, number).await;
    }
    let ids = [1, 20, 150].map(GameId::from_bits);
    let first = store.list(None, None, 2).await.unwrap();
    assert_eq!(first.iter().map(|game| game.id).collect::<Vec<_>>(), ids[..2]);
    assert_eq!(first[0].name.as_deref(), Some("Sheep 🐑 $1"));
    let rest = store.list(Some("tally"), Some(ids[1]), 2).await.unwrap();
    assert_eq!(rest.iter().map(|game| game.id).collect::<Vec<_>>(), ids[2..]);
    assert_eq!(store.list(Some("other"), None, 2).await.unwrap(), []);

    let asked: Vec<_> = (0..250).map(GameId::from_bits).collect();
    let mut found: Vec<_> = store.games(&asked).await.unwrap().iter().map(|g| g.id).collect();
    found.sort();
    assert_eq!(found, ids);
}

async fn deadlines_come_earliest_first_and_survive_a_reopening(location: &Location) {
    let (at, id) = (Timestamp::from_unix_ms, GameId::from_bits);
    let store = location.open().await;
    for (number, deadlines) in
        [(1, [None, Some(30)]), (2, [Some(9), Some(20)]), (3, [Some(5), None])]
    {
        let mut played = Played::new(&store, number).await;
        for deadline in deadlines {
            let records = [played.write(1, 0)];
            let append = Append { deadline: deadline.map(at), ..played.appending(&records) };
            assert!(store.append(append).await.unwrap());
        }
    }
    drop(store);

    let store = location.open().await;
    assert_eq!(*store.watch_head().borrow(), 9);
    assert_eq!(store.deadlines(9).await.unwrap(), [(id(2), at(20)), (id(1), at(30))]);
    store.defer(id(2), at(20), at(40)).await.unwrap();
    store.defer(id(1), at(29), at(50)).await.unwrap();
    assert_eq!(store.deadlines(1).await.unwrap(), [(id(1), at(30))]);
}
