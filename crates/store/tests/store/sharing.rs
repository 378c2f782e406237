//! Who may use a store at one time, and what an outage does.

use skald_core::Problem;
use skald_store::Store;
use skald_testkit::{Postgres, TEST_TIMEOUT};

use crate::location::{Location, eventually};
use crate::tally::Played;

#[tokio::test]
async fn a_folder_serves_one_store_at_a_time_which_has_every_lease() {
    let location = Location::sqlite();
    let store = location.open().await;
    let refused = location.try_open().await.err().unwrap().to_string();
    assert!(refused.contains("another Skald process"), "{refused}");
    assert!(store.lease("job").await.unwrap().is_some());
    drop(store);
    assert!(!location.open().await.is_shared());
}

#[tokio::test]
async fn a_lease_has_one_holder_until_it_is_dropped() {
    let location = Location::postgres();
    let (one, two) = (location.open().await, location.open().await);
    let lease = one.lease("job").await.unwrap().unwrap();
    assert!(two.lease("job").await.unwrap().is_none());
    assert!(two.lease("other job").await.unwrap().is_some());
    drop(lease);
    eventually("the lease", async || two.lease("job").await.unwrap()).await;
}

#[tokio::test]
async fn a_crash_of_postgres_ends_leases_and_loses_no_answered_write() {
    let mut server = Postgres::start();
    let store = Store::postgres(&server.url()).await.unwrap();
    let lease = store.lease("job").await.unwrap().unwrap();
    let mut played = Played::new(&store, 1).await;
    played.count(&[2], 0).await;

    server.kill();
    tokio::time::timeout(TEST_TIMEOUT, lease.lost()).await.unwrap();
    let record = [played.write(1, 0)];
    let away = store.append(played.appending(&record)).await.unwrap_err();
    assert_eq!(Problem::from(away).status, 503);

    server.restart();
    let retry = async || store.append(played.appending(&record)).await.ok();
    assert!(eventually("the append", retry).await);
    assert_eq!(eventually("the head", async || store.head().await.ok()).await, 4);
}
