//! CR as people type it.

use super::*;

#[test]
fn every_way_of_typing_a_cr_is_logged_and_shown_one_way() {
    let ways = json!({
        "0": [0, "0", "0.0", "CR 0"],
        "1/8": ["1/8", 0.125, ".125", "⅛"],
        "1/4": ["1/4", 0.25, "0,25", "¼", "1⁄4"],
        "1/2": ["1/2", 0.5, ".5", "0,5", "½", "CR 1/2", " cr: 1 / 2 ", "0.50", "CR½"],
        "10": [10, 10.0, "10", "10.0", "cr10"],
        "30": [30, "30"],
    });
    for (written, ways) in ways.as_object().unwrap() {
        for typed in ways.as_array().unwrap() {
            let table = encounter(json!([{"id": "wasp", "name": "Wasp", "cr": typed}]));
            assert_eq!(row(&table, &gm(), "wasp")["cr"], **written, "{typed}");
            assert_eq!(table.records()[1].record.command["cr"], **written, "{typed}");
        }
    }
}

#[test]
fn anything_else_is_invalid_and_is_quoted() {
    let mut table = encounter(json!([]));
    let bad =
        json!(["1/3", -1, 31, 256, "1/0", "hard", "", ".", "CR", "+1", 1.5, 0.05, "1½", true, [1]]);
    for typed in bad.as_array().unwrap() {
        let fields = json!({"name": "Wasp", "cr": typed});
        let detail = table.refused(&gm(), command("add_combatant", fields), "invalid").detail;
        assert!(detail.contains("`cr`") && detail.contains(&typed.to_string()), "{detail}");
    }
}
