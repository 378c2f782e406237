use serde_json::json;
use skald_core::{Event, FightStatus, Game};
use skald_testkit::fight_row;
use skald_testkit::{Table, gm};

use super::household::*;

#[test]
fn a_beast_has_defaults() {
    let told = Household::at_home(json!({})).ok(start_fight(json!({})));
    let beast = fields(&told.data("FightStarted")["beast"], ["hp", "attack", "minutes"]);
    assert_eq!(beast, json!([100, 10, 10]));
    assert_eq!(told.data("FightStarted")["beast"]["escape_percent"], 75);
}

#[test]
fn a_hero_has_one_fight_at_a_time() {
    let mut ada = Household::fighting(json!({}));
    ada.refused(start_fight(json!({})), "in_fight");
    ada.win();
    ada.ok(start_fight(json!({})));
    assert_eq!(fields(&ada.fight(), ["id", "status"]), json!(["fight-2", "running"]));
}

#[test]
fn chores_split_the_beasts_hp_and_the_last_takes_the_rest() {
    for (hp, blows) in [(100, [33, 33, 34]), (4, [1, 1, 2]), (2, [1, 1, 1])] {
        let mut ada = Household::facing(json!({"hp": hp}), json!({}));
        for (chore, damage) in ["bins", "dishes", "laundry"].into_iter().zip(blows) {
            assert_eq!(ada.fight()["status"], "running");
            let told = ada.ok(tackle(chore));
            let tackled = fields(told.data("ChoreTackled"), ["chore", "damage", "added_ms"]);
            assert_eq!(tackled, json!([chore, damage, 5 * MINUTE]));
        }
        assert_eq!(
            (&ada.fight()["status"], &ada.fight()["beast"]["hp"]),
            (&json!("won"), &json!(0))
        );
    }
}

#[test]
fn only_an_open_chore_can_be_tackled() {
    let mut ada = Household::fighting(json!({}));
    ada.ok(tackle("dishes"));
    ada.ok(recall("bins"));
    for chore in ["dishes", "bins", "attic"] {
        ada.refused(tackle(chore), "no_such_chore");
    }
}

#[test]
fn a_gms_fight_pays_one_ap_and_a_players_pays_nothing() {
    let mut ada = Household::fighting(json!({}));
    assert_eq!(ada.win()["reward"], json!({"xp": 0, "gp": 0, "ap": 1}));
    ada.ok(with(start_fight(json!({})), json!({"quest": "spring", "reward": null})));
    let won = fields(&ada.win(), ["quest", "reward"]);
    assert_eq!(won, json!(["spring", {"xp": 0, "gp": 0, "ap": 0}]));
    assert_eq!(ada.sheet()["ap"], 101);
}

#[test]
fn the_reward_is_scaled_by_chores_done() {
    let mut ada = Household::at_home(json!({}));
    ada.by_gm(with(start_fight(json!({})), json!({"reward": {"xp": 100, "gp": 1, "ap": 5}})));
    ada.ok(recall("bins"));
    assert_eq!(ada.ok(tackle("dishes")).data("ChoreTackled")["damage"], 50);
    let told = ada.ok(tackle("laundry"));
    assert_eq!(told.data("FightWon")["reward"], json!({"xp": 66, "gp": 0, "ap": 3}));
    assert_eq!(told.0[1].line, "Ada defeats Dust Bunny and earns 66 XP and 3 AP!");
    assert_eq!(ada.sheet()["ap"], 103);
}

#[test]
fn nothing_can_be_done_before_a_fight_or_after_any_end() {
    let ends: [fn(&mut Household); 4] = [
        |ada| drop(ada.win()),
        |ada| drop(ada.ok(bare("run_away"))),
        |ada| drop(ada.ok(bare("defend"))),
        |ada| drop(ada.by_gm(bare("cancel_fight"))),
    ];
    let mut ada = Household::at_home(json!({"hp": 1, "pack": [{"name": "Elixir"}]}));
    for end in [None].into_iter().chain(ends.map(Some)) {
        if let Some(end) = end {
            ada.ok(start_fight(json!({"escape_percent": 100})));
            end(&mut ada);
        }
        let named =
            [tackle("bins"), item("Ice Wand"), item("Mop"), power("slow"), potion("Elixir")];
        for command in named.into_iter().chain(["defend", "run_away", "pause", "resume"].map(bare))
        {
            ada.gm_refused(command, "no_fight");
        }
        assert_eq!(ada.0.game().next_deadline().unwrap(), None);
    }
}

