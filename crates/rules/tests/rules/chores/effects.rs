use serde_json::json;

use super::household::*;

/// Effect, item, its price, Power, its price, and the line.
#[rustfmt::skip]
const SHARED: [(&str, &str, i64, &str, i64, &str); 6] = [
    ("frost", "Ice Wand", 50, "Slow", 5, "Ice creeps over the clock: +10 minutes!"),
    ("time-stop", "Chronos' Clock", 100, "Stop", 25, "Time stands still for 15 minutes!"),
    ("stun", "Thor's Hammer", 60, "Overclock", 30, "Dust Bunny is stunned! It will miss its next strike."),
    ("recall", "Silver Arrow", 25, "Rewind", 40, "The chore flies back to the board."),
    ("weaken", "Sol's Flare", 100, "Debug", 15, "The sun blazes! Dust Bunny's attack is halved."),
    ("kindle", "Fire Wand", 50, "Haste", 10, "The fuse burns slow: every chore earns 1.5x the minutes!"),
];

#[test]
fn an_item_and_its_power_share_an_effect() {
    for (effect, item_name, item_mp, power_name, power_mp, line) in SHARED {
        let cast = format!("Ada casts {power_name}! {line}");
        for (command, kind, name, mp, line) in [
            (item(&item_name.to_uppercase().replace('\'', "’")), "item", item_name, item_mp, line),
            (power(&power_name.to_uppercase()), "power", power_name, power_mp, &cast),
        ] {
            let mut ada = Household::fighting(json!({}));
            let told = ada.ok(with(command, json!({"chore": "bins"})));
            assert_eq!((told.types(), told.lines()), (vec!["EffectApplied"], line.into()));
            let names = ["actor", "fight", "effect", "source", "mp_spent", "mp", "line", "sound"];
            let source = json!({"kind": kind, "name": name});
            assert_eq!(
                fields(told.data("EffectApplied"), names),
                json!(["ada", "fight-1", effect, source, mp, 1000 - mp, line, effect])
            );
            assert_eq!(ada.sheet()["mp"], 1000 - mp);
        }
    }
}

#[test]
fn once_per_fight_is_per_effect_and_a_new_fight_starts_afresh() {
    let mut ada = Household::facing(json!({"escape_percent": 100}), json!({}));
    for (effect, item_name, _, power_name, ..) in SHARED {
        ada.ok(with(item(item_name), json!({"chore": "bins"})));
        let again = with(power(power_name), json!({"chore": "dishes"}));
        match effect {
            "frost" | "stun" | "recall" => drop(ada.ok(again)),
            _ => assert_eq!(ada.refused(again, "already_used"), "Already used this fight"),
        }
    }
    assert_eq!(ada.fight()["used"], json!(["time-stop", "weaken", "kindle"]));
    ada.ok(bare("run_away"));
    ada.ok(start_fight(json!({})));
    assert_eq!(fields(&ada.fight(), ["used", "stuns"]), json!([[], 0]));
    assert_eq!(ada.clock(), (true, 10, 0));
}

#[test]
fn weaken_rounds_down_to_no_less_than_one() {
    for (attack, halved) in [(11, 5), (1, 1)] {
        let mut ada = Household::facing(json!({"attack": attack}), json!({}));
        ada.ok(power("debug"));
        assert_eq!(ada.wait(10).data("BeastStruck")["damage"], halved);
    }
}

#[test]
fn kindle_counts_for_chores_tackled_after_it() {
    let mut ada = Household::fighting(json!({}));
    ada.ok(tackle("dishes"));
    ada.ok(power("haste"));
    assert_eq!(ada.ok(tackle("bins")).data("ChoreTackled")["added_ms"], 450_000);
    assert_eq!(ada.fight()["clock"]["left_ms"], 15 * MINUTE + 450_000);
}

#[test]
fn heal_gives_a_quarter_rounded_half_up_and_at_most_what_is_missing() {
    for (max_hp, hp, gained) in [(200, 1, 50), (10, 1, 3), (9, 1, 2), (2, 1, 1), (200, 193, 7)] {
        let mut ada = Household::fighting(json!({"max_hp": max_hp, "hp": hp}));
        let told = ada.ok(power("System Restore"));
        assert_eq!(told.lines(), format!("Ada casts System Restore! +{gained} HP"));
        assert_eq!(ada.sheet()["hp"], hp + gained);
    }
}

