//! How the projections behave, on SQLite and on Postgres.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

#[macro_use]
#[path = "../../../store/tests/store/location.rs"]
mod location;

mod live;
mod outside;
mod reading;
mod rebuilding;
mod world;
