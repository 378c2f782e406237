//! Reads a request's body, within a size and a time.

use std::fmt::Display;
use std::io;
use std::ops::Deref;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use futures_util::{StreamExt, stream};
use skald_core::input::{MAX_COMMAND_BYTES, MAX_SETUP_BYTES};
use skald_core::{Code, Problem};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;
use tokio_util::io::{StreamReader, SyncIoBridge};

const TIMEOUT: Duration = Duration::from_secs(30);
/// Places for bodies that are larger than any command. Open routes take them from anyone, so the
/// admin's setups have their own.
static LARGE_BODIES: Semaphore = Semaphore::const_new(32);
static LARGE_SETUPS: Semaphore = Semaphore::const_new(8);

/// A whole body. A large one keeps its place for as long as it takes memory.
#[derive(Debug)]
pub(crate) struct Buffered {
    bytes: Vec<u8>,
    _place: Option<SemaphorePermit<'static>>,
}

impl Deref for Buffered {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

/// The whole of `body`, which may have `limit` bytes.
pub(crate) async fn read(body: Body, limit: usize) -> Result<Buffered, Problem> {
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large("body", limit));
    }
    timeout(TIMEOUT, collect(body, limit)).await.unwrap_or_else(|_| {
        let detail = format!("The body did not arrive within {} seconds.", TIMEOUT.as_secs());
        Err(Problem::new(Code::TimedOut, detail))
    })
}

async fn collect(body: Body, limit: usize) -> Result<Buffered, Problem> {
    let (mut chunks, mut bytes, mut room) = (body.into_data_stream(), Vec::new(), None);
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|e| Problem::invalid(format!("The body broke off: {e}.")))?;
        if bytes.len().saturating_add(chunk.len()) > limit {
            return Err(too_large("body", limit));
        }
        if bytes.len() + chunk.len() > MAX_COMMAND_BYTES && room.is_none() {
            let places = if limit == MAX_SETUP_BYTES { &LARGE_SETUPS } else { &LARGE_BODIES };
            room = Some(places.try_acquire().map_err(|_| too_many_large())?);
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(Buffered { bytes, _place: room })
}

/// `body` as it arrives. It may take any time in all, but not fall silent.
pub(crate) fn reader(body: Body, limit: u64) -> Result<impl io::Read, Problem> {
    if body.size_hint().lower() > limit {
        return Err(too_large("body", limit));
    }
    let chunks =
        stream::try_unfold((body.into_data_stream(), 0), move |(mut chunks, read)| async move {
            let silent =
                |_| io::Error::other(format!("nothing came for {} seconds", TIMEOUT.as_secs()));
            let chunk = timeout(TIMEOUT, chunks.next()).await.map_err(silent)?;
            let Some(chunk) = chunk.transpose().map_err(io::Error::other)? else { return Ok(None) };
            match read + chunk.len() as u64 {
                // Twice, since UTF-16 doubles a file. What the text may have is the importer's to check.
                read if read / 2 > limit => Err(io::Error::other(too_large("body", limit))),
                read => Ok(Some((chunk, (chunks, read)))),
            }
        });
    Ok(InPlace(SyncIoBridge::new(StreamReader::new(chunks.boxed()))))
}

/// A reader that waits on the runtime, made safe to call from the async code of an import.
struct InPlace<R>(R);

impl<R: io::Read> io::Read for InPlace<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        tokio::task::block_in_place(|| self.0.read(buffer))
    }
}

/// 503, for a large body that there is no place for just now.
fn too_many_large() -> Problem {
    Problem::new(Code::Unavailable, "Too many large requests. Try again shortly.")
}

/// 413, for the `thing` that had more than `limit` bytes.
pub(crate) fn too_large(thing: &str, limit: impl Display) -> Problem {
    Problem::new(Code::TooLarge, format!("The {thing} is over its limit of {limit} bytes."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_body_may_reach_its_limit_but_not_pass_it() {
        assert_eq!(&*read("1234".into(), 4).await.unwrap(), b"1234");
        assert!(read("12345".into(), 4).await.unwrap_err().is(Code::TooLarge));
    }

    #[tokio::test]
    async fn a_body_of_unknown_length_is_cut_off_as_it_arrives() {
        let endless = Body::from_stream(stream::repeat_with(|| io::Result::Ok("123")));
        assert!(read(endless, 1000).await.unwrap_err().detail.contains("1000 bytes"));
    }

    #[tokio::test(start_paused = true)]
    async fn a_body_that_never_ends_times_out() {
        let silent = Body::from_stream(stream::pending::<io::Result<String>>());
        assert!(read(silent, 4).await.unwrap_err().is(Code::TimedOut));
    }
}
