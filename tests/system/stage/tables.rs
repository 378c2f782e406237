//! What another service finds in the projections.

use skald_testkit::{Postgres, Server, eventually};

/// Waits until every projection, and the relay if there is one, has reached the log's head.
pub(crate) fn await_projections(server: &Server) {
    let admin = server.admin();
    eventually("the projections to reach the head", || {
        let progress = admin.get("/v1/projections").ok();
        let projections = progress["projections"].as_array().unwrap();
        let at_head = projections.iter().all(|row| row["position"] == progress["head"]);
        (at_head && !projections.is_empty()).then_some(())
    });
}

/// Every row of the three tables, as text in a fixed order.
pub(crate) fn all_rows(database: &str) -> [String; 3] {
    ["games", "fights", "difficulty"]
        .map(|table| Postgres::sql(database, &format!("SELECT t::text FROM {table} t ORDER BY 1")))
}
