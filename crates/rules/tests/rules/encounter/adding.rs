//! A new encounter, and `add_combatant`.

use super::*;

#[test]
fn a_new_encounter_is_empty_and_uses_the_2024_rules() {
    let state = encounter(json!([])).view(&gm());
    let expected = json!({"edition": "2024", "status": "running", "round": 0, "active": null, "combatants": []});
    assert_holds(&state, expected);
}

#[test]
fn the_setup_chooses_the_edition_and_nothing_else() {
    assert_eq!(Table::new("encounter", json!({"edition": "2014"})).view(&gm())["edition"], "2014");
    for (setup, named) in [(json!({"edition": "5e"}), "5e"), (json!({"party": []}), "party")] {
        let problem = Table::create("encounter", setup, "").err().unwrap();
        assert!(problem.code == "invalid" && problem.detail.contains(named), "{problem}");
    }
}

#[test]
fn a_bare_combatant_has_every_field_and_is_healthy_without_hit_points() {
    let mut table = encounter(json!([]));
    let told = add(&mut table, json!({"id": "rat", "name": "Rat", "pc": null, "count": null}));
    let expected = json!({
        "id": "rat", "name": "Rat", "pc": false, "level": null, "cr": null, "xp": null, "side": null,
        "effective_side": "enemy", "hp": null, "max_hp": null, "temp_hp": 0,
        "death_saves": {"successes": 0, "failures": 0}, "ac": null,
        "initiative": null, "initiative_bonus": null, "conditions": [], "health": "healthy",
        "hidden": false,
    });
    assert_eq!(told.data("CombatantAdded"), &json!({"combatant": expected}));
    assert_eq!(row(&table, &gm(), "rat"), expected);
    assert_eq!(told.lines(), "Rat joins the encounter.");
}

#[test]
fn a_combatant_keeps_what_it_was_given_and_starts_at_full_hit_points() {
    let given = json!({
        "id": "ada", "name": "Ada", "pc": true, "level": 3, "cr": "2", "xp": 0, "side": "enemy",
        "max_hp": 1, "ac": 16, "initiative": -1, "initiative_bonus": -2, "hidden": true,
    });
    let ada = row(&encounter(json!([given])), &gm(), "ada");
    assert_holds(&ada, given);
    assert_holds(&ada, json!({"hp": 1, "health": "healthy"}));
}

#[test]
fn a_count_gives_an_event_for_each_and_marks_those_that_follow() {
    let mut table = encounter(json!([]));
    let told = add(&mut table, json!({"id": "gob", "name": "Goblin", "count": 3}));
    let follows: Vec<_> = told.0.iter().map(|event| event.data["follows"] == true).collect();
    assert_eq!(follows, [false, true, true]);
    assert_eq!(column(&table, &gm(), "id"), ["gob-1", "gob-2", "gob-3"]);
}

#[test]
fn a_taken_id_adds_nobody() {
    let mut table = encounter(json!([{"id": "gob-2", "name": "Boss"}]));
    for taken in
        [json!({"id": "gob-2", "name": "A"}), json!({"id": "gob", "name": "A", "count": 2})]
    {
        let problem = table.refused(&gm(), command("add_combatant", taken), "already_exists");
        assert!(problem.detail.contains("gob-2"));
    }
}

#[test]
fn a_bad_field_is_named() {
    let mut table = encounter(json!([]));
    let bad = json!([
        ["name", null],
        ["name", " "],
        ["name", "x".repeat(101)],
        ["id", "Ada"],
        ["level", 0],
        ["level", 21],
        ["xp", -1],
        ["side", "neutral"],
        ["max_hp", 0],
        ["ac", 1_000_001],
        ["count", 0],
        ["count", 1001],
        ["initiative", 1.555],
        ["pc", "yes"],
        ["speed", 30],
    ]);
    for case in bad.as_array().unwrap() {
        let field = case[0].as_str().unwrap();
        let mut fields = json!({"name": "Rat"});
        fields[field] = case[1].clone();
        let problem = table.refused(&gm(), command("add_combatant", fields), "invalid");
        assert!(problem.detail.contains(&format!("`{field}`")), "{problem}");
    }
    assert_eq!(table.records().len(), 1);
}

#[test]
fn an_encounter_holds_a_thousand_and_its_events_do_not_grow_with_them() {
    let mut table = encounter(json!([{"id": "ogre", "name": "Ogre"}])).without_twin();
    let edit = |table: &mut Table| {
        let told = [toggle(table, "ogre"), update(table, "ogre", json!({"side": null}))];
        told.into_iter().flat_map(|told| told.0).map(|event| event.data).collect::<Vec<_>>()
    };
    let alone = edit(&mut table);
    add(&mut table, json!({"name": "Rat", "count": 998}));
    table.refused(&gm(), command("add_combatant", json!({"name": "Bat", "count": 2})), "game_full");
    add(&mut table, json!({"name": "Bat"}));
    table.refused(&gm(), command("add_combatant", json!({"name": "Cat"})), "game_full");
    assert_eq!(edit(&mut table), alone);
}
