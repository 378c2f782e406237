//! An empty database of either sort, and the way to run a case on both.

use skald_store::sql::Statement;
use skald_store::{Result, Store};
use skald_testkit::{Postgres, TEST_TIMEOUT};
use tempfile::TempDir;

pub(crate) enum Location {
    Sqlite(TempDir),
    Postgres(String),
}

impl Location {
    pub(crate) fn sqlite() -> Self {
        Self::Sqlite(TempDir::new().unwrap())
    }

    pub(crate) fn postgres() -> Self {
        Self::Postgres(Postgres::shared_database())
    }

    pub(crate) async fn try_open(&self) -> Result<Store> {
        match self {
            Self::Sqlite(folder) => Store::sqlite(folder.path()).await,
            Self::Postgres(url) => Store::postgres(url).await,
        }
    }

    pub(crate) async fn open(&self) -> Store {
        self.try_open().await.unwrap()
    }
}

/// Changes the tables behind the store's back.
pub(crate) async fn tamper(store: &Store, sql: &str) {
    let changed = store.transact(vec![Statement::guard(sql.to_owned(), Vec::new())]).await;
    assert!(changed.unwrap(), "{sql} changed nothing");
}

/// Asks `probe` until it has a value.
pub(crate) async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let mut turns = tokio::time::interval(std::time::Duration::from_millis(10));
    let asking = async {
        loop {
            turns.tick().await;
            if let Some(value) = probe().await {
                return value;
            }
        }
    };
    let answer = tokio::time::timeout(TEST_TIMEOUT, asking).await;
    answer.unwrap_or_else(|_| panic!("waited in vain for {what}"))
}

/// Makes two tests of each `async fn(&Location)` that is named.
macro_rules! on_both {
    ($($case:ident),* $(,)?) => {$(
        mod $case {
            #[tokio::test]
            async fn on_sqlite() {
                super::$case(&crate::location::Location::sqlite()).await;
            }

            #[tokio::test]
            async fn on_postgres() {
                super::$case(&crate::location::Location::postgres()).await;
            }
        }
    )*};
}
