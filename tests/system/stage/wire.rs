//! A loopback relay between a node and its Postgres, which can lose what Postgres says.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

use url::Url;

pub(crate) struct Wire {
    /// The database's URL, by way of this.
    pub(crate) url: String,
    trigger: Arc<Mutex<Option<&'static str>>>,
}

impl Wire {
    pub(crate) fn to(database: &str) -> Self {
        let (listener, mut url) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), Url::parse(database).unwrap());
        let (port, trigger) = (url.port().unwrap(), Arc::default());
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let shared = Arc::clone(&trigger);
        thread::spawn(move || {
            for node in listener.incoming().map(Result::unwrap) {
                join(node, TcpStream::connect(("127.0.0.1", port)).unwrap(), Arc::clone(&shared));
            }
        });
        Self { url: url.into(), trigger }
    }

    /// The next message that holds `text` gets through, and its connection is cut when Postgres,
    /// having committed it, says that it is ready for another.
    pub(crate) fn lose_the_answer_to(&self, text: &'static str) {
        *self.trigger.lock().unwrap() = Some(text);
    }
}

fn join(node: TcpStream, postgres: TcpStream, trigger: Arc<Mutex<Option<&'static str>>>) {
    const READY_FOR_QUERY: &[u8] = b"Z\0\0\0\x05I";
    let doomed = Arc::new(AtomicBool::new(false));
    let doom = Arc::clone(&doomed);
    pump(&node, &postgres, move |bytes| {
        let is_it = |text: &mut &str| bytes.windows(text.len()).any(|part| part == text.as_bytes());
        doom.fetch_or(trigger.lock().unwrap().take_if(is_it).is_some(), SeqCst);
        Some(true)
    });
    pump(&postgres, &node, move |bytes| match doomed.load(SeqCst) {
        true if bytes.ends_with(READY_FOR_QUERY) => None,
        lost => Some(!lost),
    });
}

/// Copies what `judge` passes, drops what it does not, and cuts both ends when it gives none.
fn pump(from: &TcpStream, to: &TcpStream, judge: impl Fn(&[u8]) -> Option<bool> + Send + 'static) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(read @ 1..) = from.read(&mut buffer)
            && let Some(passes) = judge(&buffer[..read])
            && (!passes || to.write_all(&buffer[..read]).is_ok())
        {}
        let _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
    });
}
