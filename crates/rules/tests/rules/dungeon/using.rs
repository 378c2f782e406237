use super::keep::Keep;

#[test]
fn a_potion_tells_the_health_really_gained_and_stays_when_empty() {
    let mut party = Keep::new().carrying(&["potion", "wand"]).enter(&["Ada", "Bob"]);
    party.cannot("Ada", "use potion", "hp_full");
    party.now("Bob", "use wand on ada");
    for gained in [10, 5] {
        let line = format!("You use the Potion of Healing, replenishing {gained} health.");
        assert_eq!(party.does("Ada", "use Potion of Healing").lines(), line);
    }
    let problem = party.cannot("Ada", "use potion", "empty");
    assert_eq!(problem.detail, "The Potion of Healing is empty.");
    assert_eq!(party.list("Ada", "backpack"), ["Potion of Healing", "Wand of Sparks"]);
}

#[test]
fn a_potion_can_be_used_on_a_friend() {
    let mut party = Keep::new().carrying(&["potion", "wand"]).enter(&["Ada", "Bob"]);
    party.plays("Ada", "use wand on bob, use potion on bob");
    assert_eq!(party.view("Bob")["you"]["hp"], 95);
}

#[test]
fn an_object_must_be_carried_and_have_a_use() {
    let mut party = Keep::new().floor(&["potion"]).carrying(&["tongue", "sword"]).alone();
    party.cannot("Ada", "use potion", "not_carried");
    party.cannot("Ada", "use tongue", "not_usable");
    party.cannot("Ada", "use sword", "not_usable");
}

#[test]
fn a_wand_used_in_turn_n_is_ready_in_turn_n_plus_recharge() {
    let mut party = Keep::new().carrying(&["wand"]).enter(&["Ada", "Bob"]);
    assert_eq!(party.does("Ada", "zap wand on bob").types(), ["ItemUsed"]);
    for left in ["2 ", "1 "] {
        let problem = party.cannot("Ada", "use wand on bob", "recharging");
        assert!(problem.detail.contains(left), "{problem}");
        party.next_turn();
    }
    party.now("Ada", "use wand on bob");
    assert_eq!(party.view("Bob")["you"]["hp"], 70);
}

#[test]
fn the_recharge_goes_with_the_wand() {
    let mut party = Keep::new().floor(&["wand"]).enter(&["Ada", "Bob"]);
    party.plays("Ada", "take wand, use wand on bob");
    party.now("Ada", "drop wand");
    party.now("Bob", "take wand");
    party.cannot("Bob", "use wand on ada", "recharging");
}

#[test]
fn a_wand_with_uses_runs_out() {
    let mut party = Keep::new().carrying(&["flare"]).enter(&["Ada", "Bob"]);
    party.does("Ada", "use flare on bob");
    party.cannot("Ada", "use flare on bob", "empty");
}

#[test]
fn a_wand_does_not_reach_next_door() {
    let mut party = Keep::new().carrying(&["wand"]).cave(&["dwarf"]).alone();
    party.cannot("Ada", "use wand on dwarf", "out_of_reach");
}

#[test]
fn of_like_potions_one_that_is_not_empty_is_drunk() {
    let mut party = Keep::new().carrying(&["potion", "potion", "wand"]).enter(&["Ada", "Bob"]);
    party.plays("Bob", "zap wand on ada, l, l, zap wand on ada, l, l, zap wand on ada");
    party.plays("Ada", "drink potion, drink potion, drink potion, drink potion");
    party.cannot("Ada", "drink potion", "empty");
}
