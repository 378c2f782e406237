//! `POST /v1/difficulty`.

use super::*;

#[test]
fn the_route_rates_as_a_game_does() {
    let combatants = json!([
        {"id": "ada", "name": "Ada", "pc": true, "level": 2},
        {"id": "gob", "name": "Goblin", "cr": 0.25, "count": 2},
        {"id": "chief", "name": "Goblin", "cr": 1, "initiative": 12, "hidden": true},
    ]);
    let rated = rate(json!({"combatants": combatants})).unwrap();
    assert_eq!(rated, encounter(combatants).view(&gm())["difficulty"]);
}

#[test]
fn one_request_always_gets_one_answer() {
    let request = json!({"combatants": [{"cr": 1}, {"cr": 2}]});
    let rated = rate(request.clone()).unwrap();
    assert_eq!(rated["enemy"][1]["name"], "Creature 2");
    assert_eq!(rated, rate(request).unwrap());
}

#[test]
fn the_largest_encounter_is_summed_exactly() {
    let horde = json!([{"cr": 30, "xp": 1_000_000, "count": 1000}]);
    let rated = rate(json!({"edition": "2014", "combatants": horde})).unwrap();
    assert_eq!(rated["adjusted_xp"], 4_000_000_000_i64);
}

#[test]
fn a_bad_request_is_invalid_and_says_where() {
    for (request, place) in [
        (json!({}), "`combatants`"),
        (json!({"combatants": [], "edition": "3.5"}), "`edition`"),
        (json!({"combatants": [], "party": []}), "`party`"),
        (json!({"combatants": [{}, {"cr": "1/3"}]}), "`combatants[1].cr`"),
        (json!({"combatants": [{"id": "a"}, {"id": "a"}]}), "`combatants[1]`"),
        (json!({"combatants": [{"count": 1000}, {}]}), "`combatants[1]`"),
    ] {
        let problem = rate(request).unwrap_err();
        assert!(problem.code == "invalid" && problem.detail.contains(place), "{problem}");
    }
}
