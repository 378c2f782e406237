//! An upload that outlives the server's patience.
//!
//! A server that refuses a long body answers at once and hangs up. ureq would report the broken
//! pipe and drop the answer, so the rest of the body is thrown away here and the answer is read.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ureq::Error;
use ureq::unversioned::transport::{Buffers, ConnectionDetails, Connector, NextTimeout, Transport};

/// Whether the server has stopped reading the latest connection.
#[derive(Clone, Debug, Default)]
pub(super) struct HangUp(Arc<AtomicBool>);

impl HangUp {
    pub(super) fn upload<R>(&self, source: R, length: Option<u64>) -> Upload<R> {
        self.0.store(false, Relaxed);
        Upload { source, left: length, hang_up: self.clone(), unreadable: None }
    }

    fn happened(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl<In: Transport> Connector<In> for HangUp {
    type Out = Watched<In>;

    fn connect(&self, _: &ConnectionDetails, link: Option<In>) -> Result<Option<Self::Out>, Error> {
        self.0.store(false, Relaxed);
        Ok(link.map(|link| Watched { link, hang_up: self.clone() }))
    }
}

/// A connection that can still be read after the server has hung up.
#[derive(Debug)]
pub(super) struct Watched<T> {
    link: T,
    hang_up: HangUp,
}

impl<T: Transport> Transport for Watched<T> {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.link.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset};
        match self.link.transmit_output(amount, timeout) {
            Err(Error::Io(e))
                if matches!(e.kind(), BrokenPipe | ConnectionReset | ConnectionAborted) =>
            {
                self.hang_up.0.store(true, Relaxed);
                Ok(())
            }
            sent => sent,
        }
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        self.link.await_input(timeout)
    }

    fn is_open(&mut self) -> bool {
        !self.hang_up.happened() && self.link.is_open()
    }
}

/// A request's body, which ends as soon as it may once nobody listens.
pub(super) struct Upload<R> {
    source: R,
    /// What is left of the length that was announced.
    left: Option<u64>,
    hang_up: HangUp,
    unreadable: Option<String>,
}

impl<R> Upload<R> {
    /// What went wrong with the source, as opposed to the connection.
    pub(super) fn unreadable(self) -> Option<String> {
        self.unreadable
    }
}

impl<R: Read> Upload<R> {
    fn next(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(left) = &mut self.left else {
            return if self.hang_up.happened() { Ok(0) } else { self.source.read(buffer) };
        };
        let wanted = buffer.len().min(usize::try_from(*left).unwrap_or(usize::MAX));
        let count = match self.hang_up.happened() {
            true => wanted,
            false => self.source.read(&mut buffer[..wanted])?,
        };
        if count == 0 && wanted > 0 {
            return Err(io::Error::other("it got shorter while it was sent"));
        }
        *left -= count as u64;
        Ok(count)
    }
}

impl<R: Read> Read for Upload<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.next(buffer).inspect_err(|error| self.unreadable = Some(error.to_string()))
    }
}
