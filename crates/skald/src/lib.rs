//! Skald as a library: the whole `skald` command, with your own kinds of game added.
//!
//! Implement [`Rules`], and hand it to [`run`]. Your kind then has the durable log, views at any
//! version, live streams, schemas, events on NATS, export and `verify`.
//!
//! ```text
//! fn main() -> std::process::ExitCode {
//!     skald::run([skald::Kind::of::<Pig>()])
//! }
//! ```
//!
//! Your types derive `serde` 1 and `schemars` 1. What these pages show is kept in every later release.

mod access;
mod backup;
mod check;
mod cli;
mod copy;
mod export;
mod failure;
mod import;
mod install;
mod keys;
mod log_file;
mod logging;
mod nats;
mod new;
mod open_files;
mod play;
mod progress;
mod rebuild;
mod remote;
mod replay;
mod runtime;
mod scripts;
mod scrub;
mod serve;
mod service_keys;
mod storage;
mod terminal;
mod verify;

use std::process::ExitCode;

#[doc(inline)]
pub use skald_core::{
    Decision, Dice, FoldError, Id, Int, Millis, Outcome, Problem, Refusal, Revealed, Revision,
    Rules, Sender, Timers, Timestamp, Viewer,
};
use skald_core::{KindBuilder, Kinds};

use crate::failure::Failure;

/// A kind of game, ready to be hosted.
#[derive(Clone, Debug)]
pub struct Kind(skald_core::Kind);

impl Kind {
    /// The kind that `R` rules, in which nothing happens but by a command.
    pub fn of<R: Rules>() -> Self {
        Self(KindBuilder::<R>::default().build())
    }

    /// The kind that `R` rules, with its deadlines kept by the server.
    pub fn with_timers<R: Timers>() -> Self {
        Self(KindBuilder::<R>::default().timers().build())
    }
}

/// Runs the `skald` command line of this process, with `kinds` beside the built-in ones, and gives
/// its exit status. Call it once, from `main`, outside any async runtime.
pub fn run(kinds: impl IntoIterator<Item = Kind>) -> ExitCode {
    let added = kinds.into_iter().map(|Kind(kind)| kind);
    let kinds = Kinds::new(skald_rules::built_in().into_iter().chain(added));
    let done = kinds.map_err(Failure::usage).and_then(cli::run);
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
