//! Stopping, gently or not, amid work.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread;

use skald_testkit::{ADMIN_KEY, Server, TEST_TIMEOUT, eventually};

use crate::fixtures::crowd::race;
use crate::fixtures::games::{grant, household, mira};
use crate::fixtures::servers::{on_both_stores, skald};

const WRITERS: usize = 8;

/// Calls `stop` while commands pour in, and starts the server again. Gives how many commands were
/// answered with a 200, and how many the game holds.
fn stop_amid_writes(server: &mut Server, stop: impl FnOnce(&mut Server)) -> (usize, usize) {
    let home = household(server);
    let passes =
        |_: &u32| home.command(&grant()).try_send().is_ok_and(|answer| answer.status == 200);
    let answered = thread::scope(|scope| {
        let writers = scope.spawn(|| race(WRITERS, |_| (0..10_000).take_while(passes).count()));
        eventually("some commands to pass", || (home.version() > 40).then_some(()));
        stop(server);
        writers.join().unwrap().iter().sum()
    });
    server.restart();
    (answered, mira(&home)["ap"].as_u64().unwrap() as usize)
}

#[test]
fn after_sigterm_exactly_the_answered_commands_are_in_the_log() {
    on_both_stores(|mut server| {
        let (answered, stored) =
            stop_amid_writes(&mut server, |server| assert_eq!(server.terminate().code, Some(0)));
        assert_eq!(stored, answered);
    });
}

#[test]
fn after_sigkill_every_answered_command_is_in_the_log() {
    on_both_stores(|mut server| {
        let (answered, stored) = stop_amid_writes(&mut server, Server::kill);
        assert!((answered..=answered + WRITERS).contains(&stored), "{answered} and {stored}");
    });
}

#[test]
fn a_request_that_is_still_arriving_at_sigterm_is_finished() {
    let mut server = skald().serve();
    let home = household(&server);
    let (address, body) = (server.url().replace("http://", ""), grant().to_string());
    let mut link = TcpStream::connect(&address).unwrap();
    link.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
    let head = format!(
        "POST {} HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer {ADMIN_KEY}\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\nExpect: 100-continue\r\n\r\n",
        home.path("/commands"),
        body.len(),
    );
    link.write_all(head.as_bytes()).unwrap();
    let (mut reader, mut said) = (BufReader::new(link.try_clone().unwrap()), String::new());
    reader.read_line(&mut said).unwrap();
    assert_eq!(said, "HTTP/1.1 100 Continue\r\n");

    thread::scope(|scope| {
        scope.spawn(|| assert_eq!(server.terminate().code, Some(0)));
        eventually("the server to stop listening", || TcpStream::connect(&address).err());
        link.write_all(body.as_bytes()).unwrap();
        reader.read_to_string(&mut said).unwrap();
    });
    assert!(said.contains("HTTP/1.1 200 OK"), "{said}");
    server.restart();
    assert_eq!(mira(&home)["ap"], 1);
}

#[test]
fn sigterm_ends_open_streams_in_good_order() {
    let mut server = skald().serve();
    let home = household(&server);
    let (mut stream, socket) = (home.follow(2), home.socket("?after=2"));
    thread::scope(|scope| {
        scope.spawn(|| assert_eq!(server.terminate().code, Some(0)));
        assert_eq!(stream.next(), None);
        assert_ne!(socket.closed().0, "");
    });
}
