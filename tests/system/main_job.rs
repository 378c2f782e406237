//! Commands become events in the log, reach NATS, and are projected into Postgres.

use serde_json::{Value, json};
use skald_testkit::{GameClient, Nats, Postgres, Server};

use crate::fixtures::games::{column, encounter, household, mira, start_fight, toggle_scout};
use crate::fixtures::jetstream::cloud_events;
use crate::fixtures::servers::{on_both_stores, skald};
use crate::fixtures::tables::{all_rows, await_projections};

/// Plays Mira's fight to its win, and brings the scout over to the party. Gives the two games.
pub(crate) fn play(server: &Server) -> (GameClient, GameClient) {
    let home = household(server);
    let player = home.player("mira");
    home.ok(start_fight());
    player.ok(json!({"type": "use_item", "item": "Ice Wand"}));
    player.ok(json!({"type": "drink_potion", "potion": "Health Potion"}));
    player.ok(json!({"type": "tackle", "chore": "sink"}));
    player.ok(json!({"type": "tackle", "chore": "mop"}));
    let table = encounter(server);
    table.gm().ok(toggle_scout());
    (home, table)
}

#[test]
fn a_fight_and_a_change_of_side_reach_jetstream_and_postgres_and_are_rebuilt_alike() {
    let (database, nats) = (Postgres::shared_database(), Nats::start());
    let on_postgres = skald().on_postgres(&database);
    let mut server = on_postgres.clone().flag("--nats", nats.url()).serve();
    let (home, table) = play(&server);

    let published = cloud_events(&nats, (home.version() + table.version()) as usize);
    let only = |name: &str| -> &Value {
        let found: Vec<_> = published.iter().filter(|event| event["type"] == name).collect();
        assert_eq!(found.len(), 1, "{name}");
        found[0]
    };
    let frost = only("skald.chores.EffectApplied");
    assert_eq!(frost["sender"], "player:mira");
    assert_eq!(frost["data"]["effect"], "frost");
    assert_eq!(frost["data"]["mp_spent"], 50);
    assert_eq!(only("skald.chores.PotionDrunk")["data"]["hp"], 90);
    assert_eq!(only("skald.encounter.SideToggled")["data"]["to"], "party");

    await_projections(&server);
    let fight = format!("SELECT kind, status FROM fights WHERE game = '{}'", home.game);
    assert_eq!(Postgres::sql(&database, &fight), "chores|won");
    let difficulty = "SELECT game, version, edition, tier, net_xp FROM difficulty";
    assert_eq!(Postgres::sql(&database, difficulty), format!("{}|6|2024|low|350", table.game));
    let breakdown = Postgres::sql(&database, "SELECT breakdown FROM difficulty");
    assert_eq!(breakdown.parse::<Value>().unwrap(), table.get("/difficulty").ok());

    let projected = all_rows(&database);
    server.terminate();
    Postgres::sql(&database, "TRUNCATE games, fights, difficulty");
    let rebuilt = on_postgres.run(&["rebuild"]);
    assert_eq!(rebuilt.code, Some(0), "{rebuilt:?}");
    assert_eq!(all_rows(&database), projected);
}

#[test]
fn without_nats_the_projections_follow_the_log() {
    on_both_stores(|server| {
        let (home, table) = play(&server);
        await_projections(&server);
        let games = |query: &str| {
            column(&server.admin().get(&format!("/v1/fights?{query}")).ok()["fights"], "game")
        };
        assert_eq!(games("status=won"), [home.game.as_str()]);
        assert_eq!(games("status=running"), [table.game.as_str()]);
        assert_eq!(games(&format!("game={}", table.game)), [table.game.as_str()]);
        assert!(games(&format!("game={}&status=lost", home.game)).is_empty());
    });
}

#[test]
fn a_killed_server_comes_back_with_every_game_as_it_was() {
    on_both_stores(|mut server| {
        let (home, table) = play(&server);
        let read = || [&home, &table].map(|seat| (seat.get("").ok(), seat.events()));
        let before = read();
        server.restart();
        assert_eq!(read(), before);
        assert_eq!(mira(&home)["fight"]["status"], "won");
    });
}

#[test]
fn the_open_route_gives_the_difficulty_that_a_game_gives_and_stores_nothing() {
    let server = skald().serve();
    let table = encounter(&server);
    table.ok(toggle_scout());
    let combatants = json!([
        {"id": "kit", "name": "kit", "pc": true, "level": 3},
        {"id": "lu", "name": "lu", "pc": true, "level": 3},
        {"id": "ogre", "name": "ogre", "cr": 2},
        {"id": "scout", "name": "scout", "cr": 0.5, "side": "party"},
    ]);
    let breakdown = server.guest().post("/v1/difficulty", json!({"combatants": combatants})).ok();
    assert_eq!(breakdown, table.get("/difficulty").ok());
    assert_eq!(breakdown, table.state()["difficulty"]);
    assert_eq!(server.admin().all_events("/v1/events").len(), 6);
}
