//! Long lists, a page at a time.

use serde_json::{Value, json};
use skald_testkit::Client;

use crate::fixtures::games::{add_lurker, column, encounter, household, toggle_scout};
use crate::fixtures::servers::{on_both_stores, skald};
use crate::fixtures::tables::await_projections;

/// One `field` of every row in `/v1/{list}`, read two rows at a time.
fn walk(admin: &Client, list: &str, filter: &str, field: &str) -> Vec<Value> {
    let (mut found, mut cursor) = (Vec::new(), String::new());
    loop {
        let page = admin.get(&format!("/v1/{list}?limit=2{filter}{cursor}")).ok();
        let rows = column(&page[list], field);
        assert!(rows.len() <= 2 && rows.iter().all(|row| !found.contains(row)), "{page}");
        found.extend(rows);
        match page["next"].as_str() {
            Some(next) => cursor = format!("&cursor={next}"),
            None => break,
        }
    }
    found.sort_by_key(Value::to_string);
    found
}

#[test]
fn a_page_of_events_holds_100_unless_asked_and_may_end_inside_a_command() {
    on_both_stores(|server| {
        let table = server.admin().create(json!({"kind": "encounter"}));
        table.ok(json!({"type": "add_combatant", "name": "Rat", "count": 120}));
        let page = |query: &str| {
            let page = table.get(&format!("/events{query}")).ok();
            (json!(column(&page["events"], "version")), page["next"].as_u64().unwrap())
        };
        assert_eq!(page(""), ((1..=100).collect(), 100));
        assert_eq!(page("?after=100&limit=3"), ((101..=103).collect(), 103));
        assert_eq!(page("?after=119"), ((120..=121).collect(), 121));
        assert_eq!(page("?after=121"), (json!([]), 121));
    });
}

#[test]
fn paging_goes_on_past_events_that_the_viewer_may_not_see() {
    let server = skald().serve();
    let table = encounter(&server);
    (0..3).for_each(|_| drop(table.ok(add_lurker())));
    table.ok(json!({"type": "add_combatant", "name": "Crow"}));

    let player = table.player("kit");
    let (mut seen, mut after) = (Vec::new(), 5);
    while after < 9 {
        let page = player.get(&format!("/events?after={after}&limit=1")).ok();
        seen.extend(column(&page["events"], "version"));
        let next = page["next"].as_u64().unwrap();
        assert!(next > after, "{page}");
        after = next;
    }
    assert_eq!(seen, [9]);
}

#[test]
fn the_events_of_all_games_are_paged_by_position() {
    on_both_stores(|server| {
        let (table, home) = (encounter(&server), household(&server));
        table.ok(toggle_scout());
        let page = server.admin().get("/v1/events?after=6&limit=5").ok();
        let ids = [format!("{}:2", home.game), format!("{}:6", table.game)];
        assert_eq!(column(&page["events"], "id"), ids);
        assert_eq!(page["next"], 8);
    });
}

#[test]
fn games_and_fights_are_each_listed_once_by_cursor() {
    on_both_stores(|server| {
        let admin = server.admin();
        let mut tables = [(); 5].map(|()| admin.create(json!({"kind": "encounter"})).game);
        tables.sort();
        let home = household(&server).game;
        await_projections(&server);

        assert_eq!(walk(&admin, "games", "&kind=encounter", "id"), tables);
        assert_eq!(walk(&admin, "games", "", "id").len(), 6);
        assert_eq!(walk(&admin, "fights", "", "game"), tables);
        let listed = json!([{"id": home, "kind": "chores", "name": null, "version": 2}]);
        assert_eq!(admin.get("/v1/games?kind=chores").ok(), json!({"games": listed, "next": null}));
    });
}
