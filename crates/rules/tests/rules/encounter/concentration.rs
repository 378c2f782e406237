//! Concentration.

use super::*;

/// The ogre holds both PCs by its concentration, and Bo is prone besides.
fn spellbound() -> Table {
    let mut table = skirmish();
    for id in ["ada", "bo"] {
        afflict(&mut table, id, "charmed", json!({"concentration_of": "ogre"}));
    }
    afflict(&mut table, "bo", "prone", json!({}));
    table
}

#[test]
fn what_a_caster_holds_ends_when_it_stops_drops_leaves_or_is_incapacitated() {
    let mut endings = vec![
        on("ogre", "end_concentration", json!({})),
        dose("damage", "ogre", 100),
        on("ogre", "remove_combatant", json!({})),
    ];
    for name in ["incapacitated", "Paralyzed", "petrified", "stunned", "unconscious"] {
        endings.push(on("ogre", "add_condition", json!({"condition": name})));
    }
    for ending in endings {
        let mut table = spellbound();
        let before = table.view(&gm());
        assert_eq!(table.ok(&gm(), ending).data("ConditionEnded")["cause"], "concentration");
        assert!(conditions(&table, "ada").is_empty());
        assert_eq!(conditions(&table, "bo"), ["prone"]);
        run(&mut table, "undo");
        assert_eq!(table.view(&gm()), before);
    }
}

#[test]
fn a_wound_or_a_lesser_condition_does_not_end_it() {
    let mut table = spellbound();
    hurt(&mut table, "ogre", 99);
    afflict(&mut table, "ogre", "prone", json!({}));
    assert!(table.ok(&gm(), on("ada", "end_concentration", json!({}))).0.is_empty());
    assert_eq!(conditions(&table, "ada"), ["charmed"]);
}

#[test]
fn the_dc_is_half_the_damage_at_least_10_and_in_2024_at_most_30() {
    for (edition, damage, dc) in
        [("2024", 1, 10), ("2024", 23, 11), ("2024", 80, 30), ("2014", 80, 40)]
    {
        let mut table = spellbound();
        table.ok(&gm(), command("set_edition", json!({"edition": edition})));
        assert_eq!(hurt(&mut table, "ogre", damage).data("Damaged")["concentration_dc"], dc);
    }
}

#[test]
fn only_a_caster_saves_and_temporary_hit_points_do_not_spare_it() {
    let mut table = spellbound();
    shield(&mut table, "ogre", 50);
    assert_eq!(hurt(&mut table, "ogre", 30).data("Damaged")["concentration_dc"], 15);
    assert_holds(hurt(&mut table, "ada", 5).data("Damaged"), json!({"concentration_dc": null}));
}

#[test]
fn one_who_is_down_or_incapacitated_cannot_begin_to_concentrate() {
    let mut table = skirmish();
    hurt(&mut table, "ada", 20);
    afflict(&mut table, "bo", "stunned", json!({}));
    for caster in ["ada", "bo"] {
        let spell = json!({"condition": "charmed", "concentration_of": caster});
        table.refused(&gm(), on("ogre", "add_condition", spell), "cannot_concentrate");
    }
}
