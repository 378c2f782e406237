//! Reads a log without judging it.

use std::io::Read;

use skald_core::{HashedRecord, Kinds, Version};

use crate::entry::Entry;
use crate::read_error::Cause;
use crate::split::Splitter;
use crate::{Header, ReadError};

/// A log's records, in any form that an [`Audit`](crate::Audit) takes. Nothing is checked.
pub struct Lines<R> {
    splitter: Splitter<R>,
    header: Header,
    line: u64,
    version: Version,
}

impl<R: Read> Lines<R> {
    /// Reads the header of a log of one of `kinds`. `max_bytes` bounds its text, once decoded.
    pub fn open(source: R, kinds: &Kinds, max_bytes: u64) -> Result<Self, ReadError> {
        let mut splitter = Splitter::new(source, max_bytes)?;
        let Some((line, text)) = splitter.next()? else {
            return Err(ReadError::new(Cause::Content, 1, "The file is empty."));
        };
        let header = Header::parse(text, kinds)
            .map_err(|reason| ReadError::new(Cause::Content, line, reason))?;
        // Only its first record tells a scripted game from one of a kind that this build lacks.
        if let Err(unknown) = kinds.find(header.kind.name())
            && !splitter.peek()?.is_some_and(names_a_script)
        {
            return Err(ReadError::new(
                Cause::Content,
                line,
                format!("The header is wrong: {unknown}"),
            ));
        }
        Ok(Self { splitter, header, line, version: Version::ZERO })
    }

    /// Which game the log is of.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The number of the last line that was read and was not blank.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The next record. The seal is passed over, and a damaged record is an error.
    pub fn next_record(&mut self) -> Result<Option<HashedRecord>, ReadError> {
        while let Some(entry) = self.next_entry()? {
            if let Entry::Record(record) = entry {
                let damaged = |reason| ReadError::new(Cause::Content, self.line, reason);
                return Ok(Some(record.map_err(damaged)?.hashed));
            }
        }
        Ok(None)
    }

    pub(crate) fn read_ahead(&mut self) -> Result<usize, ReadError> {
        self.splitter.read_ahead()
    }

    pub(crate) fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let Some((line, text)) = self.splitter.next()? else { return Ok(None) };
        let entry = Entry::parse(text, self.version);
        self.line = line;
        if let Entry::Record(Ok(logged)) = &entry {
            self.version = logged.hashed.version;
        }
        Ok(Some(entry))
    }

    pub(crate) fn version(&self) -> Version {
        self.version
    }
}

fn names_a_script(record: &[u8]) -> bool {
    memchr::memmem::find(record, br#""script""#).is_some()
}
