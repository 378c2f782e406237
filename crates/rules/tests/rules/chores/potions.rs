use serde_json::{Value, json};

use super::household::*;

fn two_of_each() -> Value {
    let names = ["Mana Potion", "Rope", "Health Potion", "Ether", "Elixir"];
    names.iter().map(|name| json!({"name": name, "qty": 2})).collect()
}

#[test]
fn a_potion_gives_its_points_and_the_line_says_what_was_really_gained() {
    for (name, missing, hp, mp, line) in [
        ("Health Potion", 99, 50, 0, "You drink a Health Potion: +50 HP"),
        ("Health Potion", 7, 7, 0, "You drink a Health Potion: +7 HP"),
        ("Mana Potion", 99, 0, 30, "You drink a Mana Potion: +30 MP"),
        ("Ether", 99, 0, 50, "You drink an Ether: +50 MP"),
        ("Ether", 7, 0, 7, "You drink an Ether: +7 MP"),
        ("Elixir", 99, 99, 99, "HP and MP fully restored!"),
    ] {
        let (had_hp, had_mp) = (200 - missing, 1000 - missing);
        let mut ada =
            Household::fighting(json!({"hp": had_hp, "mp": had_mp, "pack": two_of_each()}));
        let told = ada.ok(potion(name));
        let names = ["potion", "hp_gained", "mp_gained", "hp", "mp", "left", "line", "sound"];
        assert_eq!(
            fields(told.data("PotionDrunk"), names),
            json!([name, hp, mp, had_hp + hp, had_mp + mp, 1, line, "heal"])
        );
        assert_eq!(told.lines(), line);
        assert_eq!(fields(&ada.sheet(), ["hp", "mp"]), json!([had_hp + hp, had_mp + mp]));
    }
}

#[test]
fn a_potion_that_would_give_nothing_is_refused() {
    let mut ada = Household::fighting(json!({"pack": two_of_each()}));
    for (name, code, detail) in [
        ("Health Potion", "hp_full", "Your HP is full."),
        ("Mana Potion", "mp_full", "Your MP is full."),
        ("Ether", "mp_full", "Your MP is full."),
        ("Elixir", "full_strength", "You are already at full strength."),
    ] {
        assert_eq!(ada.refused(potion(name), code), detail);
        assert_eq!(ada.card("potions", name)["reason"], detail);
    }
}

#[test]
fn the_row_goes_with_the_last_potion() {
    let mut ada =
        Household::fighting(json!({"hp": 1, "pack": [{"name": "Health Potion", "qty": 2}]}));
    ada.ok(potion("health-potion"));
    assert_eq!(ada.ok(potion("HEALTH POTION")).data("PotionDrunk")["left"], 0);
    assert_eq!(fields(&ada.sheet(), ["pack", "potions"]), json!([[], []]));
    ada.refused(potion("Health Potion"), "no_such_potion");
}

#[test]
fn a_potion_that_the_hero_lacks_is_refused_before_full_points_are() {
    let mut ada = Household::fighting(json!({"pack": [{"name": "Rope"}]}));
    ada.refused(potion("Ether"), "no_such_potion");
    ada.refused(potion("Rope"), "no_such_potion");
}

#[test]
fn the_shelf_holds_only_potions_in_name_order() {
    let sheet = Household::at_home(json!({"pack": two_of_each()})).sheet();
    let ids = json!(["elixir", "ether", "health-potion", "mana-potion"]);
    assert_eq!(column(&sheet["potions"], "id"), ids);
    assert_eq!(
        fields(&sheet["potions"][1], ["name", "qty", "effect"]),
        json!(["Ether", 2, "+50 MP"])
    );
    assert_eq!(sheet["pack"], two_of_each());
}
