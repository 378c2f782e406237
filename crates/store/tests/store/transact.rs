//! Transactions are all or nothing.

use skald_core::Position;
use skald_store::Cursor::{Projections, Relay};
use skald_store::sql::Statement;

use crate::location::Location;
use crate::tally::Played;

on_both!(a_failed_guard_undoes_its_transaction, a_failed_statement_costs_no_other_write);

async fn a_failed_guard_undoes_its_transaction(location: &Location) {
    let store = location.open().await;
    assert!(
        !store
            .transact(vec![
                Relay.set(Position::new(5)),
                Projections.advance(Position::new(1), Position::new(2))
            ])
            .await
            .unwrap()
    );
    assert_eq!(store.cursor(Relay).await.unwrap(), 0);
    assert!(
        store
            .transact(vec![
                Relay.set(Position::new(5)).slow(),
                Projections.advance(Position::ZERO, Position::new(2))
            ])
            .await
            .unwrap()
    );
    assert_eq!(store.cursor(Relay).await.unwrap(), 5);
    assert_eq!(store.cursor(Projections).await.unwrap(), 2);
}

async fn a_failed_statement_costs_no_other_write(location: &Location) {
    let store = location.open().await;
    let mut played = Played::new(&store, 1).await;
    for wrong in ["INSERT INTO log_cursors VALUES ('relay', 0)", "DELETE FROM nowhere"] {
        let failing =
            store.transact(vec![Relay.set(Position::new(5)), Statement::new(wrong, Vec::new())]);
        let (failed, ()) = tokio::join!(failing, played.count(&[1], 0));
        assert!(failed.is_err());
        assert_eq!(store.cursor(Relay).await.unwrap(), 0);
    }
    assert_eq!(store.head().await.unwrap(), 3);
}
