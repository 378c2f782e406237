use serde_json::{Value, json};
use skald_testkit::{Table, gm};

use super::household::*;

fn pinned(setup: Value) -> Value {
    Table::new("chores", setup).history(&gm()).data("GameCreated")["setup"].clone()
}

fn slow() -> Value {
    json!({"id": "crawl", "name": "Slow", "scope": "in-game", "mp": 10})
}

#[test]
fn a_setup_replaces_powers_prices_and_discounts() {
    let setup = json!({"powers": [slow()], "prices": {"ice wand": 20}, "discounts": {"CHEF": 10}});
    let ada = Household::in_household(setup.clone(), json!({"class": "Chef"}));
    assert_eq!(column(&ada.sheet()["powers"], "mp"), json!([9]));
    assert_eq!(["Ice Wand", "Fire Wand"].map(|name| ada.card("bag", name)["mp"].take()), [18, 45]);
    let mage = Household::in_household(setup, json!({"class": "Mage"}));
    assert_eq!(mage.card("bag", "Ice Wand")["mp"], 20);
}

#[test]
fn the_first_record_pins_every_default() {
    let defaults = pinned(Value::Null);
    assert_eq!(defaults["prices"]["Thor's Hammer"], 60);
    assert_eq!(
        defaults["discounts"],
        json!({"Mage": 25, "White Mage": 25, "Black Mage": 35, "Sage": 50})
    );
    assert_eq!(defaults["powers"][7]["battle_effect"], "none");
    assert_eq!(pinned(json!({"powers": null})), defaults);
    assert_eq!(pinned(defaults.clone()), defaults);
    let own = pinned(json!({"powers": [slow()]}));
    assert_eq!(fields(&own["powers"][0], ["ap", "battle_effect"]), json!([0, "frost"]));
}

#[test]
fn a_broken_setup_is_told_its_field_and_value() {
    let classes: Value = (0..1001).map(|n| (n.to_string(), 1)).collect();
    for (setup, field, value) in [
        (json!({"price": {}}), "`setup.price`", "prices"),
        (json!({"powers": [slow(), slow()]}), "`setup.powers`", "\"crawl\" twice"),
        (json!({"powers": vec![slow(); 1001]}), "`setup.powers`", "1001"),
        (json!({"prices": {"Mop": 1}}), "`setup.prices`", "\"Mop\""),
        (json!({"prices": {"Ice Wand": 1, "ice wand": 2}}), "`setup.prices`", "twice"),
        (json!({"discounts": {"Mage": 101}}), "`setup.discounts.Mage`", "101"),
        (json!({"discounts": {"Mage": 1, "mage": 2}}), "`setup.discounts`", "twice"),
        (json!({"discounts": classes}), "`setup.discounts`", "1001"),
    ] {
        let problem = Table::create("chores", setup, "").err().unwrap();
        assert_eq!(problem.status, 400);
        assert!(problem.detail.contains(field) && problem.detail.contains(value), "{problem}");
    }
}
