//! An encounter in mid-fight, saved, loaded and read from every side.

use serde_json::{Value, json};
use skald_testkit::{GameClient, Postgres};

use crate::fixtures::games::{add_lurker, column, encounter, toggle_scout};
use crate::fixtures::log_files::{export, import};
use crate::fixtures::servers::{on_both_stores, skald};
use crate::fixtures::tables::await_projections;

fn views(table: &GameClient) -> [Value; 2] {
    [table.state(), table.player("kit").state()]
}

#[test]
fn a_restart_and_an_import_keep_numbering_flags_sides_and_what_can_be_undone() {
    on_both_stores(|mut server| {
        let table = encounter(&server);
        for command in [
            toggle_scout(),
            add_lurker(),
            json!({"type": "add_combatant", "id": "wolf", "monster": "wolf", "count": 2}),
            json!({"type": "remove_combatant", "combatant": "wolf-2"}),
            json!({"type": "roll_initiative"}),
            json!({"type": "next_turn"}),
        ] {
            table.ok(command);
        }
        let unhurt = views(&table);
        table.ok(json!({"type": "damage", "combatants": ["wolf-1"], "amount": "1d4+5"}));
        let saved = views(&table);

        let elsewhere = skald().serve();
        import(&elsewhere, export(&table)).expect(201);
        server.restart();
        for loaded in [&elsewhere.admin().for_game(&table.game), &table] {
            assert_eq!(views(loaded), saved);
            loaded.ok(json!({"type": "undo"}));
            assert_eq!(views(loaded), unhurt);
            loaded.ok(json!({"type": "add_combatant", "monster": "wolf"}));
            assert!(column(&loaded.state()["combatants"], "name").contains(&json!("Wolf 3")));
        }
    });
}

#[test]
fn the_view_the_routes_the_projection_and_a_replay_give_one_difficulty_after_an_undo_too() {
    let database = Postgres::shared_database();
    let (server, elsewhere) = (skald().on_postgres(&database).serve(), skald().serve());
    let table = encounter(&server);
    let (undo, redo) = (json!({"type": "undo"}), json!({"type": "redo"}));
    for (command, net_xp) in [(toggle_scout(), 350), (undo.clone(), 550), (undo, 450), (redo, 550)]
    {
        table.ok(command);
        let state = table.state();
        let shown = &state["difficulty"];
        assert_eq!(shown["net_xp"], net_xp);
        assert_eq!(&table.get("/difficulty").ok(), shown);

        let typed = |row: &Value| -> Value {
            ["id", "name", "pc", "level", "cr", "side"]
                .map(|f| (f, row[f].clone()))
                .into_iter()
                .collect()
        };
        let combatants: Vec<_> =
            state["combatants"].as_array().unwrap().iter().map(typed).collect();
        let rated = server.guest().post("/v1/difficulty", json!({"combatants": combatants}));
        assert_eq!(&rated.ok(), shown);

        await_projections(&server);
        let projected = Postgres::sql(&database, "SELECT breakdown FROM difficulty");
        assert_eq!(&projected.parse::<Value>().unwrap(), shown);

        import(&elsewhere, export(&table)).expect(201);
        assert_eq!(&elsewhere.admin().for_game(&table.game).get("/difficulty").ok(), shown);
    }
}

#[test]
fn anyone_can_search_the_bestiary() {
    let server = skald().serve();
    let found = server.guest().get("/v1/bestiary?q=young%20RED").ok();
    assert_eq!(column(&found["monsters"], "name"), ["Young Red Dragon"]);
}
