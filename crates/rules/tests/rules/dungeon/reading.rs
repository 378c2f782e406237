use super::keep::Keep;

#[test]
fn case_spaces_a_full_stop_and_fillers_do_not_matter() {
    let mut party = Keep::new().floor(&["sword"]).alone();
    for sentence in ["LOOK SWORD", "  look   at the  sword. ", "x a Sword", "examine swo"] {
        assert!(party.now("Ada", sentence).lines().contains("Brief of sword."), "{sentence}");
    }
    party.plays("Ada", "go to the south-west., North-East");
    assert_eq!(party.room("Ada"), "hall");
}

#[test]
fn every_verb_has_its_other_spellings() {
    for (event, sentences) in [
        ("Looked", "l, x dwarf, examine dwarf, i, inv, look in my backpack"),
        ("Stashed", "get coat, take coat, pick up coat, pick up the coat, put coat in backpack"),
        ("Dropped", "drop my wand, put down wand, put the wand down"),
        ("Equipped", "wield wand, wear coat, put on coat, put my coat on"),
        ("Attacked", "kill dwarf, hit dwarf, k dwarf"),
        ("ItemUsed", "drink potion, quaff potion, zap wand on dwarf, zap wand at dwarf"),
        ("DoorToggled", "open door, open the oak door"),
    ] {
        for sentence in sentences.split(", ") {
            let keep = Keep::new().floor(&["coat"]).carrying(&["potion", "wand"]).hall(&["dwarf"]);
            let mut party = keep.enter(&["Ada", "Bob"]);
            party.now("Bob", "use wand on ada");
            assert_eq!(party.now("Ada", sentence).types(), [event], "{sentence}");
        }
    }
}

#[test]
fn a_name_matches_by_the_starts_of_its_words() {
    let mut party = Keep::new().floor(&["dagger"]).alone();
    for name in ["rusted dagger", "rus dag", "dagger", "rusted"] {
        assert!(party.now("Ada", &format!("look {name}")).lines().contains("Brief of dagger."));
    }
    party.cannot("Ada", "look agger", "not_here");
}

#[test]
fn a_whole_name_beats_a_part() {
    let mut party = Keep::new().floor(&["fish", "sword"]).alone();
    party.now("Ada", "take sword");
    assert_eq!(party.list("Ada", "backpack"), ["Sword"]);
}

#[test]
fn attack_prefers_the_near() {
    let mut party = Keep::new().carrying(&["bow"]).hall(&["king"]).cave(&["goblin"]).alone();
    party.now("Ada", "equip bow");
    assert!(party.now("Ada", "attack goblin").lines().contains("Dirty Goblin King"));
}

#[test]
fn attack_prefers_the_living_and_loot_the_dead() {
    let mut party = Keep::new().carrying(&["doom"]).hall(&["kobold", "goblin"]).alone();
    party.does("Ada", "use doom on kobold");
    assert!(party.does("Ada", "attack angry").lines().contains("Angry Goblin"));
    assert!(party.does("Ada", "loot angry").lines().contains("Angry Kobold"));
}

#[test]
fn drop_prefers_what_is_carried_even_to_a_whole_name() {
    let mut party = Keep::new().carrying(&["fish"]).floor(&["sword"]).alone();
    party.now("Ada", "drop sword");
    assert_eq!(party.list("Ada", "objects"), ["Sword", "Sword Fish"]);
}

#[test]
fn a_name_may_hold_with_on_or_a_number() {
    let keep = Keep::new().floor(&["club", "stick", "key"]).hall(&["man"]);
    let mut party = keep.alone();
    party.plays("Ada", "take key 2, take spark on a stick, equip club with nails");
    for (sentence, event) in [
        ("attack man with no name", "Attacked"),
        ("attack man with no name with club with nails", "Attacked"),
        ("attack man with club", "Attacked"),
        ("use spark on a stick on man with no name", "ItemUsed"),
        ("drop Key 2", "Dropped"),
    ] {
        assert_eq!(party.does("Ada", sentence).types(), [event], "{sentence}");
    }
}

