//! `toggle_side` and `set_side`.

use super::*;

fn sides(table: &Table, id: &str) -> Value {
    let row = row(table, &gm(), id);
    json!([row["side"], row["effective_side"]])
}

#[test]
fn an_unset_side_follows_pc_and_stays_unset() {
    let mut table = encounter(json!([{"id": "guard", "name": "Guard"}]));
    assert_eq!(sides(&table, "guard"), json!([null, "enemy"]));
    update(&mut table, "guard", json!({"pc": true}));
    assert_eq!(sides(&table, "guard"), json!([null, "party"]));
}

#[test]
fn a_toggle_leaves_the_effective_side_and_a_second_comes_back() {
    let mut table = encounter(json!([{"id": "ada", "name": "Ada", "pc": true}]));
    let told = toggle(&mut table, "ada");
    assert_holds(
        told.data("SideToggled"),
        json!({"combatant": "ada", "from": "party", "to": "enemy"}),
    );
    assert_eq!(told.lines(), "Ada moves to the enemy side.");
    toggle(&mut table, "ada");
    assert_eq!(sides(&table, "ada"), json!(["party", "party"]));
}

#[test]
fn setting_the_default_side_pins_it() {
    let mut table = encounter(json!([{"id": "spy", "name": "Spy"}]));
    let told = table.ok(&gm(), on("spy", "set_side", json!({"side": "enemy"})));
    assert_eq!(told.lines(), "Spy stays on the enemy side.");
    update(&mut table, "spy", json!({"pc": true}));
    assert_eq!(sides(&table, "spy"), json!(["enemy", "enemy"]));
}

#[test]
fn a_toggle_takes_no_side() {
    let mut table = encounter(json!([{"id": "spy", "name": "Spy"}]));
    table.refused(&gm(), on("spy", "toggle_side", json!({"side": "enemy"})), "invalid");
}
