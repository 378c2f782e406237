use super::keep::Keep;

#[test]
fn a_look_shows_the_description_exits_objects_and_who_is_here() {
    let mut party = Keep::new().floor(&["sword"]).hall(&["dwarf"]).enter(&["Ada", "Bob"]);
    let told = party.now("Ada", "look");
    assert_eq!(told.types(), ["Looked"]);
    for part in ["Detail of hall.", "north", "southwest", "east", "Sword", "Grumpy Dwarf", "Bob"] {
        assert!(told.lines().contains(part), "{part} in {}", told.lines());
    }
}

#[test]
fn a_look_next_door_shows_only_the_brief_and_the_creatures() {
    let keep = Keep::new().cave(&["dwarf"]).set("/rooms/1/objects", ["sword"].into());
    let mut party = keep.alone();
    let line = party.now("Ada", "look north").lines();
    assert!(line.contains("Brief of cave.") && line.contains("Grumpy Dwarf"), "{line}");
    let heard = party.heard("Ada");
    assert!(!heard.contains("Detail of cave.") && !heard.contains("Sword"));
    party.cannot("Ada", "look up", "no_exit");
    party.cannot("Ada", "look dwarf", "not_here");
}

#[test]
fn a_closed_door_shows_itself_and_hides_the_room() {
    let mut party = Keep::new().alone();
    for sentence in ["look east", "look door"] {
        assert!(party.now("Ada", sentence).lines().contains("Brief of door."));
    }
    assert!(!party.heard("Ada").contains("Brief of vault."));
    party.now("Ada", "open door");
    assert!(party.now("Ada", "look east").lines().contains("Brief of vault."));
}

#[test]
fn an_object_shows_its_detail_only_when_carried() {
    let mut party = Keep::new().floor(&["sword"]).alone();
    assert!(party.now("Ada", "look sword").lines().contains("Brief of sword."));
    assert!(!format!("{}{}", party.heard("Ada"), party.view("Ada")).contains("Detail of sword."));
    for sentence in ["stash sword", "equip sword"] {
        party.now("Ada", sentence);
        assert!(party.now("Ada", "look sword").lines().contains("Detail of sword."));
    }
}

#[test]
fn characters_monsters_and_corpses_can_be_looked_at() {
    let mut party = Keep::new().carrying(&["doom"]).hall(&["kobold"]).enter(&["Ada", "Bob"]);
    assert!(party.now("Ada", "look bob").lines().contains("Bob"));
    assert!(party.now("Ada", "look kobold").lines().contains("Detail of kobold."));
    party.now("Ada", "use doom on kobold");
    assert!(party.now("Ada", "look kobold").lines().contains("Angry Kobold"));
}

#[test]
fn inventory_lists_what_is_carried_and_help_lists_the_verbs() {
    let mut party = Keep::new().carrying(&["sword", "tongue"]).alone();
    party.now("Ada", "equip sword");
    let line = party.now("Ada", "inventory").lines();
    assert!(line.contains("Sword") && line.contains("Dragon Tongue"), "{line}");
    let help = party.now("Ada", "help");
    assert_eq!(help.types(), ["Looked"]);
    for verb in "move look equip stash drop attack defend use loot say inventory".split(' ') {
        assert!(help.lines().contains(verb), "{verb}");
    }
}
