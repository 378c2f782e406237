//! The binary that this build made.

use skald_testkit::{Postgres, Server, Skald};

pub(crate) fn skald() -> Skald {
    Skald::new(env!("CARGO_BIN_EXE_skald"))
}

/// Runs `test` against a server on SQLite, then against one on Postgres.
pub(crate) fn on_both_stores(test: impl Fn(Server)) {
    println!("On SQLite");
    test(skald().serve());
    println!("On Postgres");
    test(skald().on_postgres(&Postgres::shared_database()).serve());
}
