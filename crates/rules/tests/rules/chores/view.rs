use serde_json::json;
use skald_testkit::{gm, player, spectator};

use super::household::*;

#[test]
fn every_viewer_sees_every_hero_and_event() {
    let Household(table) = Household::fighting(json!({}));
    for viewer in [player("bob"), spectator()] {
        assert_eq!(table.view(&viewer), table.view(&gm()));
        assert_eq!(table.history(&viewer).0[1..], table.history(&gm()).0[1..]);
    }
}

#[test]
fn the_seven_effects_have_labels() {
    let effects = Household::at_home(json!({})).0.view(&gm())["effects"].take();
    let expected = [
        ("frost", "+10 minutes on the clock", false),
        ("time-stop", "Pauses the clock for 15 minutes", true),
        ("stun", "The beast skips its next strike", false),
        ("recall", "Sends one chore back to the board", false),
        ("weaken", "Halves the beast's attack", true),
        ("kindle", "Chores earn 1.5x the minutes", true),
        ("heal", "Heals 25% of max HP", true),
    ];
    let row = |(id, label, once)| json!({"id": id, "label": label, "once_per_fight": once});
    assert_eq!(effects, json!(expected.map(row)));
}

#[test]
fn the_menu_has_five_buttons_in_order() {
    let menu = Household::at_home(json!({})).sheet()["menu"].take();
    assert_eq!(column(&menu, "id"), json!(["attack", "defend", "powers", "item", "run-away"]));
    assert_eq!(column(&menu, "label"), json!(["Tackle", "Defend", "Powers", "Goods", "Run Away"]));
    assert_eq!([0, 2, 3].map(|n| &menu[n]["icon"]), ["fist-raised", "book-spells", "backpack"]);
}

#[test]
fn tackle_wears_the_class_weapon() {
    for (class, weapon) in [
        ("Warrior", "axe"),
        ("Knight", "sword"),
        ("Berserker", "axe-battle"),
        ("Paladin", "mace"),
        ("Monk", "fist-raised"),
        ("Mage", "staff"),
        ("White Mage", "hand-holding-magic"),
        ("Black Mage", "wand-magic"),
        ("Sage", "book-spells"),
        ("Martial Artist", "hand-rock"),
        ("Thief", "dagger"),
        ("Assassin", "swords"),
        ("Ranger", "bow-arrow"),
        ("Ninja", "sickle"),
        ("Mystic", "hand-sparkles"),
        ("chef", "fist-raised"),
    ] {
        let sheet = Household::at_home(json!({"class": class.to_lowercase()})).sheet();
        assert_eq!([&sheet["class"], &sheet["menu"][0]["icon"]], [class, weapon]);
    }
}

#[test]
fn a_fight_shows_all_that_the_arena_draws() {
    let mut ada = Household::fighting(json!({}));
    for command in [tackle("dishes"), power("debug"), power("overclock"), power("stop")] {
        ada.ok(command);
    }
    ada.wait(1);
    let chore = |id, status| json!({"id": id, "name": id, "status": status});
    let expected = json!({
        "id": "fight-1", "status": "running", "used": ["weaken", "time-stop"], "stuns": 1,
        "beast": {"name": "Dust Bunny", "hp": 67, "max_hp": 100, "attack": 5},
        "chores": [chore("dishes", "done"), chore("laundry", "open"), chore("bins", "open")],
        "clock": {
            "running": true, "left_ms": 15 * MINUTE, "frozen_ms": 14 * MINUTE,
            "strikes_at": "2030-01-01T00:30:00.000Z",
        },
    });
    assert_eq!(ada.fight(), expected);
}
