//! Listing fights, and asking how far the tables have come.

use serde_json::json;
use skald_core::{FightStatus, GameId, Int, Position};
use skald_projections::{FightRow, ListFights, Tables, rebuild};
use skald_store::Cursor;

use crate::location::{Location, tamper};
use crate::world::world;

on_both!(
    fights_come_in_pages_under_any_filter,
    a_cursor_from_elsewhere_is_invalid,
    progress_names_each_table_and_any_relay,
);

async fn pages(tables: &Tables, mut list: ListFights) -> Vec<Vec<FightRow>> {
    let mut pages = Vec::new();
    loop {
        let page = tables.fights(list.clone()).await.unwrap();
        pages.push(page.fights);
        let Some(next) = page.next else { return pages };
        list.cursor = Some(next);
    }
}

async fn fights_come_in_pages_under_any_filter(location: &Location) {
    let store = location.open().await;
    world(&store, 4).await;
    rebuild(&store, &skald_testkit::kinds(), |_, _| ()).await.unwrap();
    let tables = Tables::new(store.clone(), &skald_testkit::kinds());
    let all = pages(&tables, ListFights::default()).await.concat();
    assert!(all.len() > 5 && all.is_sorted_by_key(|row| (row.game, row.started_at)));
    for game in [None, Some(GameId::from_bits(1)), Some(GameId::from_bits(4))] {
        for (status, limit) in [(None, 1), (None, 2), (Some(FightStatus::Running), 1)] {
            let mut wanted = all.clone();
            wanted.retain(|row| game.is_none_or(|game| game == row.game));
            wanted.retain(|row| status.is_none_or(|status| status == row.status));
            let list = ListFights { game, status, limit: Some(Int::clamped(limit)), cursor: None };
            let mut given = pages(&tables, list).await;
            given.retain(|page| !(page.is_empty() && wanted.is_empty()));
            assert_eq!(given, wanted.chunks(limit as usize).collect::<Vec<_>>());
        }
    }

    tamper(&store, &format!("UPDATE fights SET state = '\"{}\"'", "x".repeat(1 << 20))).await;
    let large = pages(&tables, ListFights::default()).await;
    assert!(large.len() > 1);
    assert!(large.concat().iter().map(|row| &row.fight).eq(all.iter().map(|row| &row.fight)));
}

async fn a_cursor_from_elsewhere_is_invalid(location: &Location) {
    let tables = Tables::new(location.open().await, &skald_testkit::kinds());
    let (game, other) = (GameId::from_bits(1), GameId::from_bits(2));
    for cursor in [String::new(), "7".into(), format!("{game}.0.00"), format!("{other}.0.61")] {
        let list = ListFights { game: Some(game), cursor: Some(cursor), ..ListFights::default() };
        let problem = tables.fights(list).await.unwrap_err();
        assert!(problem.status == 400 && problem.detail.contains("`cursor`"), "{problem}");
    }
}

async fn progress_names_each_table_and_any_relay(location: &Location) {
    let store = location.open().await;
    world(&store, 0).await;
    store
        .transact(vec![
            Cursor::Projections.set(Position::new(3)),
            Cursor::Relay.set(Position::new(2)),
        ])
        .await
        .unwrap();
    let all = [("games", 3), ("fights", 3), ("difficulty", 3), ("relay", 2)]
        .map(|(name, position)| json!({"name": name, "position": position}));
    for (relays, listed) in [(true, &all[..]), (false, &all[..3])] {
        let tables = Tables::new(store.clone(), &skald_testkit::kinds());
        let progress = if relays { tables.with_relay() } else { tables }.progress().await.unwrap();
        assert_eq!(json!(progress), json!({"head": 4, "projections": listed}));
    }
}
