//! One client's byte stream, under HTTP or under a WebSocket.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::runtime::Handle;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Sleep, sleep, timeout};

/// How long a client may take no byte of what is being sent to it.
const WRITE_TIMEOUT: Duration = Duration::from_secs(60);
/// How long a closed connection's input is thrown away for, at most.
const LINGER: Duration = Duration::from_secs(5);
/// The silence that ends the lingering sooner.
const QUIET: Duration = Duration::from_millis(500);

/// A stream that holds one of the server's seats for as long as it is open, and that fails when its
/// reader stops reading.
pub(crate) struct Connection {
    /// Taken only by `drop`.
    open: Option<(TcpStream, OwnedSemaphorePermit)>,
    /// Runs only while a write is blocked.
    stall: Option<Pin<Box<Sleep>>>,
}

impl Connection {
    pub(crate) fn new(stream: TcpStream, permit: OwnedSemaphorePermit) -> Self {
        // It fails only on a connection that is already gone, which the first read will report.
        let _ = stream.set_nodelay(true);
        Self { open: Some((stream, permit)), stall: None }
    }

    fn stream(&mut self) -> io::Result<Pin<&mut TcpStream>> {
        let (stream, _) = self.open.as_mut().ok_or(io::ErrorKind::NotConnected)?;
        Ok(Pin::new(stream))
    }

    fn unless_stalled<T>(
        &mut self,
        cx: &mut Context<'_>,
        write: Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        if write.is_ready() {
            self.stall = None;
            return write;
        }
        ready!(self.stall.get_or_insert_with(|| Box::pin(sleep(WRITE_TIMEOUT))).as_mut().poll(cx));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let (Some((stream, permit)), Ok(runtime)) = (self.open.take(), Handle::try_current()) {
            runtime.spawn(async move {
                let _ = timeout(LINGER, linger(stream)).await;
                drop(permit);
            });
        }
    }
}

/// Closing a socket that has unread input resets it, and a client that is still sending an
/// oversized request would see the reset in place of the answer that says why.
async fn linger(mut stream: TcpStream) -> io::Result<()> {
    // The sending half is often shut already.
    let _ = stream.shutdown().await;
    let mut unwanted = vec![0; 16 * 1024];
    while timeout(QUIET, stream.read(&mut unwanted)).await?? > 0 {}
    Ok(())
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.stream()?.poll_read(cx, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let write = self.stream()?.poll_write(cx, bytes);
        self.unless_stalled(cx, write)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let write = self.stream()?.poll_write_vectored(cx, slices);
        self.unless_stalled(cx, write)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream()?.poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream()?.poll_shutdown(cx)
    }
}
