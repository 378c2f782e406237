//! A crowd that watches one game's view slows its commands little.

use std::io::{self, BufRead, BufReader, Write};
use std::thread;

use serde_json::json;
use skald_testkit::{GameClient, Server, Skald};

use crate::fixture::toggle;
use crate::process::PROGRAM;
use crate::report::{Report, alternate};
use crate::streams::{TRANSPORTS, allow_many_files, table};

const CROWDS: [usize; 2] = [1, 500];
/// An odd number, so that no round leaves the game as it found it.
const COMMANDS: u32 = 201;

/// Opens a socket that has had its view, and reads every frame until the server is gone.
fn watch(server: &Server, seat: &GameClient) {
    let (mut stream, (_, route, headers)) = (server.connect(), TRANSPORTS[1]);
    let (path, token) = (seat.path(&format!("/{route}")), seat.client.token());
    let request =
        format!("GET {path}?view=true&token={token} HTTP/1.1\r\nHost: bench\r\n{headers}\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut parts = BufReader::new(&stream).split(b':');
    assert!(parts.any(|part| part.unwrap().ends_with(b"{\"view\"")));
    drop(parts);
    thread::spawn(move || io::copy(&mut stream, &mut io::sink()));
}

pub(crate) fn run(report: &mut Report) {
    allow_many_files();
    let servers = CROWDS.map(|_| Skald::new(PROGRAM).serve());
    let mut sockets = [0, 1].map(|case| {
        let seat = table(&servers[case]);
        (0..CROWDS[case]).for_each(|_| watch(&servers[case], &seat.spectator()));
        seat.gm().socket("")
    });
    let frame = json!({"command": toggle()}).to_string();
    let times = alternate(11, |case| {
        (0..COMMANDS).for_each(|_| assert!(sockets[case].ask(&frame)["version"].is_u64()));
    });
    let [one, crowd] = times.map(|time| f64::from(COMMANDS) * 1e6 / time);
    report.ratio(
        "commands with 500 watchers of the view, and with one",
        "a second",
        [crowd, one],
        5.0,
    );
}
