//! The projector that follows the log.

use skald_core::GameId;
use skald_projections::rebuild;
use skald_store::Store;
use skald_testkit::Postgres;

use crate::location::{Location, tamper};
use crate::world::{
    Bot, Dump, assert_settles, dump, events, expected, play_round, project, settled, world,
};

on_both!(
    rows_follow_play_and_a_restart,
    every_fight_of_one_hero_in_one_batch_keeps_its_row,
    a_damaged_game_keeps_its_last_good_rows_and_stops_no_other,
);

async fn rows_follow_play_and_a_restart(location: &Location) {
    let store = location.open().await;
    let first = project(&store, None);
    let mut bots = world(&store, 2).await;
    assert_settles(&store).await;
    // On Postgres the second waits for the lease. On SQLite both run, and the cursor decides.
    let _second = project(&store, None);
    play_round(&mut bots).await;
    assert_settles(&store).await;
    drop(first);
    play_round(&mut bots).await;
    assert_settles(&store).await;
}

async fn every_fight_of_one_hero_in_one_batch_keeps_its_row(location: &Location) {
    let store = location.open().await;
    Bot::new(&store, "chores", 1).await.play(150).await;
    let _running = project(&store, None);
    assert_settles(&store).await;
    let rows = dump(&store).await;
    let over = rows.values().filter(|row| row[4]["actor"].is_string() && row[1] != "running");
    assert!(over.count() > 3, "more fights are over than there are heroes");
}

async fn a_damaged_game_keeps_its_last_good_rows_and_stops_no_other(location: &Location) {
    let store = location.open().await;
    let mut bots = world(&store, 2).await;
    let mut good = events(&store).await;
    let mut damage = async |number, body: &str| {
        let game = GameId::from_bits(number);
        let last_good = good.iter().rfind(|event| event.game == game).unwrap().version;
        bots[number as usize - 1].play(10).await;
        let sql = format!(
            "UPDATE log_records SET body = {body} WHERE version - events = {last_good} AND events > 0
             AND chain = (SELECT chain FROM log_games WHERE id = '{game}')"
        );
        tamper(&store, &sql).await;
    };
    damage(1, r#"replace(body, '"type":"', '"type":"Un')"#).await;
    damage(2, "'{'").await;
    let unknown = GameId::from_bits(3);
    tamper(&store, &format!("UPDATE log_games SET kind = 'chess' WHERE id = '{unknown}'")).await;
    good.retain(|event| event.game != unknown);

    // Of a kind that is not compiled in, only the `games` row can be written.
    let known = |mut rows: Dump| {
        assert_eq!(rows.remove(&format!("{unknown} game")).unwrap()[0], "chess");
        rows
    };
    let _running = project(&store, None);
    assert_eq!(known(settled(&store).await), expected(&good));
    let before = store.head().await.unwrap();
    play_round(&mut bots).await;
    let sound = GameId::from_bits(4);
    good.extend(
        events(&store).await.into_iter().filter(|e| e.position > before && e.game == sound),
    );
    assert_eq!(known(settled(&store).await), expected(&good));
    rebuild(&store, &skald_testkit::kinds(), |_, _| ()).await.unwrap();
    assert_eq!(known(dump(&store).await), expected(&good));
}

#[tokio::test]
async fn the_projector_outlasts_a_crash_of_postgres() {
    let mut server = Postgres::start();
    let store = Store::postgres(&server.url()).await.unwrap();
    let _running = project(&store, None);
    let mut bots = world(&store, 1).await;
    assert_settles(&store).await;
    server.restart();
    play_round(&mut bots).await;
    assert_settles(&store).await;
}
