//! Webhooks on Postgres. `tests/webhooks` has the rest, with the Standard Webhooks library.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use serde_json::{Value, json};
use skald_testkit::{Postgres, TEST_TIMEOUT, eventually};

use crate::fixtures::games::{grant, household};
use crate::fixtures::servers::skald;

/// Answers the next delivery with `status`, and gives the position of its event.
fn receive(listener: &TcpListener, status: u16) -> u64 {
    let (mut stream, _) = eventually("a delivery", || listener.accept().ok());
    stream.set_nonblocking(false).unwrap();
    stream.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
    let mut reader = BufReader::new(&stream);
    let head = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let head = Vec::from_iter(head);
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    let event: Value = serde_json::from_reader(reader.take(length.parse().unwrap())).unwrap();
    write!(stream, "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")
        .unwrap();
    event["position"].as_str().unwrap().parse().unwrap()
}

#[test]
fn one_relay_delivers_with_no_nats_and_another_goes_on_where_it_died() {
    let node = skald().on_postgres(&Postgres::shared_database());
    let [gateway, mut first] =
        ["gateway", "relay"].map(|role| node.clone().flag("--roles", role).serve());
    let (admin, listener) = (gateway.admin(), TcpListener::bind("127.0.0.1:0").unwrap());
    listener.set_nonblocking(true).unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    admin.post("/v1/webhooks", json!({"url": url})).expect(201);
    let reaches = |position: u64| {
        eventually("the webhook's position", || {
            let hook = admin.get("/v1/webhooks").ok()["webhooks"][0].take();
            (hook["position"] == position && hook["last_error"].is_null()).then_some(())
        });
    };
    let home = household(&gateway);
    assert_eq!([500, 200, 200].map(|status| receive(&listener, status)), [1, 1, 2]);

    let _second = node.flag("--roles", "relay").serve();
    for position in 3..=8 {
        home.ok(grant());
        assert_eq!(receive(&listener, 200), position);
    }
    reaches(8);
    first.kill();
    home.ok(grant());
    assert_eq!(receive(&listener, 200), 9);
    reaches(9);
}
