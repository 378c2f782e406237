use serde_json::json;
use skald_core::{
    Command, Context, Decided, Dice, EngineCommand, Game, Hash, Millis, Sender, Timestamp,
};
use skald_testkit::fight_row;
use skald_testkit::{Table, gm, player};

use super::household::*;

fn after(minutes: i64) -> Timestamp {
    Table::START.plus(Millis::minutes(minutes))
}

/// A copy of the game after `step`, which comes `minutes` after the start with nothing between.
fn step_late(ada: &Household, step: EngineCommand, minutes: i64) -> (Game, Decided) {
    let mut game = Game::restore(ada.0.game().kind(), &ada.0.game().snapshot().unwrap()).unwrap();
    let (times, dice) = ((Table::START, after(minutes)), Dice::new(Hash::ZERO));
    let context = Context {
        origin: skald_core::CommandOrigin::Sender,
        sender: &Sender::CLOCK,
        now: times.1,
        dice: &dice,
        revision: game.kind().revision,
    };
    let outcome = game.decide(&Command::from(step), context, times.0).unwrap();
    (game, outcome)
}

#[test]
fn the_beast_strikes_on_the_millisecond_that_the_fuse_ends() {
    let mut ada = Household::facing(json!({"minutes": 3, "attack": 7}), json!({}));
    assert_eq!(ada.fight()["clock"]["strikes_at"], "2030-01-01T00:03:00.000Z");
    assert!(ada.0.wait(3 * MINUTE - 1).0.is_empty());
    assert_eq!(ada.fight()["clock"]["left_ms"], 1);
    assert_eq!(fields(ada.0.wait(1).data("BeastStruck"), ["damage", "hp"]), json!([7, 193]));
}

#[test]
fn a_hero_who_walked_away_takes_one_strike() {
    let mut ada = Household::fighting(json!({}));
    assert_eq!(ada.wait(600).types(), ["BeastStruck"]);
    let held =
        json!({"running": false, "left_ms": 10 * MINUTE, "frozen_ms": 0, "strikes_at": null});
    assert_eq!(ada.fight()["clock"], held);
}

#[test]
fn four_answers_restart_a_stopped_or_paused_clock() {
    for (answer, left) in
        [(tackle("bins"), 15), (bare("defend"), 10), (bare("run_away"), 10), (bare("resume"), 10)]
    {
        let mut ada = Household::facing(json!({"escape_percent": 0}), json!({}));
        ada.wait(99);
        ada.ok(answer.clone());
        assert_eq!(ada.clock(), (true, left, 0), "{answer}");
        let mut ada = Household::facing(json!({"escape_percent": 0}), json!({}));
        ada.by_gm(bare("pause"));
        ada.ok(answer.clone());
        assert_eq!(ada.clock(), (true, left, 0), "{answer}");
    }
}

#[test]
fn items_powers_and_potions_leave_a_stopped_clock_stopped() {
    let mut ada = Household::fighting(json!({"pack": [{"name": "Ether"}]}));
    ada.wait(10);
    for command in [item("Thor's Hammer"), power("Debug"), recall("bins"), potion("Ether")] {
        ada.ok(command);
        assert_eq!(ada.clock(), (false, 10, 0));
    }
}

#[test]
fn a_pause_holds_the_time_left_and_a_time_stop() {
    let mut ada = Household::fighting(json!({}));
    ada.wait(4);
    ada.ok(power("stop"));
    ada.wait(5);
    assert_eq!(ada.by_gm(bare("pause")).types(), ["ClockPaused"]);
    ada.gm_refused(bare("pause"), "clock_stopped");
    assert!(ada.wait(600).0.is_empty());
    assert_eq!(ada.clock(), (false, 6, 10));
    assert_eq!(ada.ok(bare("resume")).types(), ["ClockResumed"]);
    ada.refused(bare("resume"), "clock_running");
    ada.wait(12);
    assert_eq!(ada.clock(), (true, 4, 0));
}

#[test]
fn a_time_stop_outlasts_the_heros_moves() {
    let mut ada = Household::fighting(json!({}));
    ada.wait(4);
    ada.ok(power("stop"));
    ada.wait(5);
    for (command, left) in [(bare("defend"), 10), (tackle("bins"), 15), (item("Ice Wand"), 25)] {
        ada.ok(command);
        assert_eq!(ada.clock(), (true, left, 10));
    }
    assert_eq!(ada.0.game().next_deadline().unwrap(), Some(after(44)));
}

#[test]
fn each_hero_has_a_clock_of_their_own() {
    let mut ada = Household::fighting(json!({}));
    for (id, minutes) in [("bob", 4), ("cleo", 10)] {
        ada.0.ok(&gm(), add_hero(json!({"id": id})));
        ada.0.ok(&player(id), start_fight(json!({"minutes": minutes})));
    }
    let struck: Vec<_> = ada.wait(60).0.iter().map(|e| (e.data["actor"].clone(), e.at)).collect();
    let expected = [("bob", 4), ("ada", 10), ("cleo", 10)];
    assert_eq!(struck, expected.map(|(id, minutes)| (json!(id), after(minutes))));
}

#[test]
fn a_late_tick_costs_one_stun_and_the_fuse_starts_from_then() {
    let mut ada = Household::fighting(json!({}));
    ada.ok(power("overclock"));
    let (game, outcome) = step_late(&ada, EngineCommand::Tick, 600);
    assert_eq!(outcome.events.iter().map(|e| &e.name).collect::<Vec<_>>(), ["StrikeSkipped"]);
    assert_eq!(game.next_deadline().unwrap(), Some(after(610)));
}

#[test]
fn a_game_that_slept_wakes_with_its_clock_as_it_was() {
    let mut ada = Household::fighting(json!({}));
    ada.ok(power("stop"));
    let (game, _) = step_late(&ada, EngineCommand::Wake, 600);
    assert_eq!(game.next_deadline().unwrap(), Some(after(625)));
    let clock = fight_row(&game, "fight-1").unwrap().state["clock"].take();
    assert_eq!(fields(&clock, ["left_ms", "frozen_ms"]), json!([10 * MINUTE, 15 * MINUTE]));
}
