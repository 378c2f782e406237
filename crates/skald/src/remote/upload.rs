//! A request whose body is a file or a pipe.

use std::io::{self, Read};
use std::sync::Arc;

use futures_util::stream;
use reqwest::{Body, Method, StatusCode, header};
use serde::de::DeserializeOwned;
use tokio::sync::{Notify, mpsc};

use super::client::Client;
use super::error::{causes, root_cause};
use crate::failure::Failure;

const CHUNK_BYTES: usize = 64 * 1024;
const QUEUED_CHUNKS: usize = 4;

/// A fault of the source, as opposed to the connection.
#[derive(Debug, thiserror::Error)]
#[error("cannot read the file: {0}")]
struct ReadError(io::Error);

impl Client {
    /// Posts `source`, which has `length` bytes if that is known. A refusal ends it early.
    pub(crate) async fn upload<T: DeserializeOwned>(
        &self,
        path: &str,
        content_type: &str,
        source: impl Read + Send + 'static,
        length: Option<u64>,
    ) -> Result<(StatusCode, T), Failure> {
        let (sender, mut chunks) = mpsc::channel(QUEUED_CHUNKS);
        std::thread::spawn(move || {
            if let Err(error) = read_chunks(source, length, &sender) {
                let _ = sender.blocking_send(Err(ReadError(error)));
            }
        });
        let progress = Arc::new(Notify::new());
        let sent = Arc::clone(&progress);
        let body = stream::poll_fn(move |context| {
            chunks.poll_recv(context).map(|chunk| chunk.inspect(|_| sent.notify_one()))
        });
        let mut request = self.request(Method::POST, path).body(Body::wrap_stream(body));
        if let Some(length) = length {
            request = request.header(header::CONTENT_LENGTH, length);
        }
        let stalled = async {
            while tokio::time::timeout(self.idle_timeout, progress.notified()).await.is_ok() {}
        };
        let response = tokio::select! {
            response = request.header(header::CONTENT_TYPE, content_type).send() => response,
            () = stalled => return Err(self.no_answer("timed out").into()),
        };
        let response = response.map_err(|error| {
            let unreadable = causes(&error).find(|cause| cause.is::<ReadError>());
            unreadable.map_or_else(|| self.no_answer(root_cause(&error)).into(), Failure::usage)
        })?;
        let response = self.successful(response).await?;
        Ok((response.status(), self.json(response).await?))
    }
}

fn read_chunks(
    source: impl Read,
    length: Option<u64>,
    chunks: &mpsc::Sender<Result<Vec<u8>, ReadError>>,
) -> io::Result<()> {
    let mut source = source.take(length.unwrap_or(u64::MAX));
    loop {
        let mut chunk = vec![0; CHUNK_BYTES];
        let count = source.read(&mut chunk)?;
        if count == 0 && length.is_some() && source.limit() > 0 {
            return Err(io::Error::other("it got shorter while it was sent"));
        }
        chunk.truncate(count);
        if count == 0 || chunks.blocking_send(Ok(chunk)).is_err() {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::time::Duration;

    use super::*;
    use crate::remote::options::Options;

    /// Sends five bytes, announced as `length`, to a server that never answers.
    async fn failure(length: u64, idle_timeout: Duration) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = format!("http://{}", listener.local_addr().unwrap());
        let options = Options { server, token: Some("token".into()), data: "".into() };
        let client = Client::new(&options).unwrap().with_idle_timeout(idle_timeout);
        let sent = client.upload::<()>("/", "text/plain", &b"hello"[..], Some(length)).await;
        format!("{:?}", sent.unwrap_err())
    }

    #[tokio::test]
    async fn a_file_that_shrinks_is_blamed_and_not_the_server() {
        let failure = failure(6, Duration::from_secs(60)).await;
        assert!(failure.contains("cannot read the file: it got shorter"), "{failure}");
    }

    #[tokio::test]
    async fn a_silent_server_is_given_up() {
        let failure = failure(5, Duration::from_millis(20)).await;
        assert!(failure.contains("no answer from") && failure.contains("timed out"), "{failure}");
    }
}
