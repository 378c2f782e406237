//! The `skald` command: configuration, wiring and subcommands.

mod export;
mod failure;
mod import;
mod keys;
mod log_file;
mod logging;
mod nats;
mod open_files;
mod play;
mod progress;
mod rebuild;
mod remote;
mod replay;
mod serve;
mod storage;
mod terminal;
mod verify;

use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::failure::Failure;

/// A command makes many small allocations, and frees some of them on another thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An event-sourced battle backend.
#[derive(Parser)]
#[command(name = "skald", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server
    Serve(serve::Options),
    /// Play a dungeon, alone or on a server
    Play(play::Options),
    /// Fetch a game's sealed log from a server
    Export(export::Options),
    /// Store a log file on a server
    Import(import::Options),
    /// Audit a log file, offline
    Verify(verify::Options),
    /// Tell the story in a log file, offline
    Replay(replay::Options),
    /// Rebuild the SQL projections from the log
    Rebuild(rebuild::Options),
}

fn main() -> ExitCode {
    let done = match parse().command {
        Command::Serve(options) => serve::run(options),
        Command::Play(options) => block_on(play::run(options)),
        Command::Export(options) => block_on(export::run(options)),
        Command::Import(options) => block_on(import::run(options)),
        Command::Verify(options) => verify::run(&options),
        Command::Replay(options) => replay::run(&options),
        Command::Rebuild(options) => block_on(rebuild::run(options)),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn parse() -> Cli {
    let mut command = Cli::command().mut_subcommands(|command| command.mut_args(unset_if_empty));
    Cli::from_arg_matches(&command.get_matches_mut())
        .unwrap_or_else(|error| error.format(&mut command).exit())
}

/// Deployment templates leave a variable empty to mean that it is not set.
fn unset_if_empty(flag: Arg) -> Arg {
    let value = flag.get_env().and_then(std::env::var_os);
    if value.is_some_and(|value| value.is_empty()) { flag.env(None) } else { flag }
}

fn block_on(work: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    // One core is left for the threads that write the log and read it back.
    if std::env::var_os("TOKIO_WORKER_THREADS").is_none() {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        runtime.worker_threads(cores.max(2) - 1);
    }
    let runtime = runtime.enable_all().build().map_err(Failure::failed)?;
    let done = runtime.block_on(work);
    // An import that outlasted the shutdown's grace is not waited for: it has stored nothing.
    runtime.shutdown_timeout(std::time::Duration::from_secs(1));
    done
}
