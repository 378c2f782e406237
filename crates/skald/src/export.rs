//! `skald export`.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::Value;
use skald_core::GameId;
use tokio_util::io::SyncIoBridge;

use crate::failure::Failure;
use crate::progress::Progress;
use crate::remote::{self, Client};
use crate::terminal::escape_json;

/// A longer line is passed on in chunks.
const CHUNK_BYTES: u64 = 16 * 1024 * 1024;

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

/// How the log's bytes are written.
#[derive(Clone, Copy)]
enum Encoding {
    Verbatim,
    /// With an escape for each character that could steer a terminal.
    Escaped,
}

pub(crate) async fn run(options: Options) -> Result<(), Failure> {
    let path = format!("/v1/games/{}/log", options.game);
    let log = SyncIoBridge::new(Client::new(&options.remote)?.download(&path).await?);
    let written = tokio::task::spawn_blocking(move || write(log, options.output.as_deref()));
    written.await.map_err(Failure::failed)?
}

fn write(log: impl Read, output: Option<&Path>) -> Result<(), Failure> {
    let counted = |log| Progress::new("Exporting", None).counting(log);
    match output.filter(|path| *path != Path::new("-")) {
        Some(path) => save(counted(log), path),
        None if io::stdout().is_terminal() => copy(log, io::stdout().lock(), Encoding::Escaped),
        None => copy(counted(log), io::stdout().lock(), Encoding::Verbatim),
    }
}

/// Writes a draft beside `path`, and renames it once it is whole.
fn save(log: impl Read, path: &Path) -> Result<(), Failure> {
    let cannot = |e: io::Error| Failure::failed(format!("cannot write {}: {e}", path.display()));
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A device or a pipe is written to, not replaced.
        let mut device = File::options().write(true).open(path).map_err(cannot)?;
        let encoding = if device.is_terminal() { Encoding::Escaped } else { Encoding::Verbatim };
        return copy(log, &mut device, encoding);
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(cannot)?;
    let create = |draft: &Path| File::create_new(draft);
    let mut builder = tempfile::Builder::new();
    let draft = builder.prefix(".skald-").make_in(target.parent().unwrap_or(&target), create);
    let draft = draft.map_err(cannot)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions()).map_err(cannot)?;
    }
    copy(log, draft.as_file(), Encoding::Verbatim)?;
    draft.as_file().sync_all().map_err(cannot)?;
    draft.persist(&target).map(drop).map_err(|failed| cannot(failed.error))
}

/// Passes `log` on, and fails unless it ends in a seal that counts its records.
fn copy(log: impl Read, output: impl Write, encoding: Encoding) -> Result<(), Failure> {
    let (mut log, mut output) = (BufReader::new(log), BufWriter::new(output));
    let (mut chunk, mut lines) = (Vec::new(), 0_u64);
    while !log.fill_buf().map_err(incomplete)?.is_empty() {
        chunk.clear();
        log.by_ref().take(CHUNK_BYTES).read_until(b'\n', &mut chunk).map_err(incomplete)?;
        lines += u64::from(chunk.ends_with(b"\n"));
        let written = match encoding {
            Encoding::Escaped => {
                output.write_all(escape_json(&String::from_utf8_lossy(&chunk)).as_bytes())
            }
            Encoding::Verbatim => output.write_all(&chunk),
        };
        written.map_err(Failure::unwritten)?;
    }
    output.flush().map_err(Failure::unwritten)?;
    let last: Value = serde_json::from_slice(&chunk).unwrap_or_default();
    match last["seal"]["records"].as_u64() {
        Some(records) if lines.checked_sub(2) == Some(records) => Ok(()),
        Some(_) => Err(incomplete("its seal counts other records than came")),
        None => Err(incomplete("it ends without its seal")),
    }
}

fn incomplete(cause: impl Display) -> Failure {
    Failure::failed(format!("the export is not whole: {cause}"))
}
