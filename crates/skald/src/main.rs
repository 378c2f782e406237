//! The `skald` command, with the built-in kinds of game.

use std::process::ExitCode;

/// A command makes many small allocations, and frees some of them on another thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    skald::run([])
}
