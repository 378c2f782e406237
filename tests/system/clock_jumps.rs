//! Games go on after the server's clock has jumped, and stop when nobody plays them.

use serde_json::{Value, json};
use skald_testkit::worlds::corridor;
use skald_testkit::{GameClient, MovableClock, Server, eventually};

use crate::fixtures::log_files::{export, run_on};
use crate::fixtures::servers::skald;

/// Ada beside rats that attack on every turn, and never hurt her.
fn endless_fight(server: &Server, turn_ms: u64, rats: usize) -> GameClient {
    let mut world = corridor(3);
    (world["turn_ms"], world["monsters"][0]["damage"]) = (json!(turn_ms), json!(0));
    world["rooms"][0]["monsters"] = json!(vec!["rat"; rats]);
    let game = server.admin().create(json!({"kind": "dungeon", "setup": world}));
    game.ok(json!({"type": "join", "actor": "ada", "name": "Ada"}));
    game
}

fn look() -> Value {
    json!({"type": "act", "actor": "ada", "sentence": "look"})
}

/// Waits for some ticks, through a route that does not load the game.
#[track_caller]
fn await_ticks(game: &GameClient) {
    let before = game.events().len();
    eventually("the game to go on", || (game.events().len() > before + 2).then_some(()));
}

#[track_caller]
fn assert_verifies(game: &GameClient) {
    let ended = run_on("verify", export(game), &[]);
    assert_eq!(ended.code, Some(0), "{}", ended.stdout);
}

#[test]
fn a_year_ahead_and_back_freezes_no_game_nor_its_fork() {
    let clock = MovableClock::default();
    let mut server = clock.drive(skald()).serve();
    let game = endless_fight(&server, 200, 1);
    clock.set("+365d");
    await_ticks(&game);
    server.kill();
    clock.set("+0");
    server.restart();
    await_ticks(&game);
    server.restart();
    await_ticks(&game);
    let fork = game.request("POST", "/forks").json(&json!({})).send().expect(201);
    let fork = server.admin().for_game(fork["id"].as_str().unwrap());
    fork.ok(look());
    await_ticks(&fork);
    [game, fork].iter().for_each(assert_verifies);
}

#[test]
fn an_hour_back_is_logged_and_the_wait_that_a_refusal_names_is_true() {
    let clock = MovableClock::default();
    let server = clock.drive(skald()).serve();
    let game = endless_fight(&server, 200, 1);
    clock.set("-1h");
    await_ticks(&game);
    eventually("a warning", || server.output().contains("the clock has jumped").then_some(()));
    let attack = json!({"type": "act", "actor": "ada", "sentence": "attack rat"});
    let refusal =
        eventually("a refusal", || Some(game.send(attack.clone())).filter(|a| a.status == 409));
    assert!(refusal.json()["retry_ms"].as_u64().unwrap() <= 200);
    eventually("the next turn", || (game.send(attack.clone()).status == 200).then_some(()));
    assert_verifies(&game);
}

#[test]
fn a_game_that_only_its_clock_plays_sleeps_until_its_next_command() {
    let mut server = skald().serve();
    let game = endless_fight(&server, 100, 600);
    eventually("sleep", || server.output().contains("falls asleep").then_some(()));
    let asleep = game.get("").ok();
    server.restart();
    assert_eq!(game.get("").ok(), asleep);
    game.ok(look());
    let woke = game.get(&format!("/events?after={}&limit=1", asleep["version"])).ok();
    assert_eq!(woke["events"][0]["type"], "GameWoke");
    assert_verifies(&game);
}
