//! Rolling for initiative.

use super::*;

#[test]
fn everyone_who_has_none_rolls_a_d20_and_adds_their_bonus() {
    let mut table = skirmish().without_twin();
    add(&mut table, json!({"name": "Rat", "count": 200, "initiative_bonus": -3}));
    let told = run(&mut table, "roll_initiative");
    assert_eq!(told.types(), ["InitiativeRolled"; 200]);
    let mut faces = Vec::new();
    for event in &told.0 {
        let roll = event.data["roll"].as_i64().unwrap();
        assert_eq!(event.data["initiative"], roll - 3);
        faces.push(roll);
    }
    assert_eq!((faces.iter().min(), faces.iter().max()), (Some(&1), Some(&20)));
    let order: Vec<_> = rows(&table, &gm()).iter().map(|row| row["initiative"].as_i64()).collect();
    assert!(order.iter().rev().is_sorted() && !order.contains(&None));
}

#[test]
fn an_initiative_of_0_is_kept_and_a_cleared_one_is_rolled_again() {
    let mut table = skirmish();
    update(&mut table, "ada", json!({"initiative": 0}));
    assert!(run(&mut table, "roll_initiative").0.is_empty());
    update(&mut table, "ada", json!({"initiative": null}));
    assert_eq!(run(&mut table, "roll_initiative").data("InitiativeRolled")["combatant"], "ada");
}

#[test]
fn rolling_for_a_latecomer_leaves_the_turn_where_it_is() {
    let mut table = skirmish();
    pass(&mut table, 2);
    add(&mut table, json!({"name": "Hawk", "initiative_bonus": 30}));
    run(&mut table, "roll_initiative");
    assert_eq!(marker(&table, &gm()), "1 ogre");
}
