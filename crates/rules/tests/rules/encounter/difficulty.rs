//! The breakdown, in both editions.

use super::*;

/// Rates `others` with `party` PCs of level 1.
fn against(edition: &str, party: usize, mut others: Value) -> Value {
    others.as_array_mut().unwrap().extend(vec![json!({"pc": true, "level": 1}); party]);
    rate(json!({"edition": edition, "combatants": others})).unwrap()
}

#[test]
fn the_published_examples_come_out_as_printed() {
    let examples: Vec<Value> =
        serde_json::from_str(include_str!("published_examples.json")).unwrap();
    assert_eq!(examples.len(), 9);
    for example in examples {
        let request = json!({"edition": example["edition"], "combatants": example["combatants"]});
        assert_holds(&rate(request).unwrap(), example["printed"].clone());
    }
}

#[test]
fn an_ally_is_subtracted() {
    let mut table = encounter(json!([
        {"id": "ada", "name": "Ada", "pc": true, "level": 4},
        {"id": "ogre", "name": "Ogre", "cr": 2},
        {"id": "guard", "name": "Guard", "cr": 1},
    ]));
    toggle(&mut table, "guard");
    let expected = json!({
        "edition": "2024", "visible": true, "tier": "low", "fits": "low",
        "budget": {"low": 250, "moderate": 375, "high": 500},
        "enemy_xp": 450, "allied_xp": 200, "net_xp": 250, "multiplier": 1, "adjusted_xp": 250,
        "party": [
            {"id": "ada", "name": "Ada", "level": 4, "cr": null, "xp": 0},
            {"id": "guard", "name": "Guard", "level": null, "cr": "1", "xp": -200},
        ],
        "enemy": [{"id": "ogre", "name": "Ogre", "level": null, "cr": "2", "xp": 450}],
        "explanation": "Allied NPC XP is subtracted from encounter difficulty",
    });
    assert_eq!(table.view(&gm())["difficulty"], expected);
}

#[test]
fn the_net_stops_at_zero() {
    let rated = against("2024", 4, json!([{"cr": 2, "side": "party"}, {"cr": 1}]));
    assert_holds(
        &rated,
        json!({"allied_xp": 450, "net_xp": 0, "tier": "trivial", "visible": true}),
    );
}

#[test]
fn an_allys_level_and_cr_both_count_and_an_enemys_level_does_not() {
    let others = json!([{"level": 1, "cr": "1/2", "side": "party"}, {"level": 20, "cr": 2}]);
    let budget = json!({"low": 250, "moderate": 375, "high": 500});
    assert_holds(&against("2024", 4, others), json!({"net_xp": 350, "budget": budget}));
}

#[test]
fn xp_overrides_a_cr_and_is_nothing_without_one() {
    for (enemy, xp) in [
        (json!({"cr": 0}), 10),
        (json!({"cr": 30, "hidden": true}), 155_000),
        (json!({"cr": 0, "xp": 0}), 0),
        (json!({"cr": 5, "xp": 7}), 7),
        (json!({"xp": 500}), 0),
    ] {
        let rated = against("2024", 1, json!([enemy]));
        assert_eq!([&rated["enemy_xp"], &rated["enemy"][0]["xp"]], [xp, xp], "{enemy}");
    }
}

#[test]
fn tier_reads_budgets_as_floors_and_fits_as_ceilings() {
    for (edition, xp, tier, fits) in [
        ("2024", 199, "trivial", Some("low")),
        ("2024", 200, "low", Some("low")),
        ("2024", 201, "low", Some("moderate")),
        ("2024", 400, "high", Some("high")),
        ("2024", 401, "high", None),
        ("2014", 99, "trivial", Some("easy")),
        ("2014", 299, "medium", Some("hard")),
        ("2014", 401, "deadly", None),
    ] {
        let rated = against(edition, 4, json!([{"cr": 1, "xp": xp}]));
        assert_holds(&rated, json!({"tier": tier, "fits": fits}));
    }
}

#[test]
fn with_no_level_on_the_party_side_there_is_no_tier() {
    let rated = against("2014", 0, json!([{"pc": true, "level": 3, "side": "enemy"}, {"cr": 1}]));
    let budget = json!({"easy": 0, "medium": 0, "hard": 0, "deadly": 0});
    let expected =
        json!({"tier": null, "fits": null, "budget": budget, "multiplier": 1, "visible": true});
    assert_holds(&rated, expected);
    assert_holds(&against("2024", 0, json!([])), json!({"tier": null, "fits": null}));
}

#[test]
fn the_indicator_needs_a_pc_with_a_level_and_someone_with_a_cr() {
    for (combatants, visible) in [
        (json!([{"pc": true, "level": 1}, {"xp": 50}]), false),
        (json!([{"pc": true}, {"level": 1, "side": "party"}, {"cr": 1}]), false),
        (json!([{"pc": true, "level": 1, "cr": 0}]), true),
    ] {
        assert_eq!(against("2024", 0, combatants)["visible"], visible);
    }
}

#[test]
fn the_2014_multiplier_steps_with_the_enemies_and_the_party() {
    for (counts, multipliers) in [
        ([1, 1], ["1.5", "1", "0.5"]),
        ([2, 2], ["2", "1.5", "1"]),
        ([3, 6], ["2.5", "2", "1.5"]),
        ([7, 10], ["3", "2.5", "2"]),
        ([11, 14], ["4", "3", "2.5"]),
        ([15, 40], ["5", "4", "3"]),
    ] {
        for (party, step) in [(1, 0), (2, 0), (3, 1), (5, 1), (6, 2)] {
            for count in counts {
                let rated = against("2014", party, json!([{"cr": 1, "count": count}]));
                assert_eq!(rated["multiplier"].to_string(), multipliers[step], "{party} v {count}");
            }
        }
    }
    assert_eq!(against("2024", 1, json!([{"cr": 1, "count": 15}]))["multiplier"], 1);
}

#[test]
fn the_2014_multiplier_counts_only_crs_and_levels_and_rounds_the_net_down() {
    let others = json!([{"cr": "1/2"}, {"count": 5}, {"cr": "1/8", "side": "party"}, {"pc": true}]);
    let expected = json!({"net_xp": 75, "multiplier": 1.5, "adjusted_xp": 112});
    assert_holds(&against("2014", 2, others), expected);
}

#[test]
fn every_table_rises() {
    let rises = |figures: Vec<Value>| figures.is_sorted_by(|a, b| a.as_i64() < b.as_i64());
    let xp = |cr| against("2024", 0, json!([{"cr": cr}]))["net_xp"].clone();
    assert!(rises((0..=30).map(xp).collect()));
    for (edition, tiers) in [("2024", "low moderate high"), ("2014", "easy medium hard deadly")] {
        let budget =
            |level| against(edition, 0, json!([{"pc": true, "level": level}]))["budget"].take();
        let budgets: Vec<_> = (1..=20).map(budget).collect();
        assert!(tiers.split(' ').all(|t| rises(budgets.iter().map(|b| b[t].clone()).collect())));
        assert!(budgets.iter().all(|b| rises(tiers.split(' ').map(|t| b[t].clone()).collect())));
    }
}
