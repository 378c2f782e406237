//! Making the tables anew.

use skald_projections::rebuild;
use skald_store::Cursor;
use skald_testkit::Postgres;

use crate::location::{Location, tamper};
use crate::world::{assert_settles, dump, events, expected, play_round, project, world};

on_both!(
    a_rebuild_mends_any_damage_to_the_tables,
    a_projector_that_was_ahead_of_the_log_goes_on_after_a_rebuild,
    a_rebuild_that_is_cut_short_changes_nothing,
    a_rebuild_runs_beside_play_and_a_projector,
);

async fn a_rebuild_mends_any_damage_to_the_tables(location: &Location) {
    let store = location.open().await;
    assert_eq!(rebuild(&store, &skald_testkit::kinds(), |_, _| ()).await.unwrap(), 0);
    world(&store, 2).await;
    let (head, rows) = (store.head().await.unwrap(), expected(&events(&store).await));
    for damage in [
        "UPDATE log_cursors SET position = 999999",
        "DELETE FROM difficulty",
        "UPDATE fights SET fight = fight || '?'",
    ] {
        tamper(&store, damage).await;
        let mut heard = Vec::new();
        assert_eq!(
            rebuild(&store, &skald_testkit::kinds(), |done, all| heard.push((done, all)))
                .await
                .unwrap(),
            head
        );
        assert_eq!(heard, [(skald_core::Position::ZERO, head), (head, head)]);
        assert_eq!(dump(&store).await, rows);
        assert_eq!(store.cursor(Cursor::Projections).await.unwrap(), head);
    }
}

async fn a_projector_that_was_ahead_of_the_log_goes_on_after_a_rebuild(location: &Location) {
    let store = location.open().await;
    tamper(&store, "UPDATE log_cursors SET position = 999999").await;
    let _running = project(&store, None);
    let mut bots = world(&store, 1).await;
    rebuild(&store, &skald_testkit::kinds(), |_, _| ()).await.unwrap();
    play_round(&mut bots).await;
    assert_settles(&store).await;
}

async fn a_rebuild_that_is_cut_short_changes_nothing(location: &Location) {
    let store = location.open().await;
    let mut bots = world(&store, 1).await;
    rebuild(&store, &skald_testkit::kinds(), |_, _| ()).await.unwrap();
    let before = dump(&store).await;
    play_round(&mut bots).await;

    let own = store.clone();
    let die = |done, _| assert_eq!(done, 0, "cut short, as this test means it to be");
    assert!(
        tokio::spawn(async move { rebuild(&own, &skald_testkit::kinds(), die).await })
            .await
            .unwrap_err()
            .is_panic()
    );
    assert_eq!(dump(&store).await, before);
    rebuild(&store, &skald_testkit::kinds(), |_, _| ()).await.unwrap();
    assert_settles(&store).await;
}

async fn a_rebuild_runs_beside_play_and_a_projector(location: &Location) {
    let store = location.open().await;
    let _running = project(&store, None);
    let mut bots = world(&store, 1).await;
    assert_settles(&store).await;
    let working = async {
        for _ in 0..4 {
            let kinds = skald_testkit::kinds();
            tokio::join!(play_round(&mut bots), rebuild(&store, &kinds, |_, _| ())).1.unwrap();
        }
    };
    let reading = async {
        let (sql, mut before) = ("SELECT count(*), CAST(sum(version) AS BIGINT) FROM games", 0);
        loop {
            let mut row = store.query(sql, Vec::new()).await.unwrap().remove(0);
            let (games, versions): (u64, u64) = (row.take().unwrap(), row.take().unwrap());
            assert!(games == 4 && versions >= before, "a reader saw the tables go back");
            before = versions;
        }
    };
    tokio::select! {
        () = working => {}
        () = reading => {}
    }
    assert_settles(&store).await;
}

#[tokio::test]
async fn a_second_rebuild_is_refused() {
    let store = Location::postgres().open().await;
    let _first = store.lease("rebuild").await.unwrap();
    let refused =
        rebuild(&store, &skald_testkit::kinds(), |_, _| ()).await.unwrap_err().to_string();
    assert!(refused.contains("another rebuild"), "{refused}");
}

#[tokio::test]
async fn views_on_the_tables_outlast_a_rebuild() {
    let url = Postgres::shared_database();
    let store = Location::Postgres(url.clone()).open().await;
    world(&store, 0).await;
    Postgres::sql(&url, "CREATE VIEW mine AS SELECT breakdown->>'edition' FROM difficulty");
    rebuild(&store, &skald_testkit::kinds(), |_, _| ()).await.unwrap();
    assert_eq!(Postgres::sql(&url, "SELECT * FROM mine"), "2024\n2024");
}
