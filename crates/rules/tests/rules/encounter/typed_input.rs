//! What people type.

use super::*;

#[test]
fn a_figure_is_taken_as_a_stat_block_prints_it() {
    let typed = json!({
        "name": "Rat", "max_hp": "7 (2d6)", "cr": "1/4 (50 XP)", "ac": "15 (natural armor)",
        "xp": "1,800 XP", "level": "3", "initiative_bonus": "+2 (12)", "initiative": "11",
    });
    let read = json!({
        "max_hp": 7, "cr": "1/4", "ac": 15, "xp": 1800, "level": 3, "initiative_bonus": 2,
        "initiative": 11,
    });
    assert_holds(&rows(&encounter(json!([typed])), &gm())[0], read.clone());
    let mut table = skirmish();
    update(&mut table, "ogre", typed.clone());
    assert_holds(&row(&table, &gm(), "ogre"), read);
    assert_eq!(rate(json!({"combatants": [typed]})).unwrap()["enemy_xp"], 1800);
}

#[test]
fn an_edition_may_be_a_number_wherever_it_is_taken() {
    let mut table = Table::new("encounter", json!({"edition": 2014}));
    assert_eq!(table.view(&gm())["edition"], "2014");
    table.ok(&gm(), command("set_edition", json!({"edition": 2024})));
    assert_eq!(table.records()[1].record.command["edition"], "2024");
    assert_eq!(rate(json!({"edition": 2014, "combatants": []})).unwrap()["edition"], "2014");
    table.refused(&gm(), command("set_edition", json!({"edition": 5})), "invalid");
}

#[test]
fn an_amount_may_be_a_sum() {
    let mut table = skirmish();
    table.ok(&gm(), dose("damage", "ogre", "2d1 + 1d1 + 3"));
    table.ok(&gm(), dose("heal", "ogre", "2D1+d1-1"));
    assert_eq!(row(&table, &gm(), "ogre")["hp"], 96);
}

#[test]
fn the_field_hp_points_to_max_hp() {
    let adding = command("add_combatant", json!({"name": "Rat", "hp": 7}));
    let detail = skirmish().refused(&gm(), adding, "invalid").detail;
    assert!(detail.contains("mean") && detail.contains("max_hp"), "{detail}");
}

#[test]
fn paralysed_is_paralyzed() {
    let mut table = skirmish();
    afflict(&mut table, "bo", "blessed", json!({"concentration_of": "ada"}));
    afflict(&mut table, "ada", "Paralysed", json!({}));
    assert_eq!(conditions(&table, "ada"), ["paralyzed"]);
    assert!(conditions(&table, "bo").is_empty());
    table.ok(&gm(), on("ada", "remove_condition", json!({"condition": "PARALYSED"})));
    assert!(conditions(&table, "ada").is_empty());
}

#[test]
fn a_condition_matches_without_its_accents_apostrophes_and_hyphens() {
    let mut table = skirmish();
    afflict(&mut table, "ada", "Hünter’s-Mark", json!({}));
    assert!(afflict(&mut table, "ada", "hunters mark", json!({})).0.is_empty());
    table.ok(&gm(), on("ada", "remove_condition", json!({"condition": "Hunter's Mark"})));
    assert!(conditions(&table, "ada").is_empty());
}

#[test]
fn a_monster_is_found_by_any_spelling_and_by_its_2014_name() {
    for (typed, name) in [
        ("Goblin", "Goblin Warrior"),
        ("will o wisp", "Will-o'-Wisp"),
        ("Ógre", "Ogre"),
        ("thug", "Tough"),
    ] {
        let added = column(&encounter(json!([{"monster": typed}])), &gm(), "name");
        assert_eq!(added[0].replace('’', "'"), name);
        let rated = rate(json!({"combatants": [{"monster": typed}]})).unwrap();
        assert_eq!(rated["enemy"][0]["name"], added[0]);
        assert_eq!(
            look_up("bestiary", json!({"q": typed})).unwrap()["monsters"][0]["name"],
            added[0]
        );
    }
}
