//! The binary that this build made.

use skald_testkit::{Postgres, Server, Skald};

pub(crate) fn skald() -> Skald {
    Skald::new(env!("CARGO_BIN_EXE_skald"))
}

/// The binary, which dies if it takes more than 512 MiB.
pub(crate) fn capped() -> Skald {
    // Every thread's stack counts, so the cap must not depend on the machine's cores.
    skald().limited(&format!("--data={}", 512 << 20)).env("TOKIO_WORKER_THREADS", "2")
}

/// Runs `test` against a server on SQLite, then against one on Postgres.
pub(crate) fn on_both_stores(test: impl Fn(Server)) {
    println!("On SQLite");
    test(skald().serve());
    println!("On Postgres");
    test(skald().on_postgres(&Postgres::shared_database()).serve());
}
