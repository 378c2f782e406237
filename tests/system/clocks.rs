//! Manual clocks, real ones, and deadlines that outlast the server.

use serde_json::{Value, json};
use skald_core::Timestamp;
use skald_store::wall_clock;
use skald_testkit::{GameClient, Postgres, eventually};

use crate::fixtures::games::{
    MINUTE_MS, add_hero, advance, column, defend, household, mira, start_fight,
};
use crate::fixtures::log::Log;
use crate::fixtures::servers::skald;

const FUSE_MS: i64 = 10 * MINUTE_MS;

fn unix_ms(time: &Value) -> i64 {
    time.as_str().unwrap().parse::<Timestamp>().unwrap().unix_ms()
}

fn now_ms(seat: &GameClient) -> i64 {
    unix_ms(&seat.get("").ok()["now"])
}

/// Stores a fight whose beast strikes at `due_ms`, as event 4. No real fuse is short enough to wait for.
fn fight_due_at(log: &Log, due_ms: i64) -> String {
    log.backdate(Timestamp::from_unix_ms(due_ms - FUSE_MS), &[add_hero("mira"), start_fight()])
}

#[test]
fn a_manual_clock_stands_still_even_over_a_restart_and_moves_by_what_is_asked() {
    let mut server = skald().serve();
    let home = household(&server);
    let began = unix_ms(&home.events()[0]["at"]);
    assert_eq!(home.gm().ok(advance(1234)), json!({"version": 2, "events": []}));
    server.restart();
    assert_eq!(now_ms(&home), began + 1234);
}

#[test]
fn an_advance_reaches_a_deadline_on_its_very_millisecond() {
    let server = skald().serve();
    let home = household(&server);
    home.ok(start_fight());
    assert_eq!(home.ok(advance(FUSE_MS - 1))["events"], json!([]));
    assert_eq!(column(&home.ok(advance(1))["events"], "type"), ["BeastStruck"]);
}

#[test]
fn an_advance_stops_at_each_deadline_on_its_way() {
    let server = skald().serve();
    let home = household(&server);
    home.ok(start_fight());
    home.ok(json!({"type": "use_item", "actor": "mira", "item": "Thor's Hammer"}));
    let began = now_ms(&home);
    let events = &home.ok(advance(5 * FUSE_MS))["events"];
    assert_eq!(column(events, "type"), ["StrikeSkipped", "BeastStruck"]);
    assert_eq!([0, 1].map(|n| unix_ms(&events[n]["at"]) - began), [FUSE_MS, 2 * FUSE_MS]);
    assert_eq!(now_ms(&home), began + 5 * FUSE_MS);
}

#[test]
fn a_seed_fixes_the_dice() {
    let server = skald().serve();
    let rolls = |seed: &str| {
        let table = server.admin().create(json!({"kind": "encounter", "seed": seed}));
        table.ok(json!({"type": "add_combatant", "name": "Rat", "count": 3}));
        // The ids that Skald makes up are rolled.
        column(&table.state()["combatants"], "id")
    };
    assert_eq!(rolls("one"), rolls("one"));
    assert_ne!(rolls("one"), rolls("two"));
}

#[test]
fn a_real_clock_is_the_servers_and_cannot_be_advanced() {
    let server = skald().serve();
    let home = server.admin().create(json!({"kind": "chores"}));
    let before = wall_clock().unix_ms();
    let at = unix_ms(&home.ok(add_hero("mira"))["events"][0]["at"]);
    assert!([before, at, now_ms(&home), wall_clock().unix_ms()].is_sorted());
    assert!(home.send(advance(1)).problem(400, "invalid").contains("manual"));
}

#[test]
fn a_deadline_that_passed_during_an_outage_costs_one_strike_and_is_not_backdated() {
    let mut server = skald().serve();
    server.kill();
    let down = wall_clock().unix_ms();
    let game = fight_due_at(&Log::sqlite(&server.data()), down - 20 * FUSE_MS);
    server.restart();

    // The feed of all games loads none, so only the stored deadline can have caused this.
    let admin = server.admin();
    let strike = eventually("the strike", || admin.all_events("/v1/events").get(3).cloned());
    assert_eq!([&strike["type"], &strike["sender"]], ["skald.chores.BeastStruck", "clock"]);
    assert!(unix_ms(&strike["time"]) >= down);
    let hero = mira(&admin.for_game(&game));
    assert_eq!([&hero["hp"], &hero["fight"]["clock"]["running"]], [&json!(30), &json!(false)]);
}

#[test]
fn a_stored_deadline_strikes_once_and_not_early_however_many_nodes_watch_it() {
    let database = Postgres::shared_database();
    let mut nodes = [(); 2].map(|()| skald().on_postgres(&database).serve());
    let log = Log::postgres(&database);
    let due = wall_clock().unix_ms() + 1500;
    let game = fight_due_at(&log, due);

    let strike = nodes[0].admin().for_game(&game).follow(3).next().unwrap();
    assert_eq!(strike["type"], "BeastStruck");
    assert!(unix_ms(&strike["at"]) >= due);
    nodes.iter_mut().for_each(|node| drop(node.terminate()));
    assert_eq!(log.texts(&game).len(), 4);
}

#[test]
fn a_due_deadline_is_settled_before_a_command_and_its_version_are_judged() {
    let database = Postgres::shared_database();
    let game = fight_due_at(&Log::postgres(&database), wall_clock().unix_ms());
    // Without the role `handlers`, nothing but a command settles a deadline.
    let server = skald().on_postgres(&database).flag("--roles", "gateway").serve();
    let home = server.admin().for_game(&game);
    home.client.post(&home.path("/commands?if_version=3"), defend()).expect(412);
    home.client.post(&home.path("/commands?if_version=4"), defend()).ok();
    assert_eq!(column(&json!(home.events()), "type")[3..5], ["BeastStruck", "Defended"]);
}
