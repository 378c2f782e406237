//! What is judged from a command and its sender alone, and never logged.

use serde_json::json;
use skald_testkit::gm;

use super::household::*;

#[test]
fn a_player_may_not_do_a_gms_work() {
    let mut ada = Household::fighting(json!({}));
    let logged = ada.0.records().len();
    for command in [
        add_hero(json!({"id": "eve"})),
        bare("grant"),
        json!({"type": "equip", "hands": []}),
        bare("rest"),
        bare("pause"),
        save_power("Mine", json!({})),
        json!({"type": "remove_power", "id": "haste"}),
        with(start_fight(json!({})), json!({"reward": {}})),
        json!({"type": "defend", "actor": "bob"}),
    ] {
        ada.refused(command, "forbidden");
    }
    assert_eq!(ada.0.records().len(), logged);
}

#[test]
fn a_wrong_command_is_told_its_field_and_value() {
    let fight = |changes| with(with(start_fight(json!({})), json!({"actor": "ada"})), changes);
    let beast = |beast| with(start_fight(beast), json!({"actor": "ada"}));
    let chore = json!({"id": "mop", "name": "Mop"});
    let million = json!({"name": "Rope", "qty": 1_000_000});
    let mut ada = Household::at_home(json!({}));
    for (command, field, value) in [
        (bare("defend"), "`actor`", "missing"),
        (json!({"type": "defend", "hard": true}), "`hard`", "not a known field"),
        (add_hero(json!({"hp": 101})), "`hp`", "101"),
        (add_hero(json!({"hp": 0})), "`hp`", "not 0"),
        (add_hero(json!({"max_mp": 5, "mp": 6})), "`mp`", "not 6"),
        (add_hero(json!({"hands": ["a", "b", "c"]})), "`hands`", "not 3"),
        (add_hero(json!({"hands": ["Mop", "mop"]})), "`hands`", "\"mop\" twice"),
        (add_hero(json!({"items": [], "hands": ["Mop"]})), "`hands`", "\"Mop\""),
        (add_hero(json!({"items": vec!["a"; 1001]})), "`items`", "1001"),
        (add_hero(json!({"powers": vec!["a"; 1001]})), "`powers`", "1001"),
        (add_hero(json!({"pack": vec![json!({"name": "a"}); 1001]})), "`pack`", "1001"),
        (add_hero(json!({"pack": [million, {"name": "rope"}]})), "`pack`", "1000001"),
        (add_hero(json!({"pack": [{"name": "a", "qty": 1, "quantity": 2}]})), "`pack[0]`", "2"),
        (add_hero(json!({"pack": [{"name": "a", "qty": -1}]})), "`pack[0].qty`", "-1"),
        (save_power("Zap", json!({"scope": "dream"})), "`scope`", "dream"),
        (save_power("Zap", json!({"battle_effect": "a\nb"})), "`battle_effect`", "U+000A"),
        (fight(json!({"chores": []})), "`chores`", "empty"),
        (fight(json!({"chores": [chore, chore]})), "`chores`", "\"mop\" twice"),
        (fight(json!({"chores": vec![&chore; 201]})), "`chores`", "201"),
        (beast(json!({"minutes": 0})), "`beast.minutes`", "not 0"),
        (beast(json!({"escape_percent": 101})), "`beast.escape_percent`", "101"),
    ] {
        let detail = ada.0.refused(&gm(), command, "invalid").detail;
        assert!(detail.contains(field) && detail.contains(value), "{detail}");
    }
}
