//! `update_combatant`, `remove_combatant` and `set_edition`.

use skald_core::Command;

use super::*;

fn ogre() -> Table {
    encounter(json!([{
        "id": "ogre", "name": "Ogre", "pc": true, "level": 2, "cr": 2, "xp": 9, "side": "party",
        "max_hp": 60, "ac": 11, "initiative": 8, "initiative_bonus": -1,
    }]))
}

#[test]
fn a_field_is_set_or_cleared_and_the_others_are_left_alone() {
    let changes = json!({
        "level": 5, "cr": "3", "xp": 0, "side": "enemy", "ac": 12, "initiative": 1, "initiative_bonus": 4,
    });
    for (field, value) in changes.as_object().unwrap() {
        for value in [value, &Value::Null] {
            let mut table = ogre();
            let mut expected = row(&table, &gm(), "ogre");
            expected[field] = value.clone();
            expected["effective_side"] = expected["side"].as_str().unwrap_or("party").into();
            let told = update(&mut table, "ogre", json!({field: value}));
            assert_eq!(told.data("CombatantUpdated")["after"], expected);
            assert_eq!(row(&table, &gm(), "ogre"), expected);
        }
    }
}

#[test]
fn a_cleared_flag_is_false_and_a_name_cannot_be_cleared() {
    let mut table = ogre();
    update(&mut table, "ogre", json!({"hidden": true}));
    update(&mut table, "ogre", json!({"pc": null, "hidden": null}));
    assert_holds(&row(&table, &gm(), "ogre"), json!({"pc": false, "hidden": false}));
    table.refused(&gm(), on("ogre", "update_combatant", json!({"name": null})), "invalid");
}

#[test]
fn hit_points_follow_the_maximum_of_the_unhurt() {
    let mut table = ogre();
    for max_hp in [json!(80), json!(5), Value::Null, json!(7)] {
        update(&mut table, "ogre", json!({"max_hp": max_hp}));
        let expected = json!({"hp": max_hp, "max_hp": max_hp, "health": "healthy"});
        assert_holds(&row(&table, &gm(), "ogre"), expected);
    }
}

#[test]
fn the_line_says_what_changed() {
    let told =
        update(&mut ogre(), "ogre", json!({"name": "Grum", "cr": 0.5, "ac": null, "level": 2}));
    assert_eq!(told.lines(), "Ogre: now called Grum, CR 1/2, AC cleared.");
}

#[test]
fn the_log_keeps_null_apart_from_absence() {
    let mut table = ogre();
    update(&mut table, "ogre", json!({"ac": null, "cr": "½"}));
    let logged = &table.records().last().unwrap().record.command;
    assert_eq!(*logged, on("ogre", "update_combatant", json!({"ac": null, "cr": "1/2"})));
    let again = Command::receive(table.game().kind(), logged.clone(), &gm()).unwrap();
    assert_eq!(again.json(), logged);
}

#[test]
fn a_command_that_changes_nothing_has_no_event() {
    let mut table = ogre();
    for idle in [
        on("ogre", "update_combatant", json!({})),
        on("ogre", "update_combatant", json!({"name": "Ogre", "cr": "CR 2", "hidden": null})),
        on("ogre", "set_side", json!({"side": "party"})),
        command("set_edition", json!({"edition": "2024"})),
    ] {
        assert_eq!(table.ok(&gm(), idle).0, []);
    }
}

#[test]
fn a_removed_combatant_is_unknown_to_every_command() {
    let mut table = ogre();
    let told = remove(&mut table, "ogre");
    assert_holds(told.data("CombatantRemoved"), json!({"combatant": "ogre", "name": "Ogre"}));
    for name in ["update_combatant", "remove_combatant", "toggle_side"] {
        table.refused(&gm(), on("ogre", name, json!({})), "no_such_combatant");
    }
    table.refused(&gm(), on("ogre", "set_side", json!({"side": "party"})), "no_such_combatant");
}

#[test]
fn setting_the_edition_rates_the_encounter_again() {
    let mut table = ogre();
    let told = table.ok(&gm(), command("set_edition", json!({"edition": "2014"})));
    assert_eq!(told.data("EditionSet"), &json!({"edition": "2014"}));
    assert_eq!(told.lines(), "The encounter now uses the 2014 rules.");
    assert_eq!(table.view(&gm())["difficulty"]["budget"]["deadly"], 200);
}
