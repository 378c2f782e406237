//! The handlers, on a small kind of game that can be quick, large or faulty on request.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

mod commands;
mod deadlines;
mod node;
mod subscriptions;
mod timer;
