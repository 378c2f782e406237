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
        json!({"type": "redeem_power", "power": "tv", "actor": "bob"}),
        bare("update_hero"),
        bare("remove_hero"),
        bare("take_back"),
        bare("cancel_fight"),
        review("reopen_chore", "bins"),
        review("approve", "bins"),
        review("reject", "bins"),
        save_routine(json!({})),
        json!({"type": "remove_routine", "id": "morning"}),
        with(start_routine("morning"), json!({"reward": {"gp": 9}})),
        json!({"type": "spend", "gp": 1, "on": "sweets"}),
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
        (fight(json!({"beast": null})), "`beast`", "missing"),
        (fight(json!({"chores": null})), "`chores`", "missing"),
        (fight(json!({"routine": "morning"})), "`beast`", "`routine`"),
        (
            with(start_routine("a"), json!({"actor": "ada", "approval": false})),
            "`approval`",
            "`routine`",
        ),
        (save_routine(json!({"chores": []})), "`chores`", "empty"),
        (save_routine(json!({"chores": [chore, chore]})), "`chores`", "\"mop\" twice"),
        (json!({"type": "spend", "actor": "ada", "gp": 0, "on": "air"}), "`gp`", "not 0"),
        (json!({"type": "update_hero", "actor": "ada", "max_hp": 0}), "`max_hp`", "not 0"),
        (add_hero(json!({"hands": ["Ice Wand", "ice-wand"]})), "`hands`", "twice"),
        (beast(json!({"hp": "2d6"})), "`beast.hp`", "2d6"),
        (beast(json!({"minutes": 0})), "`beast.minutes`", "not 0"),
        (beast(json!({"escape_percent": 101})), "`beast.escape_percent`", "101"),
    ] {
        let detail = ada.0.refused(&gm(), command, "invalid").detail;
        assert!(detail.contains(field) && detail.contains(value), "{detail}");
    }
}

#[test]
fn figures_are_taken_as_a_stat_block_prints_them() {
    let mut ada = Household::at_home(json!({"max_hp": "45 (7d8 + 14)", "hp": "12", "ap": "3"}));
    assert_eq!(fields(&ada.sheet(), ["max_hp", "hp", "ap"]), json!([45, 12, 3]));
    let fight = start_fight(json!({"hp": "7 (2d6)", "attack": "5 (1d6 + 2)", "minutes": "3"}));
    ada.by_gm(with(fight, json!({"reward": {"xp": "1,800 XP"}})));
    assert_eq!(fields(&ada.fight()["beast"], ["hp", "attack"]), json!([7, 5]));
    assert_eq!(ada.win()["xp"], 1800);
}
