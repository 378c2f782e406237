//! No statement on a hot path reads a whole chain or table.

use skald_core::{Position, Sender, Seq, Version};
use skald_store::sql::{Cell, Statement};
use skald_store::{Offset, Store, cells};
use skald_testkit::Postgres;

use crate::location::{Location, eventually};
use crate::tally::{Played, key, tally};

/// Rows that the other connections to the database have read, once they have all closed.
async fn rows_read(url: &str) -> u64 {
    let others = "SELECT count(*) FROM pg_stat_activity
                  WHERE datname = current_database() AND application_name = 'skald'";
    eventually("the store to close", async || (Postgres::sql(url, others) == "0").then_some(()))
        .await;
    let read = "SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables)
                     + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes)";
    Postgres::sql(url, read).parse().unwrap()
}

async fn use_every_hot_statement(played: &mut Played, round: u32) {
    let (store, chain) = (played.store.clone(), played.game.chain);
    let (middle, key) =
        (Offset { version: Version::new(2000), seq: Seq::new(2000) }, key(&round.to_string()));
    let record = [played.write_keyed(&Sender::ADMIN, &key)];
    assert!(played.append(&record).await);
    assert!(store.keyed(chain, None, &key).await.unwrap().is_some());
    assert_eq!(store.feed(Position::new(2000), 10).await.unwrap().events.len(), 10);
    assert_eq!(store.texts(chain, middle, 10).await.unwrap().len(), 10);
    assert_eq!(store.before(chain, middle, 10).await.unwrap().len(), 10);
    assert_eq!(store.eventful(chain, middle.version, 10).await.unwrap().len(), 10);
    assert!(store.load(&tally(), chain, Some(Version::new(1))).await.unwrap().is_some());
    assert_eq!(store.games(&[played.game.id]).await.unwrap().len(), 1);
    assert_eq!(store.list(Some("other"), None, 10).await.unwrap().len(), 10);
    assert_eq!(store.deadlines(10).await.unwrap().len(), 10);
}

/// The statistics say that every chain is short and the feed empty; then one game grows long.
#[tokio::test]
async fn postgres_reads_few_rows_even_when_its_statistics_mislead() {
    const ROUNDS: u32 = 8;
    let url = Postgres::shared_database();
    let store = Store::postgres(&url).await.unwrap();
    Postgres::sql(
        &url,
        "ALTER TABLE log_records SET (autovacuum_enabled = off);
         INSERT INTO log_games SELECT gen_random_uuid(), 'other', NULL, n, 1, 1, 0, '', 0, n, NULL
             FROM generate_series(1, 4000) n;
         INSERT INTO log_records SELECT n % 4000, n, n, 1, NULL, '' FROM generate_series(1, 20000) n;
         ANALYZE",
    );
    let mut played = Played::new(&store, 1).await;
    played.count(&[1; 4000], 0).await;
    let elsewhere = Location::sqlite();
    played.store = elsewhere.open().await;
    drop(store);
    let before = rows_read(&url).await;

    let store = Store::postgres(&url).await.unwrap();
    let elsewhere = std::mem::replace(&mut played.store, store);
    // Past five uses, Postgres may switch a statement to its generic plan.
    for round in 0..ROUNDS {
        use_every_hot_statement(&mut played, round).await;
    }
    played.store = elsewhere;
    let each_round = (rows_read(&url).await - before) / u64::from(ROUNDS);
    assert!((60..200).contains(&each_round), "{each_round} rows a round");
}

async fn plan(store: &Store, explain: &'static str, cells: Vec<Cell>) -> String {
    let mut plan = String::new();
    for mut row in store.query(explain, cells).await.unwrap() {
        (0..3).for_each(|_| drop(row.take::<i64>()));
        plan += &(row.take::<String>().unwrap() + "\n");
    }
    plan
}

/// SQLite keeps no statistics here, so its plan is the same for any number of rows.
#[tokio::test]
async fn sqlite_walks_the_feed_in_order_and_looks_records_up() {
    let location = Location::sqlite();
    let explain = concat!("EXPLAIN QUERY PLAN ", include_str!("../../src/sqlite/feed.sql"));
    let plan = plan(&location.open().await, explain, cells![0i64, 9i64, 9i64]).await;
    assert!(plan.contains("(chain=? AND version>? AND version<?)"), "{plan}");
    assert!(!plan.contains("SCAN") && !plan.contains("B-TREE"), "{plan}");
}

/// Thirty of one game's events, with 20,000 of other games' between each ten, all indexed.
async fn among_others(store: &Store) -> Played {
    let others =
        "WITH RECURSIVE other (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM other WHERE n < 20000)
                  INSERT INTO log_feed (position, game, version, events, bytes, imported)
                  SELECT position + n, 'other ' || (n % 100), 1, 1, 0, 0 FROM other, log_head";
    let mut played = Played::new(store, 1).await;
    for _ in 0..3 {
        let fill = [others, "UPDATE log_head SET position = position + 20000"];
        let fill = fill.map(|sql| Statement::new(sql, Vec::new()));
        assert!(store.transact(fill.into()).await.unwrap());
        played.count(&[1; 10], 0).await;
    }
    store.index_feed().await.unwrap();
    played
}

#[tokio::test]
async fn postgres_reads_one_games_feed_without_the_rows_of_others() {
    const ROUNDS: u64 = 8;
    let url = Postgres::shared_database();
    let game = among_others(&Store::postgres(&url).await.unwrap()).await.game.id;
    let before = rows_read(&url).await;

    let store = Store::postgres(&url).await.unwrap();
    for _ in 0..ROUNDS {
        assert_eq!(store.game_feed(game, Position::ZERO, 100).await.unwrap().events.len(), 31);
    }
    drop(store);
    let each_round = (rows_read(&url).await - before) / ROUNDS;
    assert!((31..200).contains(&each_round), "{each_round} rows a round");
}

#[tokio::test]
async fn sqlite_finds_one_games_feed_by_its_index() {
    let location = Location::sqlite();
    let store = location.open().await;
    let game = among_others(&store).await.game.id;
    assert_eq!(store.game_feed(game, Position::ZERO, 100).await.unwrap().events.len(), 31);

    let explain = concat!("EXPLAIN QUERY PLAN ", include_str!("../../src/sqlite/game_runs.sql"));
    let plan = plan(&store, explain, cells![game, 0i64, 9i64, 9i64]).await;
    assert!(plan.contains("(game=? AND position>? AND position<?)"), "{plan}");
    assert!(!plan.contains("SCAN") && !plan.contains("B-TREE"), "{plan}");
}
