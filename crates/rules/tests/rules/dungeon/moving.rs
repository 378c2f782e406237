use serde_json::json;

use super::keep::Keep;

#[test]
fn a_move_shows_the_new_room() {
    let mut party = Keep::new().alone();
    let told = party.now("Ada", "move southwest");
    assert_eq!(told.types(), ["Moved"]);
    assert!(told.lines().contains("Detail of pit."));
    assert_eq!(party.room("Ada"), "pit");
}

#[test]
fn all_ten_directions_work_in_full_and_in_short() {
    let long = "north northeast east southeast south southwest west northwest up down";
    for (long, short) in long.split(' ').zip("n ne e se s sw w nw u d".split(' ')) {
        for sentence in [long, short, &format!("move {long}"), &format!("go {short}")] {
            let keep = Keep::new().set("/doors", json!([]));
            let mut party = keep.set("/rooms/0/exits", json!({long: "attic"})).alone();
            party.now("Ada", sentence);
            assert_eq!(party.room("Ada"), "attic", "{sentence}");
        }
    }
}

#[test]
fn a_wall_and_a_closed_door_stop_a_move() {
    let mut party = Keep::new().alone();
    party.cannot("Ada", "move up", "no_exit");
    party.cannot("Ada", "move east", "door_closed");
}

#[test]
fn a_door_toggles_for_both_rooms() {
    let mut party = Keep::new().enter(&["Ada", "Bob"]);
    assert_eq!(party.does("Ada", "use door").types(), ["DoorToggled"]);
    party.plays("Ada", "east, use oak door");
    party.cannot("Ada", "west", "door_closed");
    party.cannot("Bob", "east", "door_closed");
    party.plays("Bob", "open door, east, close door");
    party.cannot("Bob", "west", "door_closed");
}

#[test]
fn a_door_may_start_open() {
    let mut party = Keep::new().set("/doors/0/open", json!(true)).alone();
    party.now("Ada", "east");
    assert_eq!(party.room("Ada"), "vault");
}

#[test]
fn a_door_elsewhere_cannot_be_used() {
    let mut party = Keep::new().alone();
    party.now("Ada", "north");
    party.cannot("Ada", "open door", "not_here");
}
