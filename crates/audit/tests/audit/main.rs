//! The audit, on logs that are played, forged and saved in every way.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod forms;
mod golden;
mod log;
mod random;
mod released;
mod revisions;
mod time;
mod verdicts;
