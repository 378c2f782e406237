//! The JavaScript example, on the official NATS client.

use std::fs;

use serde_json::Value;
use skald_testkit::{Nats, Program, eventually};

use crate::fixtures::games::{grant, household};
use crate::fixtures::servers::skald;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/consumer/follow.js");

#[test]
fn the_consumer_prints_each_event_once_across_a_crash_and_a_wiped_stream() {
    let (mut nats, folder) = (Nats::start(), tempfile::tempdir().unwrap());
    let (url, file) = (nats.url(), folder.path().join("position"));
    let server = skald().flag("--nats", &url).serve();
    let home = household(&server);
    let start = || Program::start("node", &[SCRIPT, &url, file.to_str().unwrap()]);
    let reach = |consumer: &mut Program, position: u64| {
        consumer.await_output(&format!("{position:020}"));
        eventually("the position to be saved", || {
            (fs::read_to_string(&file).ok()? == format!("{position}\n")).then_some(())
        });
    };

    let mut first = start();
    reach(&mut first, 2);
    first.kill();
    home.ok(grant());
    let mut second = start();
    reach(&mut second, 3);
    nats.wipe();
    home.ok(grant());
    reach(&mut second, 4);

    let printed = first.stdout() + &second.stdout();
    let printed: Vec<Value> = printed.lines().map(|line| line.parse().unwrap()).collect();
    let essence = |event: &Value| ["id", "type", "data"].map(|field| event[field].clone());
    let logged = server.admin().all_events("/v1/events");
    assert_eq!(
        Vec::from_iter(printed.iter().map(essence)),
        Vec::from_iter(logged.iter().map(essence))
    );
}
