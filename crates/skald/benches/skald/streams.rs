//! An open stream costs little, and one that stops reading slows nobody.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::json;
use skald_testkit::{GameClient, Server, Skald};

use crate::fixture::{line_up, toggle};
use crate::process::{PROGRAM, peak_mb};
use crate::report::{Report, alternate};

/// Each one's name, route and headers.
pub(crate) const TRANSPORTS: [(&str, &str, &str); 2] = [
    ("SSE", "events", "Accept: text/event-stream"),
    (
        "WebSocket",
        "ws",
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
         Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
    ),
];

pub(crate) fn table(server: &Server) -> GameClient {
    let seat = server.admin().create(json!({"kind": "encounter"}));
    line_up().for_each(|add| drop(seat.ok(add)));
    seat
}

/// A stream that has had its first event, and reads no more.
pub(crate) fn open(
    server: &Server,
    seat: &GameClient,
    (_, route, headers): (&str, &str, &str),
) -> TcpStream {
    let mut stream = server.connect();
    let (path, token) = (seat.path(&format!("/{route}")), seat.client.token());
    let request =
        format!("GET {path}?after=0&token={token} HTTP/1.1\r\nHost: bench\r\n{headers}\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut parts = BufReader::new(&stream).split(b',');
    assert!(parts.any(|part| part.unwrap().ends_with(b"\"GameCreated\"")));
    stream
}

pub(crate) fn run(report: &mut Report) {
    allow_many_files();
    for transport in TRANSPORTS {
        for count in [500, 5000] {
            let server = Skald::new(PROGRAM).serve();
            let tables = Vec::from_iter((0..count / 10).map(|_| table(&server)));
            let before = peak_mb(server.pid()).unwrap();
            let seats = tables.iter().cycle().take(count);
            let _streams = Vec::from_iter(seats.map(|seat| open(&server, seat, transport)));
            tables.iter().for_each(|seat| drop(seat.ok(toggle())));
            let each = (peak_mb(server.pid()).unwrap() - before) * 1024.0 / count as f64;
            report.at_most(&format!("each of {count} {} streams", transport.0), "KB", each, 50.0);
        }
    }
    stalled(report);
}

fn stalled(report: &mut Report) {
    let server = Skald::new(PROGRAM).serve();
    let tables = [table(&server), table(&server)];
    // Some 8 MB of events, which is more than the sockets' buffers take.
    for seat in &tables {
        for _ in 0..25 {
            seat.ok(json!({"type": "add_combatant", "name": "Rat", "count": 500}));
            seat.ok(json!({"type": "undo"}));
        }
    }
    let _stalled = TRANSPORTS.map(|transport| open(&server, &tables[1], transport));
    let mut readers = tables.each_ref().map(|seat| seat.follow(seat.version()));
    let times = alternate(500, |case| {
        tables[case].ok(toggle());
        readers[case].next().unwrap();
    });
    report.ratio("a command and its push, without and with stalled streams", "µs", times, 1.5);
}

pub(crate) fn allow_many_files() {
    use nix::sys::resource::{Resource, getrlimit, setrlimit};
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most, most).unwrap();
}
