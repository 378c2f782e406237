//! Pig on a real server: nothing but the rules was written for any of this.

use serde_json::{Value, json};
use skald_testkit::{Nats, Skald, eventually};

#[test]
fn a_game_is_played_published_exported_and_verified() {
    let (nats, pig) = (Nats::start(), Skald::new(env!("CARGO_BIN_EXE_pig")));
    let server = pig.clone().flag("--nats", nats.url()).serve();
    let game = server.admin().create(json!({"kind": "pig", "setup": {"goal": 12}, "seed": "1"}));
    let players = [game.player("ada"), game.player("bo")];
    for player in &players {
        player.ok(json!({"type": "join"}));
    }
    players[1].send(json!({"type": "roll"})).problem(409, "not_your_turn");
    players[0].send(json!({"type": "roll", "actor": "bo"})).problem(403, "forbidden");

    let mut turn = 0;
    let outcome = loop {
        let views = players.iter().map(|player| (player, player.get("").ok()));
        match views.into_iter().find(|(_, view)| view["moves"] != json!([])) {
            Some((player, view)) => drop(player.ok(view["moves"][turn % 2].clone())),
            None => break game.get("").ok()["outcome"].take(),
        }
        turn += 1;
        assert!(turn < 200, "nobody wins");
    };
    let state = game.state();
    let winner = state["players"].as_array().unwrap().iter().find(|p| p[1].as_i64() >= Some(12));
    assert_eq!(outcome, json!({"winners": [winner.unwrap()[0]]}));
    players[0].send(json!({"type": "roll"})).problem(409, "ended");

    let openapi = server.guest().get("/openapi.json").ok();
    let commands = openapi["components"]["schemas"]["pig.command"]["oneOf"].as_array().unwrap();
    let types = Vec::from_iter(commands.iter().map(|it| &it["properties"]["type"]["const"]));
    assert_eq!(types, ["join", "roll", "hold", "advance_clock"]);

    eventually("the relay to publish every event", || {
        let progress = server.admin().get("/v1/projections").ok();
        let readers = progress["projections"].as_array()?;
        let relay = readers.iter().find(|reader| reader["name"] == "relay")?;
        (relay["position"] == game.version()).then_some(())
    });
    assert_eq!(server.admin().all_events("/v1/events")[1]["type"], "skald.pig.Joined");

    let log = server.data().join("pig.jsonl");
    let log = log.to_str().unwrap();
    let exported = pig.run(&["export", &game.game, "--server", &server.url(), "--output", log]);
    assert_eq!(exported.code, Some(0), "{exported:?}");
    let report: Value = pig.run(&["verify", log, "--json"]).stdout.parse().unwrap();
    assert_eq!([&report["chain"], &report["rules"], &report["seal"]], ["ok"; 3]);
    assert!(pig.run(&["replay", log]).stdout.contains("bo sits down."));
}
