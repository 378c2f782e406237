//! The files under `schemas/` are what the types say, and what games really write fits them.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

mod documents;
mod files;
mod games;
mod released;
mod restated;