#[test]
fn every_choice_works_and_picks_a_different_creature() {
    let mut party = Keep::new().hall(&["king", "goblin", "goblin"]).alone();
    let problem = party.cannot("Ada", "attack goblin", "ambiguous");
    let mut targets = Vec::new();
    for choice in problem.extra["choices"].as_array().unwrap() {
        let told = party.does("Ada", &format!("attack {}", choice.as_str().unwrap()));
        let target = told.data("Attacked")["target"].clone();
        assert!(!targets.contains(&target), "{choice}");
        targets.push(target);
    }
    assert!(targets.len() >= 2);
}

#[test]
fn like_objects_need_no_choosing_but_unlike_ones_do() {
    let mut party = Keep::new().floor(&["sword", "sword", "shield", "bow"]).alone();
    party.now("Ada", "take sword");
    let problem = party.cannot("Ada", "take sh", "ambiguous");
    for choice in problem.extra["choices"].as_array().unwrap() {
        party.now("Ada", &format!("take {}", choice.as_str().unwrap()));
    }
    assert_eq!(party.list("Ada", "backpack"), ["Shield", "Short Bow", "Sword"]);
}

#[test]
fn a_number_picks_among_matches() {
    let mut party = Keep::new().hall(&["goblin", "goblin"]).alone();
    let second = party.view("Ada")["room"]["monsters"][1]["id"].clone();
    for name in ["goblin 2", "2.goblin", "goblin-2", "angry goblin 2"] {
        let told = party.does("Ada", &format!("attack {name}"));
        assert_eq!(told.data("Attacked")["target"], second, "{name}");
    }
    for name in ["goblin 3", "goblin 0", "goblin 99999999999999999999999"] {
        party.cannot("Ada", &format!("attack {name}"), "not_here");
    }
}

#[test]
fn an_unknown_verb_gets_a_hint_only_when_it_is_a_near_miss() {
    let mut party = Keep::new().alone();
    for (sentence, verb) in
        [("atack goblin", "attack"), ("equpi sword", "equip"), ("wisper", "whisper")]
    {
        assert!(party.cannot("Ada", sentence, "not_understood").detail.contains(verb));
    }
    for sentence in ["dance", "xyzzy", "sit", "eat"] {
        assert_eq!(party.cannot("Ada", sentence, "not_understood").extra.get("nearest"), None);
    }
}

#[test]
fn a_verb_that_needs_more_words_is_not_understood_alone() {
    let mut party = Keep::new().alone();
    for sentence in ["move", "equip", "drop", "use", "say", "put", "take off", "give", "."] {
        party.cannot("Ada", sentence, "not_understood");
    }
}

#[test]
fn taking_off_is_for_what_is_worn_before_its_like_on_the_floor() {
    for sentence in ["unequip coat", "remove my coat", "take off coat", "take the coat off"] {
        let mut party = Keep::new().floor(&["coat", "coat"]).alone();
        party.now("Ada", "wear coat");
        assert_eq!(party.now("Ada", sentence).data("Stashed")["object"]["id"], "coat-1");
    }
}

#[test]
fn using_means_with() {
    let mut party = Keep::new().carrying(&["bow"]).cave(&["wolf"]).alone();
    party.now("Ada", "equip bow");
    assert_eq!(party.now("Ada", "attack wolf using bow").data("Attacked")["weapon"], "Short Bow");
}

#[test]
fn a_look_inside_is_for_the_corpse_before_the_living() {
    let mut party = Keep::new().carrying(&["doom"]).hall(&["kobold", "kobold"]).alone();
    party.does("Ada", "use doom on kobold");
    for sentence in ["look in kobold", "look inside the corpse"] {
        assert!(party.now("Ada", sentence).lines().contains("Sword, Dragon Tongue and Shield"));
    }
    assert_eq!(party.now("Ada", "take all from kobold").types()[0], "Looted");
}
