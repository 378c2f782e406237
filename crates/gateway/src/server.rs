//! Accepts connections, bounds them, and lets them finish at shutdown.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONNECTION, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use futures_util::TryFutureExt;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use skald_core::{Code, Problem};

use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::answer::failure;
use crate::connection::Connection;

/// With less than one in so many connections free, none is kept alive, so that no caller holds them all.
const SPARE_SHARE: usize = 10;
/// How many connections may be being told that there is no room. Any more are just closed.
const MAX_REJECTING: usize = 64;
/// How long such a connection has to send its request.
const REJECT_HEAD_TIMEOUT: Duration = Duration::from_secs(1);
const PROBES: [&str; 2] = ["/healthz", "/readyz"];
const REFUSED: &str = "skald_refused_connections_total";
/// How long a connection, new or idle, has to send the head of its next request.
const HEAD_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_HEAD_BYTES: usize = 64 * 1024;
/// How long a shutdown waits. Container runtimes kill a process after 10 seconds.
const GRACE: Duration = Duration::from_secs(8);
/// The rest after a failed accept, which usually means that no file descriptor is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);

/// Serves `router` until `stop`, and then until its connections have closed.
pub(crate) async fn run(listener: TcpListener, router: Router, most: u32, stop: CancellationToken) {
    let permits = Arc::new(Semaphore::new(most as usize));
    stop.run_until_cancelled(accept(listener, &permits, most, router, &stop)).await;
    if timeout(GRACE, permits.acquire_many(most)).await.is_err() {
        tracing::warn!("stopping with connections still open after {GRACE:?}");
    }
}

async fn accept(
    listener: TcpListener,
    permits: &Arc<Semaphore>,
    most: u32,
    router: Router,
    stop: &CancellationToken,
) {
    let rejecting = Arc::new(Semaphore::new(MAX_REJECTING));
    metrics::describe_counter!(REFUSED, "Connections that came while the most were open.");
    let refused = metrics::counter!(REFUSED);
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                if let Ok(permit) = Arc::clone(permits).try_acquire_owned() {
                    let free = Arc::clone(permits);
                    let is_crowded = move || free.available_permits() < most as usize / SPARE_SHARE;
                    // A token of its own, so that connections do not all poll one lock.
                    tokio::spawn(serve_connection(
                        Connection::new(stream, permit),
                        peer,
                        router.clone(),
                        is_crowded,
                        stop.child_token(),
                    ));
                    continue;
                }
                refused.increment(1);
                if let Ok(permit) = Arc::clone(&rejecting).try_acquire_owned() {
                    tokio::spawn(reject(Connection::new(stream, permit), router.clone()));
                }
            }
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

