use super::keep::Keep;
use super::party::sender_for;

#[test]
fn a_gift_goes_from_the_hands_or_the_backpack_into_a_backpack() {
    let mut party = Keep::new().floor(&["sword", "shield"]).enter(&["Ada", "Bo", "Cy"]);
    party.plays("Ada", "equip sword, take shield");
    assert_eq!(party.now("Ada", "give my sword to bo").lines(), "You give the Sword to Bo.");
    party.now("Ada", "give the shield to Bo.");
    assert_eq!(party.list("Bo", "backpack"), ["Shield", "Sword"]);
    assert!(party.table.history(&sender_for("Bo")).lines().contains("Ada gives the Sword to you."));
    assert!(party.heard("Cy").contains("Ada gives the Sword to Bo."));
    party.cannot("Ada", "give sword to bo", "not_here");
}

#[test]
fn only_another_living_character_here_with_room_takes_a_gift() {
    let keep = Keep::new().carrying(&["doom"]).floor(&["sword"]).backpack(1).hall(&["dwarf"]);
    let mut party = keep.enter(&["Ada", "Bo", "Cy", "Di"]);
    party.now("Cy", "north");
    party.does("Ada", "use doom on di");
    party.cannot("Ada", "give doom to bo", "backpack_full");
    party.cannot("Ada", "give sword to bo", "not_carried");
    party.cannot("Ada", "give doom", "not_understood");
    for name in ["dwarf", "cy", "di", "me"] {
        party.cannot("Ada", &format!("give doom to {name}"), "not_here");
    }
}

#[test]
fn giving_is_timed_beside_a_hostile_monster() {
    let mut party = Keep::new().carrying(&["sword", "bow"]).hall(&["wolf"]).enter(&["Ada", "Bo"]);
    party.now("Ada", "give sword to bo");
    party.cannot("Ada", "give bow to bo", "too_early");
}
