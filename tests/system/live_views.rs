//! A view that a WebSocket keeps up to date.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use skald_testkit::{GameClient, Postgres, Server, bots};

use crate::fixtures::crowd::race;
use crate::fixtures::games::{
    MINUTE_MS, add_hero, add_lurker, advance, defend, encounter, grant, household, start_fight,
};
use crate::fixtures::servers::{on_both_stores, skald};
use crate::fixtures::watcher::Watcher;

fn manual_game(server: &Server, kind: &str, setup: Value, seed: u64) -> GameClient {
    let seed = seed.to_string();
    server.admin().create(json!({"kind": kind, "clock": "manual", "setup": setup, "seed": seed}))
}

/// Each sender plays on a socket of their own. Now and then everybody reads what has piled up.
fn watch_bot_game(server: &Server, kind: &str, seed: u64) {
    println!("{kind}, seed {seed}");
    let (game, dice) = (manual_game(server, kind, bots::setup(kind), seed), bots::dice(seed));
    let onlookers = [("admin", game.clone()), ("spectator", game.spectator())];
    let mut watchers =
        BTreeMap::from(onlookers.map(|(name, seat)| (name.to_owned(), Watcher::new(seat))));
    for _ in 0..80 {
        let (sender, command) = match dice.roll(6) {
            1 => (skald_testkit::gm(), advance(20_000 * i64::from(dice.roll(30)))),
            _ => bots::next(kind, &game.state(), &dice),
        };
        let seat =
            || sender.actor.as_ref().map_or_else(|| game.gm(), |id| game.player(&id.to_string()));
        let own = watchers.entry(sender.to_string()).or_insert_with(|| Watcher::new(seat()));
        let answer = own.ask(&command);
        match answer.get("error") {
            Some(error) => assert_eq!(error["status"], 409, "{command}: {error}"),
            None => assert_eq!(own.view, own.seat.get("").ok(), "after {command}"),
        }
        if dice.roll(3) == 1 {
            watchers.values_mut().for_each(Watcher::catch_up);
        }
    }
    watchers.values_mut().for_each(Watcher::catch_up);
    assert!(watchers.keys().any(|name| name.starts_with("player:")));
    assert!(watchers["admin"].patches.len() >= 5);
}

#[test]
fn the_patches_of_a_bot_game_give_each_viewer_what_get_does() {
    let server = skald().serve();
    bots::KINDS.into_iter().for_each(|kind| watch_bot_game(&server, kind, 1));
}

#[test]
fn the_patches_of_a_scripted_game_carry_its_moves_and_outcome() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tic-tac-toe.js");
    let server = skald().flag("--rules", script).serve();
    for seed in 1..=3 {
        let (game, dice) =
            (manual_game(&server, "tic-tac-toe", Value::Null, seed), bots::dice(seed));
        let mut watchers = [game.player("x"), game.player("o"), game.spectator()].map(Watcher::new);
        for turn in [0, 1].into_iter().cycle() {
            let moves = watchers[turn].view["moves"].as_array().unwrap().clone();
            if moves.is_empty() {
                break;
            }
            let chosen = &moves[dice.roll(moves.len() as u32) as usize - 1];
            assert!(watchers[turn].ask(chosen)["version"].is_u64());
            watchers.iter_mut().for_each(Watcher::catch_up);
        }
        assert!(watchers.iter().all(|watcher| watcher.view["outcome"]["winners"].is_array()));
    }
}

#[test]
fn the_view_comes_first_even_before_history_and_an_early_commands_answer() {
    let server = skald().serve();
    let home = household(&server);
    let before = home.get("").ok();
    let mut socket = home.socket("?view=true&after=0&presence=true");
    socket.send(json!({"ref": 1, "command": grant()}));
    assert_eq!(socket.frame(), json!({"view": before}));
}

#[test]
fn each_answer_comes_after_the_frame_that_shows_it_while_others_write() {
    on_both_stores(|server| {
        let home = household(&server);
        let watchers = race(3, |_| {
            let mut watcher = Watcher::new(home.gm());
            (0..20).for_each(|n| watcher.socket.send(json!({"ref": n, "command": grant()})));
            for n in 0..20 {
                let answer = watcher.answer();
                assert_eq!(answer["ref"], n);
                assert!(watcher.view["version"].as_u64() >= answer["version"].as_u64());
            }
            watcher
        });
        watchers.into_iter().for_each(|mut watcher| watcher.catch_up());
    });
}

#[test]
fn a_refusal_is_told_to_no_watcher_though_a_real_clock_has_moved() {
    on_both_stores(|server| {
        let home = server.admin().create(json!({"kind": "chores"}));
        home.ok(add_hero("mira"));
        let mut watcher = Watcher::new(home.gm());
        assert_eq!(watcher.ask(&defend())["error"]["code"], "no_fight");
        home.ok(grant());
        let patch = watcher.socket.frame()["patch"].take();
        let version = json!({"op": "replace", "path": "/version", "value": 3});
        assert!(patch.as_array().unwrap().contains(&version), "{patch}");
    });
}

#[test]
fn a_patch_tells_a_player_nothing_that_is_hidden() {
    let server = skald().serve();
    let table = encounter(&server);
    let mut watchers = [table.gm(), table.player("kit")].map(Watcher::new);
    table.ok(add_lurker());
    watchers.iter_mut().for_each(Watcher::catch_up);
    let [gm, player] = watchers.map(|watcher| json!(watcher.patches));
    assert!(gm.to_string().contains("Lurker"));
    assert_eq!(player, json!([[{"op": "replace", "path": "/version", "value": 6}]]));
}

#[test]
fn a_revoked_token_is_shown_nothing_of_the_view_that_it_shared() {
    let server = skald().serve();
    let home = household(&server);
    let mut kept = Watcher::new(home.spectator());
    for _ in 0..10 {
        let revoked = Watcher::new(home.spectator());
        home.revoke(&revoked.seat).expect(204);
        home.ok(grant());
        let (reason, unread) = revoked.socket.closed();
        assert!(reason.starts_with("unauthorized") && unread.is_empty(), "{reason} {unread:?}");
        kept.catch_up();
    }
}

#[test]
fn a_watcher_follows_what_another_node_writes_even_a_clock_that_moves_with_no_event() {
    let database = Postgres::shared_database();
    let nodes = [(); 2].map(|()| skald().on_postgres(&database).serve());
    let game = household(&nodes[0]).game;
    let mut watchers = nodes.each_ref().map(|node| Watcher::new(node.admin().for_game(&game)));
    let commands = [grant(), advance(1000), start_fight(), advance(10 * MINUTE_MS), grant()];
    for (command, node) in commands.iter().zip([0, 1].into_iter().cycle()) {
        assert!(watchers[node].ask(command)["version"].is_u64());
        assert_eq!(watchers[node].view, watchers[node].seat.get("").ok());
        watchers[1 - node].catch_up();
    }
}
