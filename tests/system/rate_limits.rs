//! No game token can flood the server or a log.

use std::time::Instant;

use serde_json::json;
use skald_testkit::{Answer, eventually};

use crate::fixtures::games::{defend, grant, household, mira};
use crate::fixtures::servers::skald;

/// Sends until the answer is a 429, and gives how many had `status` before it. That must be the
/// `burst`, and no more besides than `per_second` gave back meanwhile.
#[track_caller]
fn until_limited(burst: u128, per_second: u128, status: u16, send: impl Fn() -> Answer) -> u64 {
    let began = Instant::now();
    for passed in 0..1000 {
        let answer = send();
        if answer.status != status {
            answer.problem(429, "rate_limited");
            assert!(answer.header("Retry-After").unwrap().parse::<u32>().unwrap() >= 1);
            let regained = (began.elapsed().as_millis() * per_second).div_ceil(1000);
            assert!((burst..=burst + regained).contains(&passed.into()), "{passed} passed");
            return passed;
        }
    }
    panic!("1000 requests passed")
}

#[test]
fn a_token_past_its_burst_waits_and_others_do_not() {
    let server = skald().flag("--rate-limit", "2").serve();
    let home = household(&server);
    let (hasty, calm) = (home.gm(), home.gm());
    let passed = until_limited(4, 2, 200, || hasty.send(grant()));
    assert_eq!(mira(&calm)["ap"], passed);
    (0..20).for_each(|_| drop(home.get("").ok()));

    let retry = || hasty.command(&grant()).key("again").send();
    eventually("the limit to lift", || (retry().status == 200).then_some(()));
    assert_eq!(mira(&home)["ap"], passed + 1);
}

#[test]
fn frames_on_a_socket_count_as_requests() {
    let server = skald().flag("--rate-limit", "2").serve();
    let mut socket = household(&server).gm().socket("");
    let mut answers = (0..1000).map(|n| socket.ask(json!({"ref": n, "command": grant()})));
    let limited = answers.find(|answer| answer.get("error").is_some()).unwrap();
    assert_eq!(limited["error"]["code"], "rate_limited");
}

#[test]
fn a_token_gets_60_refusals_a_minute() {
    let server = skald().flag("--rate-limit", "100000").serve();
    let home = household(&server);
    let stubborn = home.player("mira");
    until_limited(60, 1, 409, || stubborn.send(defend()));
    home.player("mira").send(defend()).problem(409, "no_fight");
}

#[test]
fn a_rate_limit_of_0_turns_both_limits_off() {
    let server = skald().flag("--rate-limit", "0").serve();
    let player = household(&server).player("mira");
    (0..300).for_each(|_| drop(player.send(defend()).problem(409, "no_fight")));
}
