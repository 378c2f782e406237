//! The order of the list.

use super::*;

#[test]
fn the_order_is_initiative_then_bonus_then_adding_and_those_without_come_last() {
    let mut table = encounter(json!([
        {"id": "z-none", "name": "A"},
        {"id": "a-none", "name": "B", "initiative_bonus": 9},
        {"id": "negative", "name": "C", "initiative": -2},
        {"id": "clumsy", "name": "D", "initiative": 10, "initiative_bonus": -1},
        {"id": "z-tied", "name": "E", "initiative": 10},
        {"id": "a-tied", "name": "F", "initiative": 10, "initiative_bonus": 0},
        {"id": "nimble", "name": "G", "initiative": 10, "initiative_bonus": 3},
        {"id": "first", "name": "H", "initiative": 11},
    ]));
    let order = ["first", "nimble", "z-tied", "a-tied", "clumsy", "negative", "a-none", "z-none"];
    assert_eq!(column(&table, &gm(), "id"), order);
    update(&mut table, "z-tied", json!({"ac": 12}));
    toggle(&mut table, "z-none");
    assert_eq!(column(&table, &gm(), "id"), order);
}