#[test]
fn a_fights_row_shows_it_at_its_last_event() {
    let mut ada = Household::fighting(json!({}));
    ada.wait(1);
    ada.ok(tackle("dishes"));
    let seen = with(ada.fight(), json!({"actor": "ada", "quest": null}));
    ada.wait(1);
    let row = fight_row(ada.0.game(), "fight-1").unwrap();
    assert_eq!((row.state, row.started_at, row.ended_at), (seen, Table::START, None));
    ada.ok(tackle("laundry"));
    let ended_at = ada.ok(tackle("bins")).0[1].at;
    let row = fight_row(ada.0.game(), "fight-1").unwrap();
    assert_eq!((row.status, row.ended_at), (FightStatus::Won, Some(ended_at)));
}

#[test]
fn an_event_that_does_not_fit_is_an_error_and_not_a_panic() {
    let mut ada = Household::fighting(json!({"mp": 500, "pack": [{"name": "Ether"}]}));
    ada.0.ok(&gm(), json!({"type": "remove_power", "id": "haste"}));
    for command in [tackle("dishes"), recall("bins"), item("Fire Wand"), potion("Ether")] {
        ada.ok(command);
    }
    let snapshot = ada.0.game().snapshot().unwrap();
    let again = |event: &Event| {
        Game::restore(ada.0.game().kind(), &snapshot).unwrap().evolve(event, Table::START)
    };
    for event in ada.0.records().iter().skip(1).flat_map(|hashed| &hashed.record.events) {
        let error = again(event).unwrap_err().to_string();
        assert!(!error.contains("panicked"), "{}: {error}", event.name);
    }
    let rested = |actor, hp| Event {
        name: "Rested".into(),
        data: json!({"actor": actor, "hero_name": "Ada", "hp": hp, "mp": 0}),
    };
    assert!(again(&rested("ada", 200)).is_ok());
    assert!(again(&rested("ada", 201)).is_err() && again(&rested("eve", 200)).is_err());
}

#[test]
fn a_beast_is_raised_to_one_hp_for_each_chore() {
    let ids = ["a", "b", "c", "d", "e"];
    let chores = ids.map(|id| json!({"id": id, "name": id}));
    let mut ada = Household::at_home(json!({}));
    ada.ok(with(start_fight(json!({"hp": 2})), json!({"chores": chores})));
    assert_eq!(fields(&ada.fight()["beast"], ["hp", "max_hp"]), json!([5, 5]));
    for id in ids {
        assert_eq!(ada.ok(tackle(id)).data("ChoreTackled")["damage"], 1);
    }
    assert_eq!(ada.fight()["status"], "won");
}

#[test]
fn a_command_for_a_fight_that_is_over_never_lands_in_the_next() {
    let mut ada = Household::fighting(json!({"hp": 1, "pack": [{"name": "Elixir"}]}));
    ada.win();
    ada.ok(start_fight(json!({})));
    let named = [tackle("bins"), item("Ice Wand"), power("slow"), potion("Elixir")];
    let reviews = ["approve", "reject", "reopen_chore"].map(|verdict| review(verdict, "bins"));
    let plain = ["defend", "run_away", "pause", "resume", "cancel_fight"].map(bare);
    for command in named.into_iter().chain(reviews).chain(plain) {
        ada.gm_refused(with(command, json!({"fight": "fight-1"})), "no_fight");
    }
    let told = ada.ok(with(tackle("bins"), json!({"fight": "fight-2"})));
    assert_eq!(told.types(), ["ChoreTackled"]);
}