#[test]
fn recall_without_a_chore_asks_and_changes_nothing() {
    let mut ada = Household::fighting(json!({}));
    let before = ada.sheet();
    for command in [item("Silver Arrow"), power("Rewind")] {
        let told = ada.ok(command);
        assert_eq!(told.types(), ["ChorePickRequested"]);
        assert_eq!(told.lines(), "Which chore flies back to the board?");
    }
    assert_eq!(ada.sheet(), before);
}

#[test]
fn a_class_discount_rounds_the_bill_down() {
    let bills = [("Mage", 37, 3), ("white mage", 37, 3), ("Black Mage", 32, 3), ("Sage", 25, 2)];
    for (class, wand, slow) in bills.into_iter().chain([("Mystic", 50, 5)]) {
        let mut ada = Household::fighting(json!({"class": class, "mp": wand + slow}));
        assert_eq!(ada.ok(item("Ice Wand")).data("EffectApplied")["mp_spent"], wand, "{class}");
        assert_eq!(ada.ok(power("Slow")).data("EffectApplied")["mp"], 0, "{class}");
    }
}

#[test]
fn what_has_no_effect_is_not_usable_even_when_locked() {
    let mut ada = Household::fighting(json!({"ap": 0, "mp": 0, "items": ["Compass"]}));
    let items = ["Compass", "Bottles", "Book Of Spells", "Nonsense", "Haste"].map(item);
    for command in items.into_iter().chain(["Quick Save", "Nonsense", "Ice Wand"].map(power)) {
        assert_eq!(ada.refused(command, "not_usable"), "Can't use that in a fight.");
    }
}

#[test]
fn locked_comes_before_already_used_and_that_before_the_bill() {
    let mut ada = Household::fighting(json!({"ap": 0, "mp": 100, "items": ["Chronos' Clock"]}));
    ada.ok(item("Chronos' Clock"));
    ada.by_gm(bare("pause"));
    assert_eq!(ada.refused(power("Stop"), "locked"), "Locked: reach 40 AP to learn Stop.");
    assert_eq!(ada.refused(item("Ice Wand"), "locked"), "Locked: ask your GM to grant Ice Wand.");
    ada.refused(item("Chronos' Clock"), "already_used");
}

#[test]
fn already_used_comes_before_hp_full_and_that_before_the_bill() {
    let mut ada = Household::fighting(json!({"mp": 0}));
    assert_eq!(ada.refused(power("system-restore"), "hp_full"), "Your HP is full.");
    let mut ada = Household::fighting(json!({"hp": 199}));
    ada.ok(power("system-restore"));
    ada.refused(power("system-restore"), "already_used");
}

#[test]
fn the_bill_comes_before_the_clock_and_the_chore() {
    let mut ada = Household::fighting(json!({"mp": 24}));
    ada.wait(10);
    for command in [item("Ice Wand"), item("Silver Arrow"), recall("attic")] {
        assert_eq!(ada.refused(command, "not_enough_mp"), "Not enough MP");
    }
}

#[test]
fn frost_and_time_stop_need_a_running_clock() {
    let mut ada = Household::fighting(json!({}));
    ada.by_gm(bare("pause"));
    for command in [item("Ice Wand"), power("Stop")] {
        assert_eq!(ada.refused(command, "clock_stopped"), "The clock is not running.");
    }
}

#[test]
fn recall_takes_an_open_chore_that_is_not_the_last() {
    let mut ada = Household::fighting(json!({}));
    ada.ok(tackle("dishes"));
    ada.ok(recall("bins"));
    for chore in ["dishes", "bins", "attic"] {
        ada.refused(recall(chore), "no_such_chore");
    }
    assert_eq!(ada.refused(recall("laundry"), "last_chore"), "The last chore cannot fly away.");
    assert_eq!(column(&ada.fight()["chores"], "status"), json!(["done", "open", "recalled"]));
}