/// Answers one request on a connection that there is no room for: a probe as ever, so that a full
/// server is not taken for a dead one, and any other with a 503.
async fn reject(connection: Connection, router: Router) {
    let routes = TowerToHyperService::new(router);
    let service = service_fn(move |request: Request<Incoming>| {
        let probe = PROBES.contains(&request.uri().path()).then(|| routes.call(request));
        let full = "The server has too many connections. Try again shortly.";
        async move {
            match probe {
                Some(probe) => probe.await,
                None => Ok(failure(&Problem::new(Code::Unavailable, full))),
            }
        }
        .map_ok(private)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(REJECT_HEAD_TIMEOUT);
    let once = http.keep_alive(false).max_buf_size(MAX_HEAD_BYTES);
    // There is nobody to tell of a failure.
    let _ = once.serve_connection(TokioIo::new(connection), service).await;
}

async fn serve_connection(
    connection: Connection,
    peer: std::net::SocketAddr,
    router: Router,
    is_crowded: impl Fn() -> bool + Sync,
    stop: CancellationToken,
) {
    let routes = TowerToHyperService::new(router);
    let finish = |mut response: Response| {
        if is_crowded() && response.status() != StatusCode::SWITCHING_PROTOCOLS {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        private(response)
    };
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        routes.call(request).map_ok(finish)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(connection), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    let ended = tokio::select! {
        biased;
        ended = &mut connection => ended,
        () = stop.cancelled() => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    if let Err(error) = ended {
        tracing::debug!("a connection failed: {error}");
    }
}

/// An answer is for one viewer and holds users' text, so nothing may keep it or take it for a page.
fn private(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use axum::body::{Body, Bytes};
    use axum::routing::get;
    use futures_util::stream;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpStream;
    use tokio::sync::Notify;
    use tokio::task::JoinHandle;
    use tokio::time::Instant;

    use super::*;

    const GET: &[u8] = b"GET / HTTP/1.1\r\nHost: test\r\n\r\n";

    async fn connect(router: Router) -> (TcpStream, CancellationToken, JoinHandle<()>) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let stop = CancellationToken::new();
        (client, stop.clone(), tokio::spawn(run(listener, router, 100, stop)))
    }

    async fn until_closed(mut client: TcpStream) -> String {
        let mut text = String::new();
        timeout(HEAD_TIMEOUT * 10, client.read_to_string(&mut text)).await.unwrap().unwrap();
        text
    }

    #[tokio::test]
    async fn a_request_that_was_accepted_is_answered_before_the_server_stops() {
        let (began, go_on) = (Arc::new(Notify::new()), CancellationToken::new());
        let signals = (Arc::clone(&began), go_on.clone());
        let slow = get(async move || {
            signals.0.notify_one();
            signals.1.cancelled().await;
            "done"
        });
        let (mut client, stop, server) = connect(Router::new().route("/", slow)).await;
        client.write_all(GET).await.unwrap();
        began.notified().await;
        stop.cancel();
        while TcpStream::connect(client.peer_addr().unwrap()).await.is_ok() {}
        assert!(!server.is_finished());
        go_on.cancel();
        let answer = until_closed(client).await;
        assert!(answer.ends_with("done") && answer.contains("nosniff"), "{answer}");
        server.await.unwrap();
    }

    #[tokio::test]
    async fn a_client_that_is_still_sending_gets_its_answer() {
        let (mut client, ..) = connect(Router::new()).await;
        let body = vec![b' '; 16 << 20];
        let head = format!("POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n", body.len());
        client.write_all(head.as_bytes()).await.unwrap();
        client.write_all(&body).await.unwrap();
        assert!(until_closed(client).await.starts_with("HTTP/1.1 404"));
    }

    #[tokio::test]
    async fn a_connection_that_falls_silent_is_closed() {
        for after_a_request in [&b""[..], b"GET / HTT"] {
            let (mut client, ..) = connect(Router::new()).await;
            client.write_all(&[GET, after_a_request].concat()).await.unwrap();
            client.readable().await.unwrap();
            tokio::time::pause();
            assert!(until_closed(client).await.starts_with("HTTP/1.1 404"));
            tokio::time::resume();
        }
    }

    /// A client that has asked for an answer with no end, and a token cancelled when that is dropped.
    async fn flooded() -> (TcpStream, CancellationToken, CancellationToken, JoinHandle<()>) {
        let dropped = CancellationToken::new();
        let signal = dropped.clone();
        let flood = get(async move || {
            Body::from_stream(stream::unfold(signal.drop_guard(), async |guard| {
                Some((Ok::<_, Infallible>(Bytes::from_static(&[0; 65_536])), guard))
            }))
        });
        let (mut client, stop, server) = connect(Router::new().route("/", flood)).await;
        client.write_all(GET).await.unwrap();
        client.readable().await.unwrap();
        tokio::time::pause();
        (client, dropped, stop, server)
    }

    #[tokio::test]
    async fn a_client_that_stops_reading_is_dropped() {
        let (_client, dropped, ..) = flooded().await;
        assert!(timeout(Duration::from_secs(600), dropped.cancelled()).await.is_ok());
    }

    #[tokio::test]
    async fn no_client_holds_up_a_shutdown_for_long() {
        let (_client, _, stop, server) = flooded().await;
        let began = Instant::now();
        stop.cancel();
        server.await.unwrap();
        assert_eq!(began.elapsed().as_secs(), GRACE.as_secs());
    }
}
