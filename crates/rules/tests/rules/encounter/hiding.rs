//! Hidden combatants leave no trace.

use skald_testkit::{player, spectator};

use super::*;

/// The type, data and line of the last event that a spectator got.
fn last_seen(table: &Table) -> (String, Value, String) {
    let last = table.history(&spectator()).0.pop().unwrap();
    (last.name, last.data, last.line)
}

#[test]
fn nothing_done_to_a_hidden_combatant_reaches_a_player_even_its_own() {
    let mut table =
        encounter(json!([{"id": "sneak", "name": "Sneak", "pc": true, "hidden": true}]));
    update(&mut table, "sneak", json!({"initiative": 17}));
    toggle(&mut table, "sneak");
    assert_eq!(table.view(&player("sneak")), encounter(json!([])).view(&player("sneak")));
    let own = on("sneak", "update_combatant", json!({"initiative": 3}));
    let while_hidden = table.refused(&player("sneak"), own.clone(), "no_such_combatant");
    remove(&mut table, "sneak");
    assert_eq!(table.refused(&player("sneak"), own, "no_such_combatant"), while_hidden);
    assert_eq!(table.history(&player("sneak")).types(), ["GameCreated"]);
}

#[test]
fn revealing_looks_like_an_arrival() {
    let mut table = encounter(json!([{"id": "x", "name": "Assassin", "cr": 8, "hidden": true}]));
    let told = update(&mut table, "x", json!({"hidden": false, "name": "Beggar"}));
    assert_eq!(told.lines(), "Assassin: revealed, now called Beggar.");
    assert_eq!(last_seen(&table), last_seen(&encounter(json!([{"id": "x", "name": "Beggar"}]))));
}

#[test]
fn hiding_looks_like_a_removal() {
    let [mut hidden, mut gone] =
        [(); 2].map(|()| encounter(json!([{"id": "x", "name": "Beggar"}])));
    update(&mut hidden, "x", json!({"hidden": true, "name": "Assassin"}));
    remove(&mut gone, "x");
    for table in [&mut hidden, &mut gone] {
        add(table, json!({"name": "Beggar"}));
    }
    assert_eq!(hidden.history(&spectator()), gone.history(&spectator()));
    assert_eq!(hidden.view(&spectator()), gone.view(&spectator()));
}

#[test]
fn the_hidden_have_letters_and_take_their_numbers_as_they_are_revealed() {
    let mut table = encounter(json!([
        {"name": "Goblin", "count": 2}, {"name": "Goblin", "count": 2, "hidden": true},
        {"name": "Goblin"}, {"name": "Goblin", "hidden": true},
    ]));
    let all = ["Goblin 1", "Goblin 2", "Goblin A", "Goblin B", "Goblin 3", "Goblin C"];
    assert_eq!(column(&table, &gm(), "name"), all);
    let id = column(&table, &gm(), "id").remove(3);
    update(&mut table, &id, json!({"hidden": false}));
    assert_eq!(
        column(&table, &spectator(), "name"),
        ["Goblin 1", "Goblin 2", "Goblin 4", "Goblin 3"]
    );
}

#[test]
fn the_first_of_a_hidden_pack_to_appear_seems_alone() {
    let mut table = encounter(json!([{"id": "wolf", "name": "Wolf", "count": 28, "hidden": true}]));
    assert_eq!(column(&table, &gm(), "name")[25..], ["Wolf Z", "Wolf AA", "Wolf AB"]);
    let id = column(&table, &gm(), "id").remove(27);
    update(&mut table, &id, json!({"hidden": false}));
    assert_eq!(column(&table, &spectator(), "name"), ["Wolf"]);
    assert!(id.starts_with("wolf-") && !id.contains(|c: char| c.is_ascii_digit()), "{id}");
}

#[test]
fn one_that_players_knew_comes_back_under_its_name_unless_that_is_taken() {
    let mut table =
        encounter(json!([{"id": "rat", "name": "Rat", "count": 2}, {"id": "imp", "name": "Imp"}]));
    for id in ["rat-1", "imp"] {
        update(&mut table, id, json!({"hidden": true}));
    }
    add(&mut table, json!({"name": "Imp"}));
    for id in ["rat-1", "imp"] {
        update(&mut table, id, json!({"hidden": false}));
    }
    assert_eq!(column(&table, &spectator(), "name"), ["Rat 1", "Rat 2", "Imp 2", "Imp"]);
}

#[test]
fn a_made_up_id_does_not_depend_on_who_is_hidden() {
    let seen = |hidden: Value| encounter(json!([hidden, {"name": "Goblin"}])).view(&spectator());
    assert_eq!(
        seen(json!({"id": "goblin", "name": "Goblin", "hidden": true})),
        seen(json!({"name": "Bat", "hidden": true, "count": 5})),
    );
}
