//! What the tests stand on: servers, games to play, and readers of what Skald leaves elsewhere.

pub(crate) mod crowd;
pub(crate) mod games;
pub(crate) mod jetstream;
pub(crate) mod log;
pub(crate) mod log_files;
pub(crate) mod servers;
pub(crate) mod service;
pub(crate) mod shell;
pub(crate) mod tables;
pub(crate) mod wire;
