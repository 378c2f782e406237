//! `--rules`: scripts in files, and the library that a subcommand runs them from.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use skald_core::{Cause, GameError, Kind, Kinds};
use skald_script::{Library, MAX_SCRIPT_BYTES, Source};
use skald_store::Store;
use tokio::runtime::Handle;

use crate::Failure;

/// As UTF-16 with CRLF, a script may have four times its size.
const MAX_FILE_BYTES: u64 = 4 * MAX_SCRIPT_BYTES as u64 + 2;

#[derive(Args, Clone)]
pub(crate) struct RulesFlag {
    /// A game's script, or a folder of .js and .mjs files; repeatable
    #[arg(long, env = "SKALD_RULES", value_name = "PATH")]
    pub(crate) rules: Vec<PathBuf>,
}

impl RulesFlag {
    /// Each file that is named, or is in a folder that is named, once.
    pub(crate) fn files(&self) -> Result<Vec<PathBuf>, String> {
        let mut files = Vec::new();
        for path in &self.rules {
            files.extend(if path.is_dir() { scripts_in(path)? } else { vec![path.clone()] });
        }
        Ok(files)
    }

    /// `kinds`, and these scripts and no others, for reading logs.
    pub(crate) fn beside(&self, kinds: &Kinds) -> Result<Kinds, Failure> {
        let load =
            |files: Vec<PathBuf>| files.iter().map(|file| load(read(file)?, kinds)).collect();
        let given = self.files().and_then(load).map_err(Failure::usage)?;
        Ok(kinds.clone().with_scripts(Arc::new(Library::of(given))))
    }
}

fn scripts_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let unreadable = |error| format!("cannot read {}: {error}", folder.display());
    let entries = fs::read_dir(folder).map_err(unreadable)?;
    let mut files = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>, _>>()
        .map_err(unreadable)?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Editors and macOS leave hidden files beside the real ones.
        !name.starts_with('.')
            && (name.ends_with(".js") || name.ends_with(".mjs"))
            && !file.is_dir()
    });
    files.sort();
    match files.is_empty() {
        true => Err(format!("{} has no .js or .mjs file", folder.display())),
        false => Ok(files),
    }
}

pub(crate) fn read(path: &Path) -> Result<Source, String> {
    let (shown, mut bytes) = (path.display().to_string(), Vec::new());
    let read =
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| format!("cannot read {shown}: {error}"))? as u64 > MAX_FILE_BYTES {
        return Err(format!("{shown}: a script may have at most 1 MiB"));
    }
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    // A GM reads it in errors, and need not learn the server's folders.
    let source = Source::new(&path.file_name().unwrap_or_default().to_string_lossy(), &text);
    let is_bad = |c| c == '\0' || (is_damaged && c == char::REPLACEMENT_CHARACTER);
    match source.text.lines().position(|line| line.contains(is_bad)) {
        Some(line) => {
            Err(format!("{shown}:{}: this is not text in UTF-8. Save it as UTF-8", line + 1))
        }
        None => Ok(source),
    }
}

/// The kind that `source` rules, which must not be called as one of the `compiled` kinds is.
pub(crate) fn load(source: Source, compiled: &Kinds) -> Result<Kind, String> {
    let file = Arc::clone(&source.file);
    let kind = skald_script::load(source).map_err(|error| error.to_string())?;
    match compiled.get(kind.name()).is_some_and(|same| !same.is_scripted()) {
        true => Err(format!("{file}: `kind` cannot be \"{kind:?}\", which is built in")),
        false => Ok(kind),
    }
}

/// A library of every script in `store`. Call it on a runtime with several threads.
pub(crate) fn library_of(store: &Store) -> Arc<Library> {
    let (store, runtime) = (store.clone(), Handle::current());
    Arc::new(Library::backed_by(move |hash| {
        let stored = tokio::task::block_in_place(|| runtime.block_on(store.script(hash)));
        let away = |_| GameError::of(Cause::Unavailable, "the database is not answering");
        Ok(stored.map_err(away)?.map(|script| Source::new(&script.file, &script.source)))
    }))
}
