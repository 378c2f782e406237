//! A command that applies only at one version.

use skald_testkit::{GameClient, Request};

use crate::fixtures::crowd::race;
use crate::fixtures::games::{defend, grant, household, mira};
use crate::fixtures::servers::{on_both_stores, skald};

fn at(seat: &GameClient, version: u64) -> Request {
    seat.request("POST", &format!("/commands?if_version={version}"))
}

#[test]
fn at_any_other_version_nothing_happens_and_the_key_stays_unused() {
    let server = skald().serve();
    let home = household(&server);
    for wrong in [1, 3] {
        at(&home, wrong).json(&grant()).key("k").send().problem(412, "version_mismatch");
    }
    assert_eq!(at(&home, 2).json(&grant()).key("k").send().ok()["version"], 3);
}

#[test]
fn of_commands_that_race_at_one_version_one_applies() {
    on_both_stores(|server| {
        let home = household(&server);
        let mut statuses = race(8, |_| at(&home, 2).json(&grant()).send().status);
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 412, 412, 412, 412, 412, 412, 412]);
        assert_eq!(mira(&home)["ap"], 1);
    });
}

#[test]
fn the_version_is_judged_after_parsing_and_the_key_and_before_the_rules() {
    let server = skald().serve();
    let home = household(&server);
    let send = || at(&home, 2).json(&grant()).key("k").send().ok();
    assert_eq!(send(), send());
    at(&home, 2).raw_json("{}").send().problem(400, "invalid");
    at(&home, 2).json(&defend()).send().problem(412, "version_mismatch");
    at(&home, 3).json(&defend()).send().problem(409, "no_fight");
}
