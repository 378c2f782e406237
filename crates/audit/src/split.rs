//! A file's lines, numbered as an editor numbers them.

use std::io::{self, BufRead, BufReader, Read};

use skald_core::MAX_RECORD_BYTES;

use crate::ReadError;
use crate::decode::{Decoded, SourceFailed};
use crate::read_error::Cause;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(crate) struct Splitter<R> {
    text: BufReader<Decoded<R>>,
    line: Vec<u8>,
    number: u64,
    after_cr: bool,
    /// Whether `line` is still to be given.
    read_ahead: bool,
    read_bytes: u64,
    max_bytes: u64,
}

impl<R: Read> Splitter<R> {
    pub(crate) fn new(source: R, max_bytes: u64) -> Result<Self, ReadError> {
        let text = Decoded::new(source).map_err(|error| failed(1, &error))?;
        let text = BufReader::with_capacity(64 * 1024, text);
        let (after_cr, read_ahead) = (false, false);
        Ok(Self {
            text,
            line: Vec::new(),
            number: 0,
            after_cr,
            read_ahead,
            read_bytes: 0,
            max_bytes,
        })
    }

    /// The next line that is not blank, with its number.
    pub(crate) fn next(&mut self) -> Result<Option<(u64, &[u8])>, ReadError> {
        self.read_ahead()?;
        Ok(std::mem::take(&mut self.read_ahead).then(|| (self.number, self.content())))
    }

    /// The line that [`Self::next`] will give.
    pub(crate) fn peek(&mut self) -> Result<Option<&[u8]>, ReadError> {
        self.read_ahead()?;
        Ok(self.read_ahead.then(|| self.content()))
    }

    /// Waits for the next line that is not blank, and gives its length; 0 at the end.
    pub(crate) fn read_ahead(&mut self) -> Result<usize, ReadError> {
        while !self.read_ahead && self.read_line()? {
            self.read_ahead = !self.content().is_empty();
        }
        Ok(self.line.len())
    }

    fn content(&self) -> &[u8] {
        self.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.line).trim_ascii_end()
    }

    /// Reads up to an LF, a CRLF, a CR or the end, and says whether there was a line.
    fn read_line(&mut self) -> Result<bool, ReadError> {
        self.line.clear();
        self.number += 1;
        loop {
            let chunk = self.text.fill_buf().map_err(|error| failed(self.number, &error))?;
            let Some(first) = chunk.first() else { return Ok(!self.line.is_empty()) };
            if std::mem::take(&mut self.after_cr) && *first == b'\n' {
                self.consume(1)?;
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', chunk);
            let (part, rest) = chunk.split_at(end.unwrap_or(chunk.len()));
            if self.line.len() + part.len() > MAX_RECORD_BYTES {
                let reason = format!(
                    "The line is longer than {} MiB. A log has one record to a line.",
                    MAX_RECORD_BYTES >> 20
                );
                return Err(ReadError::new(Cause::Size, self.number, reason));
            }
            self.line.extend_from_slice(part);
            self.after_cr = rest.starts_with(b"\r");
            let used = part.len() + usize::from(end.is_some());
            self.consume(used)?;
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    fn consume(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.text.consume(bytes);
        self.read_bytes = self.read_bytes.saturating_add(bytes as u64);
        if self.read_bytes > self.max_bytes {
            let reason = format!("The log's text is larger than {} bytes.", self.max_bytes);
            return Err(ReadError::new(Cause::Size, self.number, reason));
        }
        Ok(())
    }
}

fn failed(line: u64, error: &io::Error) -> ReadError {
    let (cause, what) = match error.get_ref().is_some_and(|inner| inner.is::<SourceFailed>()) {
        true => (Cause::Io, "The file could not be read"),
        false => (Cause::Content, "The gzip data is cut off or damaged"),
    };
    ReadError::new(cause, line, format!("{what}: {error}."))
}
