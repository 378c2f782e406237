//! The server's log, on standard error.

use std::io::{IsTerminal, stderr};

use clap::{Args, ValueEnum};
use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

/// How many lines may wait for standard error. More are dropped, so that no request waits for it.
const WAITING_LINES: usize = 8192;

#[derive(Args)]
pub(crate) struct Logging {
    /// The form of log lines [default: text on a terminal, else json]
    #[arg(long, env = "SKALD_LOG_FORMAT", value_name = "FORMAT")]
    log_format: Option<Format>,

    /// The least that is logged: error, warn, info or debug
    #[arg(long, env = "SKALD_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: Level,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Logging {
    /// Logs Skald's own news, and only the errors of its libraries, whose other lines may hold
    /// secrets. Dropping the guard writes the lines that still wait.
    pub(crate) fn start(&self) -> WorkerGuard {
        let filter = Targets::new().with_default(Level::ERROR).with_target("skald", self.log_level);
        // It repeats itself at every attempt to connect, and the bus says the same once.
        let filter = filter.with_target("async_nats", LevelFilter::OFF);
        let queue = NonBlockingBuilder::default().lossy(true).buffered_lines_limit(WAITING_LINES);
        let (writer, guard) = queue.finish(stderr());
        let lines = tracing_subscriber::fmt::layer().with_writer(writer);
        let on_terminal = stderr().is_terminal();
        let usual = if on_terminal { Format::Text } else { Format::Json };
        let colour = on_terminal && std::env::var_os("NO_COLOR").is_none();
        let lines = match self.log_format.unwrap_or(usual) {
            Format::Text => lines.with_ansi(colour).boxed(),
            Format::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
        };
        tracing_subscriber::registry().with(lines.with_filter(filter)).init();
        std::panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(ToString::to_string);
            tracing::error!(place, cause = panic.payload_as_str(), "a task panicked");
        }));
        guard
    }
}
