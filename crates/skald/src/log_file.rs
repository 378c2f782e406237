//! The log file that a subcommand is given.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use skald_audit::Audit;
use skald_core::Kinds;

use crate::Failure;
use crate::progress::Progress;

#[derive(Args)]
pub(crate) struct LogFile {
    /// A log file; - is standard input
    file: PathBuf,
}

impl LogFile {
    fn is_stdin(&self) -> bool {
        self.file == Path::new("-")
    }

    /// The bytes as they are, and how many, if that is known.
    pub(crate) fn open(&self) -> Result<(Box<dyn Read + Send>, Option<u64>), Failure> {
        if self.is_stdin() {
            return Ok((Box::new(io::stdin()), None));
        }
        let file = File::open(&self.file).map_err(|error| self.unreadable(error))?;
        let facts = file.metadata().map_err(|error| self.unreadable(error))?;
        if facts.is_dir() {
            return Err(self.unreadable("it is a folder"));
        }
        Ok((Box::new(file), facts.is_file().then_some(facts.len())))
    }

    /// Begins an audit, whose progress is shown as `doing`.
    pub(crate) fn audit(
        &self,
        doing: &'static str,
        kinds: &Kinds,
    ) -> Result<(Audit<impl Read + use<>>, Progress), Failure> {
        let (source, length) = self.open()?;
        let progress = Progress::new(doing, length);
        // An audit holds one line at a time, so offline the file may have any size.
        let audit = Audit::open(progress.counting(source), kinds, u64::MAX);
        Ok((audit.map_err(|error| self.unreadable(error))?, progress))
    }

    pub(crate) fn unreadable(&self, cause: impl Display) -> Failure {
        let name = if self.is_stdin() { Path::new("standard input") } else { &self.file };
        Failure::usage(format!("cannot read {}: {cause}", name.display()))
    }
}
