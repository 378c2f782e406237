//! A game's WebSocket.

use std::collections::VecDeque;
use std::net::TcpStream;
use std::time::Instant;

use serde_json::Value;
use tungstenite::client::IntoClientRequest;
use tungstenite::http::Request;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use crate::TEST_TIMEOUT;

/// An open WebSocket. Pushed events and answers are each read in their own order.
pub struct Socket {
    link: WebSocket<TcpStream>,
    pushed: VecDeque<Value>,
}

impl Socket {
    pub(crate) fn open(request: &Request<()>) -> Result<Self, u16> {
        let stream = TcpStream::connect(request.uri().authority().unwrap().as_str()).unwrap();
        stream.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        let url = request.uri().to_string().replacen("http", "ws", 1);
        let mut handshake = url.into_client_request().unwrap();
        handshake.headers_mut().extend(request.headers().clone());
        match tungstenite::client(handshake, stream) {
            Ok((link, _)) => Ok(Self { link, pushed: VecDeque::new() }),
            Err(HandshakeError::Failure(Error::Http(answer))) => Err(answer.status().as_u16()),
            Err(error) => panic!("the WebSocket did not open: {error}"),
        }
    }

    /// Sends a text frame, JSON or not, and gives the next frame that is no pushed event.
    #[track_caller]
    pub fn ask(&mut self, frame: impl ToString) -> Value {
        self.send(frame);
        self.answer()
    }

    /// Sends a text frame without waiting.
    #[track_caller]
    pub fn send(&mut self, frame: impl ToString) {
        self.link.send(Message::text(frame.to_string())).unwrap();
    }

    /// The next frame of any sort. No pushed event may have been passed over.
    #[track_caller]
    pub fn frame(&mut self) -> Value {
        assert!(self.pushed.is_empty(), "events were passed over");
        self.read().expect("the socket closed before a frame")
    }

    /// The next frame that is no pushed event.
    #[track_caller]
    pub fn answer(&mut self) -> Value {
        loop {
            let frame = self.read().expect("the socket closed before an answer");
            if frame.get("event").is_none() {
                return frame;
            }
            self.pushed.push_back(frame);
        }
    }

    /// The next `{event}` frame. No answer may be due.
    #[track_caller]
    pub fn push(&mut self) -> Value {
        let frame = self.pushed.pop_front().map_or_else(|| self.read(), Ok);
        let frame = frame.expect("the socket closed before an event");
        assert!(frame.get("event").is_some(), "not an event: {frame}");
        frame
    }

    /// The next `count` pushed events.
    #[track_caller]
    pub fn events(&mut self, count: usize) -> Vec<Value> {
        (0..count).map(|_| self.push()["event"].take()).collect()
    }

    /// Waits for the server's close frame, and gives its reason and the frames that were unread.
    #[track_caller]
    pub fn closed(mut self) -> (String, Vec<Value>) {
        loop {
            match self.read() {
                Ok(frame) => self.pushed.push_back(frame),
                Err(reason) => return (reason, self.pushed.into()),
            }
        }
    }

    /// The next text frame, or the reason in the close frame.
    #[track_caller]
    fn read(&mut self) -> Result<Value, String> {
        // Pings would keep the read timeout from ever running out.
        let began = Instant::now();
        while began.elapsed() < TEST_TIMEOUT {
            match self.link.read().expect("the WebSocket broke off") {
                Message::Text(text) => return Ok(serde_json::from_str(&text).unwrap()),
                Message::Close(frame) => {
                    return Err(frame.map(|frame| frame.reason.to_string()).unwrap_or_default());
                }
                _ => {}
            }
        }
        panic!("waited {TEST_TIMEOUT:?} in vain for a frame")
    }
}
