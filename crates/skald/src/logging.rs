//! The server's log, on standard error.

use std::io::{IsTerminal, stderr};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Logs Skald's own news, and only the errors of its libraries.
pub(crate) fn start() {
    let filter = Targets::new().with_default(Level::ERROR).with_target("skald", Level::INFO);
    let colour = stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let lines = tracing_subscriber::fmt::layer().with_writer(stderr).with_ansi(colour);
    tracing_subscriber::registry().with(lines.with_filter(filter)).init();
}
