use super::keep::Keep;

#[test]
fn take_all_stashes_as_many_as_fit_and_leaves_what_is_fixed() {
    let mut party = Keep::new().floor(&["chest", "sword", "shield", "bow"]).backpack(2).alone();
    assert_eq!(party.now("Ada", "take all").types(), ["Stashed", "Stashed"]);
    assert_eq!(party.list("Ada", "objects"), ["Chest", "Short Bow"]);
    party.cannot("Ada", "pick it up", "not_here");
    party.cannot("Ada", "pick up all", "backpack_full");
    party.now("Ada", "equip bow");
    party.cannot("Ada", "get all", "not_here");
}

#[test]
fn drop_all_empties_the_backpack_and_then_the_hands_while_there_is_room() {
    let keep = Keep::new().carrying(&["sword", "coat", "bow"]).set("/rooms/0/capacity", 2.into());
    let mut party = keep.alone();
    party.now("Ada", "equip sword");
    assert_eq!(party.now("Ada", "drop all").types(), ["Dropped", "Dropped"]);
    assert_eq!(party.list("Ada", "equipped"), ["Sword"]);
    party.cannot("Ada", "drop all", "room_full");
    party.plays("Ada", "north, drop all");
    party.cannot("Ada", "drop all", "not_carried");
}

#[test]
fn all_is_one_action() {
    let mut party = Keep::new().floor(&["sword", "shield"]).hall(&["wolf"]).alone();
    assert_eq!(party.now("Ada", "take all").types().len(), 2);
    party.cannot("Ada", "drop all", "too_early");
}

#[test]
fn all_is_never_the_start_of_a_name() {
    let mut party = Keep::new().carrying(&["sword", "coat"]).enter(&["Ada", "Allan"]);
    party.cannot("Ada", "attack all", "not_understood");
    party.plays("Ada", "wield sword, wear coat");
    assert_eq!(party.now("Ada", "take off all").types(), ["Stashed", "Stashed"]);
}
