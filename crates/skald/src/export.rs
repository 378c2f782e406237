//! `skald export`.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::Value;
use skald_core::GameId;

use crate::Failure;
use crate::progress::Progress;
use crate::remote::{self, Remote};
use crate::terminal::inert_json;

/// A longer line is passed on in pieces.
const PIECE_BYTES: u64 = 16 * 1024 * 1024;

#[derive(Args)]
pub(crate) struct Options {
    /// The game's id
    game: GameId,

    /// Write the log to this file, whole or not at all [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    remote: remote::Options,
}

pub(crate) fn run(options: &Options) -> Result<(), Failure> {
    let log = Remote::new(&options.remote)?.download(&format!("/v1/games/{}/log", options.game))?;
    let counted = |log| Progress::new("Exporting", None).counting(log);
    match options.output.as_deref().filter(|path| *path != Path::new("-")) {
        Some(path) => save(counted(log), path),
        None if io::stdout().is_terminal() => copy(log, io::stdout().lock(), true),
        None => copy(counted(log), io::stdout().lock(), false),
    }
}

/// Writes a draft beside `path`, and renames it once it is whole.
fn save(log: impl Read, path: &Path) -> Result<(), Failure> {
    let cannot = |e: io::Error| Failure::failed(format!("cannot write {}: {e}", path.display()));
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A device or a pipe is written to, not replaced.
        let mut device = File::options().write(true).open(path).map_err(cannot)?;
        let terminal = device.is_terminal();
        return copy(log, &mut device, terminal);
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(cannot)?;
    let create = |draft: &Path| File::create_new(draft);
    let mut builder = tempfile::Builder::new();
    let draft = builder.prefix(".skald-").make_in(target.parent().unwrap_or(&target), create);
    let draft = draft.map_err(cannot)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions()).map_err(cannot)?;
    }
    copy(log, draft.as_file(), false)?;
    draft.as_file().sync_all().map_err(cannot)?;
    draft.persist(&target).map(drop).map_err(|failed| cannot(failed.error))
}

/// Passes `log` on, and fails unless it ends in a seal that counts its records.
fn copy(log: impl Read, output: impl Write, terminal: bool) -> Result<(), Failure> {
    let (mut log, mut output) = (BufReader::new(log), BufWriter::new(output));
    let (mut piece, mut lines) = (Vec::new(), 0_u64);
    while !log.fill_buf().map_err(broke_off)?.is_empty() {
        piece.clear();
        log.by_ref().take(PIECE_BYTES).read_until(b'\n', &mut piece).map_err(broke_off)?;
        lines += u64::from(piece.ends_with(b"\n"));
        let written = match terminal {
            true => output.write_all(inert_json(&String::from_utf8_lossy(&piece)).as_bytes()),
            false => output.write_all(&piece),
        };
        written.map_err(Failure::unwritten)?;
    }
    output.flush().map_err(Failure::unwritten)?;
    let last: Value = serde_json::from_slice(&piece).unwrap_or_default();
    match last["seal"]["records"].as_u64() {
        Some(records) if lines.checked_sub(2) == Some(records) => Ok(()),
        Some(_) => Err(broke_off("its seal counts other records than came")),
        None => Err(broke_off("it ends without its seal")),
    }
}

fn broke_off(cause: impl Display) -> Failure {
    Failure::failed(format!("the export is not whole: {cause}"))
}
