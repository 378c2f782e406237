use super::keep::Keep;

#[test]
fn the_living_cannot_be_looted() {
    Keep::new().hall(&["kobold"]).alone().cannot("Ada", "loot Angry Kobold", "not_dead");
}

#[test]
fn a_corpse_with_nothing_on_it_vanishes_at_once() {
    let mut party = Keep::new().carrying(&["doom"]).hall(&["dwarf"]).alone();
    let told = party.now("Ada", "use doom on dwarf");
    assert_eq!(told.types(), ["ItemUsed", "Died", "CorpseVanished"]);
    party.cannot("Ada", "loot dwarf", "not_here");
}

#[test]
fn what_does_not_fit_stays_on_the_corpse_until_the_last_loot() {
    let mut party = Keep::new().backpack(3).carrying(&["doom"]).hall(&["kobold"]).alone();
    party.does("Ada", "use doom on kobold");
    assert_eq!(party.now("Ada", "loot kobold").types(), ["Looted"]);
    assert_eq!(party.list("Ada", "corpses"), ["Angry Kobold"]);
    party.cannot("Ada", "loot kobold", "backpack_full");
    party.now("Ada", "drop doom");
    assert_eq!(party.now("Ada", "loot kobold").types(), ["Looted", "CorpseVanished"]);
    assert_eq!(party.list("Ada", "backpack"), ["Dragon Tongue", "Shield", "Sword"]);
}

#[test]
fn a_characters_corpse_holds_what_was_equipped_and_what_was_stashed() {
    let mut party = Keep::new().floor(&["doom", "sword", "tongue"]).enter(&["Ada", "Bob"]);
    party.plays("Bob", "equip sword, take tongue");
    party.plays("Ada", "equip doom, use doom on bob, loot bob");
    assert_eq!(party.list("Ada", "backpack"), ["Dragon Tongue", "Sword"]);
}
